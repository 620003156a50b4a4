# frozen_string_literal: true

require "verbs/perftest_pairing_case"

# `clverbs perftest` on iWARP, with the stock programs and with itself.
class IwarpPerftestTest < PerftestPairingCase
  def setup
    missing "an iWARP device" unless rdma.device.iwarp?
    super
  end

  { send_bw: 65_536, write_bw: 65_536, read_bw: 65_536, send_lat: 2, write_lat: 2, read_lat: 2 }.each do |test, size|
    define_method("test_#{test}_in_both_roles") do
      assert_reports test, both_roles(test, "-R", "-n", ITERATIONS, address: host), [size], [ITERATIONS]
    end
  end

  def test_sends_wait_for_the_credits_of_a_short_receive_queue
    [[], ["-b"]].each do |flags|
      pairs = both_roles(:send_bw, "-R", "-s", 64, "-r", 6, "-q", 2, "-n", 100, *flags, address: host)

      assert_reports :send_bw, pairs, [64], [200]
    end
  end

  def test_a_loopback_verifies_its_data
    [[:read_bw, {}], [:send_bw, { rx_depth: 1 }], [:send_bw, { rx_depth: 4, tx_depth: 1, bidirectional: true }]]
      .each do |test, options|
      report = RDMA::Perftest.run(test, loopback: true, rdma_cm: true, verify: true, size: 64, iters: 50, **options)

      assert_predicate report, :verified?
    end
  end

  def test_what_iwarp_cannot_run_is_named
    assert_mentions perftest(:write_bw, "--loopback").stderr, "iWARP", "-R"
    assert_error(RDMA::Perftest::Error, "no atomic") { RDMA::Perftest.run(:atomic_bw, loopback: true, rdma_cm: true) }
  end
end
