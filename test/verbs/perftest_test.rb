# frozen_string_literal: true

require_relative "verbs_case"
require "socket"
require "timeout"

class PerftestTest < VerbsCase
  LOCALHOST = "127.0.0.1"

  def test_each_test_delivers_its_data
    RDMA::Perftest::TESTS.each do |test|
      yielded = []
      report = loopback(test, iters: 6, verify: true) { |result| yielded << result }

      assert_predicate report, :verified?
      assert_equal [report.result], yielded
      assert_equal 6, JSON.parse(JSON.generate(report.to_h)).dig("results", 0, "iterations")
    end
  end

  def test_each_variant_delivers_its_data
    [[:send_bw, { use_srq: true, qps: 3, events: true, size: 100 }], [:write_bw, { rdma_cm: true, qps: 2 }],
     [:write_bw, { connection: :uc, bidirectional: true, post_list: 4, size: 60, inline_size: 64 }],
     [:atomic_bw, { atomic_type: :compare_swap, outs: 2 }]].each do |test, settings|
      assert_equal 70 * settings.fetch(:qps, 1), loopback(test, iters: 70, verify: true, **settings).result.iterations
    end
  end

  def test_all_sizes_of_a_datagram_end_at_the_mtu
    report = loopback(:send_bw, connection: :ud, all: true, mtu: 256, iters: 5, verify: true)

    assert_equal [2, 4, 8, 16, 32, 64, 128, 256], report.results.map(&:bytes)
  end

  def test_pinned_memory_is_the_buffer
    asked = []
    trace = TracePoint.new(:return) { |point| asked << point.return_value }
    trace.enable(target: OpenCL.method(:pinned_memory), target_thread: nil)
    report = loopback(:write_bw, iters: 5, pinned: true, verify: true, on_connect: lambda { |setup|
      assert_includes asked.map(&:address), setup.remote.first.address
    })

    assert_predicate report, :verified?
    assert_equal [true, true], asked.map(&:released?)
  ensure
    trace.disable
  end

  def test_a_timed_run_counts_between_its_margins
    result = loopback(:write_bw, duration: 0.8, margin: 0.2, size: 1024, tx_depth: 4).result

    assert_operator result.iterations / result.message_rate, :<=, 0.4
    assert_in_epsilon result.message_rate * 1024 / (2**20), result.mib_per_second
    assert_nil result.peak
  end

  def test_the_server_has_the_result_of_the_client
    port, server = serve(:read_bw, iters: 5, report_gbits: true)
    client = RDMA::Perftest.run(:read_bw, LOCALHOST, port:, iters: 8, report_gbits: true)

    assert_equal client.setup.local, finished(server).setup.remote
    assert_equal 8, finished(server).result.iterations
    assert_in_epsilon client.result.average, finished(server).result.average
  end

  def test_only_zeroes_are_open_to_the_peer_and_only_for_the_verb
    before = regions
    loopback(:read_bw, iters: 5, size: 4096, on_connect: lambda { |setup|
      open = (regions - before).reject { |region| region.access == %i[local_write relaxed_ordering] }

      assert_equal([[%i[remote_read relaxed_ordering], "\0" * open.first.size]],
                   open.map { |region| [region.access, region.read] })
      assert_equal 0, setup.local.first.rkey
    })
  end

  def test_one_wrong_byte_fails_both_ends
    { write_bw: 77, read_bw: 77, send_lat: 77, atomic_bw: 3 }.each do |test, offset|
      settings = { iters: 5, verify: true, size: (200 unless test == :atomic_bw) }
      before = regions
      buffers = []
      port, server = serve(test, **settings, on_connect: ->(_) { buffers = regions - before })
      port = relay(port) { buffers.each { |region| damage(region, offset) } }

      assert_failure("verify failed", "byte #{offset}") { RDMA::Perftest.run(test, LOCALHOST, port:, **settings) }
      assert_failure("verify failed", "byte #{offset}") { finished(server) }
    end
  end

  def test_two_of_ours_name_what_they_disagree_on
    port, server = serve(:send_bw, iters: 5)

    assert_failure("iters is 9 here and 5 there") { RDMA::Perftest.run(:send_bw, LOCALHOST, port:, iters: 9) }
    assert_failure("iters is 5 here and 9 there") { finished(server) }
  end

  def test_a_failed_request_shows_both_ends
    port, server = serve(:write_bw, size: 4096, mtu: 1024)

    gid = /GID (none|[\h:.]+)/

    assert_failure("rem_access_err", /this end: .*#{gid}.*MTU \d+, state active, queue pair error/,
                   /the peer: .*#{gid}.*MTU 1024, state/) do
      RDMA::Perftest.run(:write_bw, LOCALHOST, port:, size: 2**20, iters: 5)
    end
    assert_failure("left") { finished(server) }
  end

  def test_a_wrong_truncated_or_silent_client_is_named
    greeting = ["6.06"].pack("a16")
    [["GET / HTTP/1.1\r\n\r\n", {}, /"GET .*instead of a version/], ["6.0", {}, "3 of the 16 bytes"],
     [nil, { timeout: 0.2 }, "not sent its version in 0.2 s"], [greeting, { verify: true }, "clverbs at both ends"],
     [greeting + [2**31].pack("N"), {}, "a power of two"]].each do |bytes, settings, mention|
      port, server = serve(:write_bw, **settings)
      socket = closing(TCPSocket.new(LOCALHOST, port))
      socket.tap { socket.write(bytes) }.close_write if bytes

      assert_failure(mention) { finished(server) }
    end
  end

  def test_waits_for_a_peer_that_never_comes_are_bounded
    port, server = serve(:write_bw, accept_timeout: BRIEF)

    assert_failure("a client") { finished(server) }
    assert_failure("nothing listens", port) { RDMA::Perftest.run(:write_bw, LOCALHOST, port:, timeout: BRIEF) }
  end

  # Its datagrams still complete, so only the control connection can tell.
  def test_a_sender_notices_that_the_peer_has_left_in_mid_run
    settings = { connection: :ud, run_infinitely: true, duration: BRIEF, size: 64 }
    port, server = serve(:send_bw, **settings)

    assert_failure("left in mid-run", "state gone") do
      RDMA::Perftest.run(:send_bw, LOCALHOST, port:, **settings) { server.kill }
    end
  end

  def test_a_run_that_stalls_ends
    port, = serve(:send_bw, run_infinitely: true, duration: BRIEF, size: 64) { sleep }

    assert_failure("stalled for 1 s") do
      RDMA::Perftest.run(:send_bw, LOCALHOST, port:, run_infinitely: true, duration: BRIEF, size: 64, timeout: 1)
    end
  end

  def test_a_server_with_nothing_to_do_outwaits_traffic_but_not_silence
    settings = { run_infinitely: true, duration: 2, size: 64 }
    port, server = serve(:write_bw, **settings, timeout: 1)
    intervals = Queue.new
    in_background do
      RDMA::Perftest.run(:write_bw, LOCALHOST, port:, **settings) do
        intervals.push(server.alive?) && sleep
      end
    end

    assert_failure("silent for 1 s") { finished(server) }
    assert intervals.pop(true)
  end

  def test_an_interrupt_ends_a_run_and_leaves_nothing_behind
    threads = Thread.list
    assert_no_leak do
      connected = Queue.new
      run = in_background { loopback(:write_lat, duration: 600, on_connect: connected.method(:push)) }
      Timeout.timeout(LONG) { connected.pop }
      sleep BRIEF
      run.raise(Interrupt)

      assert_raises(Interrupt) { finished(run) }
    end

    assert_empty((Thread.list - threads).reject { |thread| thread.name == "Timeout" })
  end

  private

  def loopback(test, **settings, &) = RDMA::Perftest.run(test, loopback: true, timeout: LONG, **settings, &)
  def assert_failure(*mentions, &) = assert_error(RDMA::Perftest::Error, *mentions, &)

  # The port of a server, and its thread.
  def serve(test, **settings, &)
    ports = Queue.new
    server = in_background do
      RDMA::Perftest.run(test, port: 0, bind: LOCALHOST, on_listen: ports.method(:push), **settings, &)
    ensure
      ports.close
    end
    [ports.pop || finished(server), server]
  end

  # A port that leads to `port`, and yields before it passes on each message of the client's.
  def relay(port, &)
    entrance = closing(TCPServer.new(LOCALHOST, 0))
    in_background do
      client = closing(entrance.accept)
      server = closing(TCPSocket.new(LOCALHOST, port))
      in_background { IO.copy_stream(server, client) }
      loop { server.write(client.readpartial(1024).tap(&)) }
    end
    entrance.local_address.ip_port
  end

  def damage(region, offset) = region.write([region.read(1, offset:).ord + 1].pack("C"), offset:)
end
