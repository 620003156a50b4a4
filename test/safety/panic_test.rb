# frozen_string_literal: true

require_relative "../icd/icd_case"

# Promise 9: a Rust panic becomes a Ruby exception.
class PanicTest < ICDCase
  on "3.0", "a panic outside the GVL is raised, and an ensure block can still use the program" do
    # No vector can be that long.
    driver.answer OpenCL::Program::BINARY_SIZES => [1 << 63].pack("Q")
    outcome = run_ruby("-rclverbs", "-e", <<~RUBY)
      program = OpenCL.build("kernel")
      begin
        program.binaries
      ensure
        print $!.class, " ", program.build.class
      end
    RUBY

    assert_equal [1, "fatal OpenCL::Program"], [outcome.status&.exitstatus, outcome.stdout], outcome.to_s
    assert_includes outcome.stderr, "capacity overflow (fatal)"
  end
end
