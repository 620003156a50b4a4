# frozen_string_literal: true

# Tests that could crash or hang the process, or that need a process in which OpenCL has not been used yet.
module Isolation
  CHILD = File.join(__dir__, "isolated_child.rb")

  # Defines a test whose block runs in a fresh Ruby, which must then exit cleanly. +env+ and +launcher+ (a command to
  # put before ruby) are values, or lambdas to be evaluated in the parent's test.
  def isolated(behaviour, env: {}, launcher: [], &body)
    name = behaviour.gsub(/\W+/, "_")
    define_method("isolated_#{name}", &body)
    define_method("test_#{name}") do
      options = { env:, launcher: }.transform_values { |v| v.is_a?(Proc) ? instance_exec(&v) : v }
      Isolation.run(self, File.expand_path(body.source_location.first), "isolated_#{name}", **options)
    end
  end

  def self.run(test, file, method, **options)
    Tempfile.create("report") do |report|
      outcome = test.run_ruby(CHILD, file, test.class.name, method, Minitest.seed.to_s, report.path, **options)
      test.assert_success outcome
      code, assertions, message = report.read.split(" ", 3)
      test.skip message if code == "S"
      test.assert code == ".", "#{message}\n#{outcome}"
      test.assert_operator Integer(assertions), :>, 0, "the child asserted nothing"
      test.assertions += Integer(assertions)
    end
  end
end
