# frozen_string_literal: true

require "verbs/perftest_pairing_case"

# The flags that runbooks add to perftest's command line, with the stock programs and by their effect.
class PerftestFlagsTest < PerftestPairingCase
  SHORT = ["-s", "4K", "-n", ITERATIONS].freeze
  # Debian's perftest waits for a completion of each message of its warm-up, whether or not it asked for one.
  WARM_UP = ["--perform_warm_up", "-Q", 1].freeze

  def test_flags_that_change_the_run_and_not_the_protocol
    pairs = both_roles(:write_bw, *SHORT, *WARM_UP, "-N", "--pkey_index", 0, "--disable_pcie_relaxed",
                       "--source_ip", "127.0.0.1")

    assert_alike :write_bw, pairs
    pairs.flat_map(&:to_a).each do |ending|
      assert_equal "0.00", ending.rows.first[2]
      assert_match(/PCIe relax order: (OFF|Unsupported)/, ending.stdout)
    end
  end

  def test_a_warm_up_in_both_directions
    assert_alike :read_bw, both_roles(:read_bw, *SHORT, "-b", *WARM_UP)
  end

  def test_meeting_through_rdma_cm_with_ordinary_queue_pairs
    %i[write_bw send_lat].each { |test| assert_alike test, both_roles(test, *SHORT, "-z", address: host) }
  end

  def test_a_type_of_service_and_a_source_with_rdma_cm
    pairs = both_roles(:write_bw, *SHORT, "-R", "-T", 104, "--source_ip", host, address: host)

    assert_reports :write_bw, pairs, [4096], [ITERATIONS]
    pairs.flat_map(&:to_a).each { assert_includes _1.stdout, " Data ex. method : rdma_cm \tTOS    : 104\n" }
  end

  def test_one_figure_is_all_that_is_printed
    { write_bw: "message_rate", send_bw: "bandwidth", write_lat: "latency" }.each do |test, figure|
      ours_serving, stock_serving = pairs = both_roles(test, *SHORT, "--output", figure)
      # Some of perftest's versions put a warning before their figure.
      [ours_serving.client, stock_serving.server].each { _1.stdout = _1.stdout.sub(/\A WARNING: .*\n/, "") }
      pairs.each do |pair|
        # On a busy machine perftest fails to time its clock, and its latency is C's "inf".
        pair.each { |ending| assert_match(/\A(\d+\.\d{6}|inf)\n\z/, ending.stdout) }
        assert_in_epsilon Float(pair.client.stdout), Float(pair.server.stdout), 1e-4 if test == :write_bw
      end
    end
  end

  def test_cpu_util_is_one_more_column
    ours_serving, stock_serving = both_roles(:write_bw, "-D", 1, "-s", "4K", "--cpu_util")

    assert_equal layout(stock_serving.server), layout(ours_serving.server)
    assert_equal layout(ours_serving.client), layout(stock_serving.client)
    assert_includes 0.01..100, Float(stock_serving.client.rows.first[5])
  end

  def test_huge_pages_pair_with_perftests_and_must_be_reserved
    skip "only the guest's pages are ours to reserve" unless ENV["RDMA_VM"]
    assert_includes perftest(:write_bw, *SHORT, "--use_hugepages", "--loopback").stderr, "nr_hugepages"
    File.write("/proc/sys/vm/nr_hugepages", "8")

    assert_reports :write_bw, both_roles(:write_bw, *SHORT, "--use_hugepages"), [4096], [ITERATIONS]
  ensure
    File.write("/proc/sys/vm/nr_hugepages", "0") if ENV["RDMA_VM"]
  end

  def test_a_clients_tos_is_the_traffic_class_of_both_ends
    ports = Queue.new
    classes = nil
    on_connect = ->(setup) { classes = queue_pairs(setup).map { |qp| qp.query.dig(:ah_attr, :traffic_class) } }
    settings = { rdma_cm: true, bind: host, size: 64, iters: 5, timeout: LONG }
    serving = in_background { RDMA::Perftest.run(:write_bw, port: 0, on_listen: ports.method(:push), **settings) }
    RDMA::Perftest.run(:write_bw, host, port: ports.pop, tos: 104, on_connect:, **settings)
    finished(serving)

    assert_equal [104, 104], classes
  end

  def test_a_source_that_is_not_this_nodes_is_refused
    ending = perftest(:write_bw, "-R", "--source_ip", "192.0.2.99", host)

    assert_equal 1, ending.status
    assert_includes ending.stderr, "rdma_resolve_addr failed"
  end

  def test_a_warm_up_is_a_send_queue_of_messages_that_are_not_counted
    before = regions
    word = nil
    report = loopback(:atomic_bw, size: 8, tx_depth: 7, warm_up: true) do
      word = (regions - before).map { _1.read(4096).unpack("Q*").sum }.max
    end

    assert_equal [ITERATIONS, ITERATIONS + 7], [report.result.iterations, word]
  end

  def test_an_index_beyond_the_ports_keys_fails_before_any_wait
    ending = perftest(:write_bw, "--pkey_index", 60_000, "--bind", "127.0.0.1", "--accept-timeout", 1)

    assert_equal [1, ""], [ending.status, ending.stdout]
    assert_includes ending.stderr, "pkey_index 60000 is beyond"
  end

  def test_a_run_is_on_its_cpus_and_the_caller_then_has_its_own_again
    allowed = -> { File.read("/proc/thread-self/status")[/^Cpus_allowed_list:\s*(\S+)/, 1] }
    before = allowed.call
    during = nil
    loopback(:write_bw, pin_cores: [before.to_i]) { during = allowed.call }

    assert_equal [before[/\d+/], before], [during, allowed.call]
  end

  def test_what_the_device_granted_is_used
    real = RDMA::QueuePair.instance_method(:capabilities)
    RDMA::QueuePair.remove_method(:capabilities)
    RDMA::QueuePair.define_method(:capabilities) do
      real.bind_call(self).merge(max_inline_data: 32, max_send_wr: 4, max_recv_wr: 8)
    end
    report = loopback(:send_bw, inline_size: 128, size: 64, verify: true)

    assert_equal [32, 4, 4, 8], report.setup.to_h.values_at(:inline_size, :tx_depth, :cq_mod, :rx_depth)
  ensure
    RDMA::QueuePair.remove_method(:capabilities)
    RDMA::QueuePair.define_method(:capabilities, real)
  end

  private

  def loopback(test, **settings, &)
    RDMA::Perftest.run(test, loopback: true, timeout: LONG, size: 4096, iters: ITERATIONS, **settings, &)
  end

  def queue_pairs(setup)
    numbers = (setup.local + setup.remote).map(&:qpn)
    ObjectSpace.each_object(RDMA::QueuePair).reject(&:closed?).select { |qp| numbers.include?(qp.qp_num) }
  end

  def assert_alike(test, pairs)
    ours_serving, stock_serving = pairs

    assert_reports test, pairs, [4096], [ITERATIONS]
    assert_equal layout(stock_serving.server), layout(ours_serving.server)
    assert_equal layout(ours_serving.client), layout(stock_serving.client)
  end
end
