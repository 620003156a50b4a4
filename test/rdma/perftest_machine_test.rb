# frozen_string_literal: true

require_relative "perftest_case"
require "tmpdir"

# What perftest reads of the machine: its NUMA nodes, its CPUs' times and a port's partition keys.
class PerftestMachineTest < PerftestCase
  Device = Struct.new(:name)
  Port = Struct.new(:device, :number, :pkey_tbl_len) do
    def to_s = "mlx5_0 port 1"
  end

  def setup
    super
    @root = Dir.mktmpdir("clverbs")
    @cpus = allowed
  end

  def teardown
    FileUtils.remove_entry(@root) if @root
  end

  def test_a_run_is_bound_to_the_adapters_node_and_then_freed
    assert_equal [[@cpus.last], 1], bound(1)
    assert_equal @cpus, allowed
  end

  def test_threads_that_began_during_a_run_are_freed_too
    heir = nil
    bound(1) do
      # Ruby reuses the native threads of those that have ended, and only a new one inherits.
      @waiting = Array.new(32) { Thread.new { sleep } }
      assert_eventually("their start") { @waiting.all?(&:stop?) }
      heir = @waiting.find { |thread| allowed(thread) == [@cpus.last] }
    end

    assert_equal @cpus, allowed(heir)
  ensure
    @waiting&.each(&:kill)&.each(&:join)
  end

  def test_it_is_left_alone_if_narrowed_already_or_told_to_or_the_node_is_unknown
    alone = [@cpus, nil]

    assert_equal [alone] * 4, [bound(1, online: [*@cpus, 8000]), bound(1, disable_numa: true), bound(nil), bound(7)]
  end

  def test_a_node_or_cpus_that_are_asked_for_win
    assert_equal [[@cpus.first], 0], bound(1, numa_node: 0, online: [*@cpus, 8000])
    assert_equal [[@cpus.first], 0], bound(1, pin_cores: [@cpus.first])
  end

  def test_a_node_or_cpus_that_cannot_be_had_are_named
    assert_error(RDMA::Perftest::Error, "numa_node 7", "[0, 1]") { bound(1, numa_node: 7) }
    [[8000], [@cpus.first, 8000]].each do |pin_cores|
      assert_error(RDMA::Perftest::Error, "pin_cores", "process: 8000") { bound(1, pin_cores:) }
    end
    assert_equal @cpus, allowed
  end

  def test_cpu_usage_is_user_time_against_idle_time_between_the_margins
    usage = part(:CpuUsage).new(8, 2, "#{@root}/stat")
    { 100 => [0, 0], 101 => [5, 5], 102 => [10, 500], 104 => [20, 520], 106 => [40, 590], 107 => [999, 590] }
      .each do |time, (user, idle)|
        write("stat" => "cpu  #{user} 1 #{time} #{idle} 3 4\ncpu0 1 1 1 1")
        usage.glance(time.to_f)
      end

    assert_in_delta 25, usage.percent
  end

  def test_a_limited_member_is_told_of_the_full_ones
    assert_mentions partition(0, %w[0x7fff 0x0000 0x8012 0x8000]).advice, "0x7fff", "limited", "here: 2 (0x8012)."
    assert_mentions partition(0, %w[0x7fff 0x0000 0x0012 0x0000]).advice, "subnet manager"
    assert_nil partition(0, %w[0xffff]).advice
  end

  def test_an_index_without_a_key_is_refused
    keys = %w[0xffff 0x0000 0x0012]
    assert_error(RDMA::Perftest::Error, "no partition key at pkey_index 1", "0 (0xffff)") { partition(1, keys).check }
    assert_error(RDMA::Perftest::Error, "beyond", "table of 3") { partition(3, keys).check }
    assert_nil partition(2, keys).check
  end

  private

  def part(name) = RDMA::Perftest.const_get(name)

  def allowed(thread = Thread.current)
    mask = File.read("/proc/self/task/#{thread.native_thread_id}/status")[/^Cpus_allowed:(.*)/, 1].delete(",").hex
    (0...mask.bit_length).select { |cpu| mask[cpu] == 1 }
  end

  def write(files)
    files.each do |path, text|
      FileUtils.mkdir_p(File.dirname("#{@root}/#{path}"))
      File.write("#{@root}/#{path}", "#{text}\n")
    end
  end

  # The CPUs and the node of a run on a machine of two nodes.
  def bound(nearest, online: @cpus, **given)
    skip "needs two CPUs" if @cpus.one?
    write("cpu/online" => online.join(","), "node/node0/cpulist" => @cpus.first,
          "node/node1/cpulist" => "#{@cpus.last},8001-8003")
    affinity = part(:Affinity).new(settings(:write_bw, **given), RDMA.const_get(:Sysfs).new(@root))
    affinity.bind(nearest)
    yield if block_given?
    [allowed, affinity.numa_node]
  ensure
    affinity&.release
  end

  def partition(index, keys)
    write(keys.each_with_index.to_h { |key, place| ["class/infiniband/mlx5_0/ports/1/pkeys/#{place}", key] })
    before = ENV.fetch("SYSFS_PATH", nil)
    ENV["SYSFS_PATH"] = @root
    part(:Partition).new(Port.new(Device.new("mlx5_0"), 1, keys.size), index)
  ensure
    ENV["SYSFS_PATH"] = before
  end
end
