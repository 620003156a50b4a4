# frozen_string_literal: true

require "stringio"
require "test_helper"
require "clverbs/cli"

# The manual page as man shows it, against the command's own help and the variables that the code reads.
class ManualPageTest < ClverbsTest
  # The gem sets these for its own children.
  INTERNAL = %w[CLVERBS_JOURNAL CLVERBS_LOG CLVERBS_OCLGRIND CLVERBS_RECORD].freeze

  def test_groff_has_no_warning
    assert_empty rendering.stderr
    assert_match(/^NAME\n +clverbs - inspect/, page)
  end

  def test_each_command_has_its_usage_and_all_the_options_of_its_help
    Clverbs::CLI::COMMANDS.each_key do |name|
      help = StringIO.new.tap { |out| Clverbs::CLI.run([name, "--help"], out:) }.string
      section = page[/^   #{name}\n.*?(?=^ {0,3}\w)/m] or flunk "#{name} has no section"

      assert_includes page, help[/^Usage: (.*)/, 1]
      assert_equal flags(help) - ["-h, --help"], flags(section), name
    end
  end

  def test_the_variables_are_those_that_the_code_reads
    paths = Dir.glob("{lib,ext}/**/*.{rb,rs}", base: ROOT).grep_v(%r{/tests/})
    sources = paths.map { |path| File.read(File.join(ROOT, path), encoding: "UTF-8") }
    read = sources.flat_map { |source| source.scan(/"(CLVERBS_\w+)"/) }.flatten.uniq

    assert_equal (read - INTERNAL).sort, page.scan(/CLVERBS_\w+/).uniq.sort
  end

  private

  def flags(text) = text.scan(/^ {4,8}((?:-\w, )?--[\w-]+)/).flatten
  def page = rendering.stdout

  # Lines are so long that none of the prose begins with an option.
  def rendering
    @rendering ||= run_command("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=2000n", "#{ROOT}/man/clverbs.1")
                   .tap { |outcome| assert_success outcome }
  rescue Errno::ENOENT
    missing("groff")
  end
end
