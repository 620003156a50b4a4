# frozen_string_literal: true

require "test_helper"
require "fileutils"
require "tmpdir"

# The parts of a burn that decide from numbers, on given ones.
class CLIBurnRulesTest < ClverbsTest
  Sag = Clverbs::Burn.const_get(:Sag)
  Problems = Clverbs::Burn.const_get(:Problems)
  HostMemory = Clverbs::Burn.const_get(:HostMemory)

  def test_a_lower_rate_that_lasts_is_a_sag
    assert_equal({ from: 100, to: 60, second: 20 }, sag([100] * 20, [60] * 10).to_h)
    assert_equal({ from: 100, to: 70, second: 20 }, sag([100] * 20, [70] * 5, [100] * 20).to_h)
    assert_equal({ from: 91, to: 45, second: 55 }, sag(100.downto(41).to_a).to_h)
  end

  def test_boost_warmth_and_noise_are_no_sag
    assert_nil sag([150] * 5, [100] * 50)
    assert_nil sag([100] * 20, [85] * 40)
    assert_nil sag([100] * 20, [10] * 4, [100] * 20)
    assert_nil sag([100] * 20, [200] * 4, [100] * 20)
    assert_nil sag([50] * 20, [100] * 20)
    assert_nil sag([])
  end

  def test_a_sag_on_a_cpu_is_only_a_note
    skip "the device is no CPU" unless device.cpu?
    result = Clverbs::Burn::Result.new(device)
    30.times { |second| result.meters[:check].add((second < 20 ? 8 : 2) * (10**9), [second.to_f..second + 1.0]) }

    assert_empty result.failures
    assert_match(%r{\Achecking memory sagged by 75% after 21 s, from 8.0 to 2.0 GB/s}, result.notes.join)
  end

  def test_answers_are_those_of_stepping_and_no_sum_leaves_its_binade
    problems = Problems.new
    operands = problems.starts.last

    operands.minmax.map { operands.index(_1) }.product([*0...Problems::FACTORS.size]) do |column, chain|
      start = problems.starts[chain][column]
      sums = step(start, operands[column], Problems::FACTORS.rotate(chain))
      swing = sums.map { (_1 - start).abs }.max

      assert_equal problems.answers[chain][column], sums.last
      refute_equal start, sums.last
      assert_equal [24, 24], [Problems::SUMS.begin - swing, Problems::SUMS.end + swing].map(&:bit_length)
    end
  end

  def test_host_memory_is_what_the_kernel_calls_available
    assert_equal 8192, available("proc/meminfo" => "MemFree: 1 kB\nMemAvailable:    8 kB\n")
    assert_nil available({})
  end

  def test_the_tightest_cgroup_bounds_host_memory
    job = "sys/fs/cgroup/job"

    assert_equal 700, available("proc/meminfo" => "MemAvailable: 8 kB\n", "proc/self/cgroup" => "0::/job/step\n",
                                "#{job}/step/memory.max" => "max\n", "#{job}/memory.max" => "1000\n",
                                "#{job}/memory.current" => "400\n", "#{job}/memory.stat" => "inactive_file 100\n")
  end

  def test_a_container_sees_its_first_version_cgroup_at_the_root
    assert_equal 600, available("proc/self/cgroup" => "4:memory:/docker/1\n0::/\n",
                                "sys/fs/cgroup/memory/memory.limit_in_bytes" => "1000\n",
                                "sys/fs/cgroup/memory/memory.usage_in_bytes" => "400\n")
  end

  def test_a_limit_on_the_address_space_bounds_host_memory
    assert_equal 976, available("proc/self/limits" => "Max address space    2000    unlimited    bytes\n",
                                "proc/self/status" => "VmSize:\t 1 kB\n")
  end

  isolated "a cpu takes half of what the host has available" do
    skip "the device is no CPU" unless device.cpu?
    HostMemory.prepend(Module.new { def available = 16 << 20 })
    result = Clverbs::Burn.run([device], seconds: 0.001, memory: 1).to_h.dig(:devices, 0)

    assert_equal 8 * Fixtures::MIB, result[:tested_bytes]
    assert_match(/may have only 8 MiB/, result[:notes].join)
  end

  private

  def sag(*rates) = Sag.find(rates.flatten.each_with_index.map { |rate, second| [second, rate] })

  def step(sum, operand, factors)
    factors.cycle.first(Problems::STEPS).map do |factor|
      sum += operand * factor
      operand = Problems::MIRROR - operand
      sum
    end
  end

  def available(files)
    Dir.mktmpdir do |root|
      files.each do |path, text|
        FileUtils.mkdir_p(File.dirname("#{root}/#{path}"))
        File.write("#{root}/#{path}", text)
      end
      HostMemory.new(root).available
    end
  end
end
