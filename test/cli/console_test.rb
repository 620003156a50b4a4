# frozen_string_literal: true

require "test_helper"
require "expect"
require "io/console"
require "pty"
require "support/loaders"

class CLIConsoleTest < ClverbsTest
  include Loaders

  EXE = "#{ROOT}/exe/clverbs".freeze

  def test_it_lists_the_devices_and_tab_completes_an_accessor
    on_terminal do |screen, keys|
      assert_includes await(screen, keys, /clverbs\(main\).*> /), "devices[0]       #{OpenCL.devices.first.name}"
      type(screen, keys, "device.max_compute_u", echo: /max_compute_u/)
      type(screen, keys, "\t", echo: /max_compute_units/)
      type(screen, keys, " + 1000\r")
      await(screen, keys, /=> #{device.max_compute_units + 1000}\b/)
    end
  end

  def test_it_reads_a_script_from_a_pipe_on_a_node_with_no_device
    outcome = run_command("sh", "-c", 'echo "p [device, devices, 6 * 7]" | "$@"', "sh", RbConfig.ruby, EXE, "console",
                          env: without_icd.merge(no_irbrc))

    assert_success outcome
    assert_includes outcome.stdout, "[nil, [], 42]"
    assert_includes outcome.stderr, "clverbs doctor"
  end

  private

  def no_irbrc = { "HOME" => scratch_folder, "XDG_CONFIG_HOME" => nil, "IRBRC" => nil }

  def on_terminal
    screen, keys, pid = PTY.spawn({ "TERM" => "xterm", "NO_COLOR" => "1", **no_irbrc }, RbConfig.ruby, EXE, "console")
    screen.winsize = [40, 120]
    yield screen, keys
    type(screen, keys, "exit\r")
    answer_until_quiet(screen, keys, 20)

    assert_predicate wait_or_kill(pid), :success?
  ensure
    [screen, keys].each(&:close)
  end

  # As a person does, once the screen is still. Reline takes keys that come sooner for part of a paste.
  def type(screen, keys, text, echo: nil)
    answer_until_quiet(screen, keys, 0.5)
    keys.write(text)
    await(screen, keys, echo) if echo
  end

  # Or until the console has closed its terminal.
  def answer_until_quiet(screen, keys, seconds)
    keys.write("\e[1;1R") while screen.expect("\e[6n", seconds)
  rescue Errno::EIO
    nil
  end

  # What appears up to the pattern. Reline asks where the cursor is, and waits for the terminal's answer.
  def await(screen, keys, pattern)
    seen = +""
    until seen.match?(pattern)
      text, = screen.expect(/\e\[6n|#{pattern}/, 20) || flunk("no #{pattern.inspect} after #{seen.inspect}")
      keys.write("\e[1;1R") if text.end_with?("\e[6n")
      seen << text
    end
    seen
  end
end
