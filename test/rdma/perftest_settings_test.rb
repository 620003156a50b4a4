# frozen_string_literal: true

require_relative "perftest_case"

class PerftestSettingsTest < PerftestCase
  def test_the_defaults_are_those_of_perftest
    { write_bw: [65_536, 5000, 128, nil, 1], send_bw: [65_536, 1000, 128, 512, 1], atomic_bw: [8, 1000, 128, nil, 100],
      read_lat: [2, 1000, 1, nil, 1] }.each do |test, expected|
      assert_equal expected, settings(test).to_h.values_at(:size, :iters, :tx_depth, :rx_depth, :cq_mod)
    end
    assert_equal [nil, 2], settings(:send_bw, duration: 10).to_h.values_at(:iters, :margin)
    assert_equal [20, 20, 20], settings(:send_bw, iters: 20, size: 8).to_h.values_at(:tx_depth, :rx_depth, :cq_mod)
    assert_equal 16, settings(:write_bw, post_list: 16, size: 8).cq_mod
  end

  def test_all_sizes_end_at_8_mib_or_at_a_datagram
    assert_equal [2, 8_388_608], settings(:send_bw, all: true).sizes(1024).minmax
    assert_equal [2, 1024], settings(:send_bw, all: true, connection: :ud).sizes(1024).minmax
    assert_equal [1024], settings(:send_bw, connection: :ud).sizes(1024)
  end

  def test_settings_survive_to_h
    RDMA::Perftest::TESTS.product([{}, { duration: 3 }]) do |test, given|
      filled = settings(test, **given).to_h

      assert_equal filled, settings(test, **filled).to_h
    end
  end

  def test_a_mistake_is_named
    [[:wirte_bw, {}, "did you mean :write_bw"], [:write_bw, { itres: 9 }, "did you mean :iters"],
     [:write_bw, { qps: 0 }, "qps must be from 1"], [:write_bw, { size: 1.5 }, "size must be"],
     [:write_bw, { mtu: 1500 }, "4096, not 1500"], [:write_bw, { connection: :xrc }, "not :xrc"],
     [:write_bw, { timeout: Float::NAN }, "timeout must be"], [:read_bw, { connection: :uc }, "uc is not for read_bw"],
     [:send_lat, { qps: 2 }, "qps is not for send_lat"], [:write_lat, { events: true }, "events is not for write_lat"],
     [:write_bw, { all: true, duration: 1 }, "all and duration"], [:write_bw, { duration: 2, margin: 1 }, "margin"],
     [:atomic_bw, { size: 16 }, "8, not 16"], [:send_bw, { rdma_cm: true, connection: :ud }, "rc, not ud"],
     [:write_bw, { post_list: 200 }, "post_list"]].each do |test, given, mention|
      assert_error(ArgumentError, mention) { settings(test, **given) }
    end
  end

  def test_ordering_is_relaxed_except_where_the_last_byte_is_watched
    assert_equal([:write_lat], RDMA::Perftest::TESTS.reject { |test| settings(test).relaxed_ordering })
    refute settings(:write_bw, **settings(:write_bw, relaxed_ordering: false).to_h).relaxed_ordering
    assert_error(ArgumentError, "not for write_lat") { settings(:write_lat, relaxed_ordering: true) }
  end

  def test_a_gpus_memory_is_never_sent_inline
    assert_equal 0, settings(:send_lat, cuda: 0).inline_size
    assert_equal 220, settings(:write_bw, cuda: 0, inline_size: 220).inline_size
    [{ size: 220 }, { all: true }].each do |extent|
      assert_error(ArgumentError, "inline") { settings(:write_bw, cuda: 0, inline_size: 220, **extent) }
    end
  end

  def test_settings_that_cannot_work_together_are_named
    [[:write_lat, { cuda: 0 }, "cuda is not for write_lat"], [:write_bw, { cuda_dmabuf: true }, "needs cuda"],
     [:write_bw, { cuda: 0, pinned: true }, "cuda and pinned"], [:write_bw, { cuda: 0, huge_pages: true }, "together"],
     [:write_bw, { tos: 4 }, "tos needs rdma_cm"], [:write_bw, { rdma_cm: true, tos: 4, tclass: 8 }, "cannot differ"],
     [:write_bw, { rdma_cm: true, pkey_index: 1 }, "decides the partition"], [:read_lat, { no_peak: true }, "not for"],
     [:write_bw, { numa_node: 0, pin_cores: [0] }, "together"], [:write_bw, { pin_cores: [] }, "CPU numbers"],
     [:atomic_bw, { verify: true, warm_up: true }, "warm_up"]].each do |test, given, mention|
      assert_error(ArgumentError, mention) { settings(test, **given) }
    end
  end

  def test_the_statistics_of_a_histogram_are_those_of_its_samples
    random = Random.new(1)
    samples = Array.new(1000) { random.rand(1..300) / 4.0 }.sort
    latency = RDMA::Perftest::Latency.new(bytes: 2, iterations: 1001, histogram: samples.tally.to_a, per_second: 1.0)
    mean = samples.sum / 1000

    assert_equal samples.values_at(0, 499, 989, 998, 999),
                 [latency.min, latency.typical, latency.percentile(99), latency.percentile(99.9), latency.max]
    assert_in_delta mean, latency.average
    assert_in_delta Math.sqrt(samples.sum { |sample| (sample - mean)**2 } / 1000), latency.stdev
  end
end
