# frozen_string_literal: true

require "verbs/perftest_pairing_case"

# `clverbs perftest` with the stock programs, as their client and as their server.
class PerftestInteropTest < PerftestPairingCase
  { send_bw: 65_536, write_bw: 65_536, read_bw: 65_536, atomic_bw: 8,
    send_lat: 2, write_lat: 2, read_lat: 2, atomic_lat: 8 }.each do |test, size|
    define_method("test_#{test}_in_both_roles") do
      ours_serving, stock_serving = both_roles(test, "-n", ITERATIONS)

      assert_reports test, [ours_serving, stock_serving], [size], [ITERATIONS]
      assert_equal layout(stock_serving.server), layout(ours_serving.server)
      assert_equal layout(ours_serving.client), layout(stock_serving.client)
    end

    define_method("test_#{test}_in_both_roles_with_rdma_cm") do
      pairs = both_roles(test, "-R", "-n", ITERATIONS, address: host)

      assert_reports test, pairs, [size], [ITERATIONS]
      pairs.flat_map(&:to_a).each { |ending| assert_match(/rdma_cm QPs\s+: ON/, ending.stdout) }
    end
  end

  def test_datagrams
    %i[send_bw send_lat].each do |test|
      assert_reports test, both_roles(test, "-c", "UD", "-s", "1K", "-n", ITERATIONS), [1024], [ITERATIONS]
    end
  end

  def test_several_queue_pairs
    assert_reports :write_bw, both_roles(:write_bw, "-q", 3, "-s", "4K", "-n", ITERATIONS), [4096], [3 * ITERATIONS]
  end

  def test_both_directions
    %i[write_bw send_bw].each do |test|
      assert_reports test, both_roles(test, "-b", "-s", "4K", "-n", ITERATIONS), [4096], [ITERATIONS]
    end
  end

  def test_every_size
    sizes = (1..23).map { |exponent| 2**exponent }
    ours_serving, stock_serving = both_roles(:write_bw, "-a", "-n", 5)

    # A client tells its server of the last size only.
    [ours_serving, stock_serving].each do |pair|
      assert_equal [sizes, [5] * sizes.size], [pair.client.sizes, pair.client.iterations]
      assert_equal [[sizes.last], [5]], [pair.server.sizes, pair.server.iterations]
    end
  end

  def test_a_duration
    both_roles(:write_bw, "-D", 1, "-s", "4K").each do |pair|
      assert_operator pair.client.iterations.first, :>, ITERATIONS
      assert_reports :write_bw, [pair], [4096], pair.client.iterations
    end
  end
end
