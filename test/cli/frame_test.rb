# frozen_string_literal: true

require "test_helper"
require "clverbs/cli"
require "pty"
require "stringio"

# What every command has in common.
class CLIFrameTest < ClverbsTest
  EXE = "#{ROOT}/exe/clverbs".freeze

  def test_version
    assert_equal [0, "clverbs #{Clverbs::VERSION}\n", ""], clverbs("--version")
  end

  def test_help_lists_each_command_and_each_command_has_help
    status, overview, = clverbs("--help")

    assert_equal 0, status
    Clverbs::CLI::COMMANDS.each_key do |name|
      status, help, errors = clverbs(name, "--help")

      assert_match(/^ +#{name} +\w/, overview)
      assert_equal [0, ""], [status, errors]
      assert_match(/\AUsage: clverbs #{name} /, help)
      assert_equal help, clverbs("help", name)[1]
    end
  end

  def test_wrong_usage_gets_one_message_and_a_pointer_to_help
    { [] => "no command given", %w[rmda] => 'unknown command "rmda"; did you mean rdma?',
      %w[zzz] => "known are: ", %w[--verison] => "did you mean --version?", ["\xFF"] => "unknown command",
      %w[rdma --jsno] => "invalid option: --jsno; did you mean --json?", %w[rdma --version] => "invalid option",
      %w[rdma a b] => 'unexpected argument "b"' }.each do |arguments, message|
      status, output, errors = clverbs(*arguments)

      assert_equal [2, ""], [status, output]
      assert_match(/\Aclverbs: .*#{Regexp.escape(message)}.*\nTry `clverbs (rdma )?--help`.\n\z/, errors)
    end
  end

  def test_the_version_loads_neither_the_extension_nor_a_command
    outcome = run_after("at_exit { puts $LOADED_FEATURES }", "--version")

    assert_match %r{clverbs/cli\.rb}, outcome.stdout
    refute_match(/clverbs\.so|command\.rb|optparse/, outcome.stdout)
  end

  def test_an_error_of_the_library_is_one_line
    outcome = run_after('require "clverbs"; RDMA::Probe.define_method(:available?) { raise RDMA::Error, "gone" }',
                        "rdma", "--json")

    assert_equal [1, "", "clverbs: gone\n"], [outcome.status.exitstatus, outcome.stdout, outcome.stderr]
  end

  def test_ctrl_c_ends_it_quietly
    outcome = run_after(<<~RUBY, "rdma", "--json")
      require "clverbs"
      trap(:INT, "DEFAULT")
      RDMA::Probe.define_method(:available?) { Process.kill(:INT, Process.pid) && sleep }
    RUBY

    assert_equal [130, ""], [outcome.status.exitstatus, outcome.stderr]
  end

  def test_a_closed_pipe_is_no_error
    outcome = run_after("IO.pipe { |_, writer| $stdout.reopen(writer) }", "--help")

    assert_equal [0, ""], [outcome.status.exitstatus, outcome.stderr]
  end

  def test_a_full_disk_is_an_error
    outcome = run_after('$stdout.reopen("/dev/full", "w")', "--help")

    assert_equal 1, outcome.status.exitstatus
    assert_match(/\Aclverbs: No space left.*\n\z/, outcome.stderr)
  end

  def test_colour_is_for_terminals_and_can_be_turned_off
    assert_includes on_terminal("NO_COLOR" => nil), "\e["
    assert_match(/\A[^\e]+\z/, on_terminal("NO_COLOR" => "1"))
    assert_match(/\A[^\e]+\z/, clverbs("rdma")[1])
  end

  private

  def clverbs(*arguments)
    out, err = Array.new(2) { StringIO.new }
    [Clverbs::CLI.run(arguments, out:, err:), out.string, err.string]
  end

  def run_after(prelude, *arguments) = run_ruby("-e", prelude, "-e", "load #{EXE.dump}", "--", *arguments)

  def on_terminal(env)
    reader, writer, pid = PTY.spawn({ "TERM" => "xterm", **env }, RbConfig.ruby, EXE, "rdma")
    # The first line names the host.
    Array.new(2) { reader.gets }.join
  ensure
    [reader, writer].each(&:close)
    wait_or_kill(pid)
  end
end
