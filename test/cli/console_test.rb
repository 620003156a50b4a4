# frozen_string_literal: true

require "test_helper"
require "expect"
require "io/console"
require "pty"
require "support/loaders"

class CLIConsoleTest < ClverbsTest
  include Loaders

  EXE = "#{ROOT}/exe/clverbs".freeze
  PROMPT = /clverbs\(main\).*> /

  def test_it_lists_the_devices_and_tab_completes_an_accessor
    on_terminal do |screen, keys|
      assert_includes await(screen, keys, PROMPT), "devices[0]       #{OpenCL.devices.first.name}"
      keys.write("device.max_compute_u")
      await(screen, keys, /max_compute_u/) # A Tab that comes with the text is taken for part of a paste.
      keys.write("\t")
      await(screen, keys, /max_compute_units/)
      keys.write(" + 1000\r")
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
    await(screen, keys, PROMPT)
    keys.write("exit\r")
    answer_until_closed(screen, keys)

    assert_predicate wait_or_kill(pid), :success?
  ensure
    [screen, keys].each(&:close)
  end

  # Reline may ask for the cursor again after the last word has been echoed.
  def answer_until_closed(screen, keys)
    keys.write("\e[1;1R") while screen.expect("\e[6n", 20)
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
