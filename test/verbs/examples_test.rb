# frozen_string_literal: true

require "ipaddr"
require_relative "verbs_case"
require_relative "../docs/reading"

# examples/rdma/, and the examples in README.md and docs/ that need an RDMA device.
class VerbsExamplesTest < VerbsCase
  include Docs::Reading

  # PoCL builds a first kernel very slowly under emulation.
  PATIENCE = 200

  Docs::Page.all.reject { Docs::Script.new(_1, rdma: true).empty? }.each do |page|
    define_method("test_the_examples_of_#{page.name}_work") do
      # RubyGems would double each Ruby's start under emulation.
      assert_page_works page, rdma: true, env: { "RUBYOPT" => "--disable-gems" },
                              stand_ins: { "192.0.2.1" => address, "mlx5_0" => port.device.name }
    end
  end

  def test_loopback_finds_its_result_correct
    assert_correct run_command(*example("loopback"))
  end

  def test_loopback_fails_when_a_byte_is_not_written
    assert_wrong run_command(*example("loopback", sabotage: ["slice(0, 5)", "slice(0, 4)"]))
  end

  def test_a_kernels_result_reaches_the_other_process
    receiver, sender = kernel_to_remote

    assert_success sender
    assert_correct receiver
  end

  def test_the_other_process_notices_a_result_that_is_cut_short
    receiver, sender = kernel_to_remote(sabotage: ["reg_mr(pinned)", "reg_mr(pinned).slice(0, BYTES - 1)"])

    assert_success sender
    assert_wrong receiver
  end

  def test_rc_pingpong_is_a_client_of_the_stock_tool
    server, client = converse(stock_pingpong, example("rc_pingpong", address)) { tcp_listener?(18_515) }

    assert_correct client
    assert_success server
    assert_match(/^1000 iters/, server.stdout)
  end

  # The stock client starts with a buffer of braces, and sends again whatever came back.
  def test_rc_pingpong_serves_the_stock_tool
    server, client = converse(example("rc_pingpong"), [*stock_pingpong, address]) { tcp_listener?(18_515) }

    assert_success client
    assert_success server
    assert_match(/^1000 iters/, client.stdout)
    assert_includes server.stdout, 'ending in "{{{{{{{{"'
  end

  def test_rping_is_a_client_of_the_stock_tool
    need_program "rping"
    server, client = converse(%W[rping -s -v -a #{address}], example("rping", address)) { cm_listener?(7174) }

    assert_correct client
    assert_equal Array.new(10) { |number| "ping #{number} from Ruby" }, server.stdout.scan(/ping data: (.*)/).flatten
  end

  private

  def example(name, *arguments, sabotage: nil)
    path = File.join(ROOT, "examples", "rdma", "#{name}.rb")
    program = sabotage ? ["-e", File.read(path).sub(*sabotage)] : [path]
    [RbConfig.ruby, "-I#{ROOT}/lib", *program, *arguments]
  end

  def kernel_to_remote(sabotage: nil)
    converse(example("kernel_to_remote"), example("kernel_to_remote", address, sabotage:)) { cm_listener?(7471) }
  end

  def stock_pingpong
    need_program "ibv_rc_pingpong"
    %W[ibv_rc_pingpong --events -d #{port.device.name} -i #{port.number} -g #{port.default_gid.index}]
  end

  # Starts the client once the block finds the server listening, and returns the outcomes of both.
  def converse(server, client)
    runs = [Thread.new { run_command(*server) }]
    assert_eventually("the server listens", seconds: SECONDS) { !runs.first.alive? || yield }
    runs << Thread.new { run_command(*client) }
    runs.map(&:value)
  ensure
    runs.each { |run| run.kill.join }
  end

  def wait_or_kill(pid) = super(pid, seconds: PATIENCE)

  # These servers accept only once, so connecting is no way to ask.
  def tcp_listener?(port)
    Dir["/proc/net/tcp{,6}"].any? { |table| File.read(table).match?(/:#{format("%04X", port)} 0+:0000 0A /) }
  end

  def cm_listener?(port)
    need_program "rdma"
    run_command("rdma", "resource", "show", "cm_id").stdout.match?(/LISTEN.*:#{port} /)
  end

  def port = @port ||= RDMA.devices.flat_map(&:ports).find(&:active?)
  def address = IPAddr.new(port.default_gid.to_s).native.to_s

  def assert_correct(outcome)
    assert_success outcome
    assert_match(/: correct$/, outcome.stdout)
  end

  def assert_wrong(outcome)
    assert_equal 1, outcome.status&.exitstatus, outcome.to_s
    assert_match(/wrong result/, outcome.stderr)
  end
end
