# frozen_string_literal: true

require_relative "core_case"

# What expressions cost: builds and launches are counted by `statistics`, and intermediate arrays at the pool.
class NDArrayFusionTest < NDArrayCoreCase
  COUNT = 1 << 16
  BYTES = 4 * COUNT

  def setup
    @context = fresh_context
    @before = NDArray.statistics
  end

  def test_an_expression_is_one_kernel_and_one_result
    x, y, z = [1, 2, 3].map { filled(_1) }
    result = (2.5 * x) + (y * z) - 1

    assert_equal [0, 0, 3 * BYTES], [builds, launches, held_bytes]
    assert_values [2.5 + (2 * 3) - 1] * COUNT, result
    assert_equal [1, 1, 4 * BYTES], [builds, launches, held_bytes]
  end

  def test_an_expression_fuses_into_a_reduction
    x, y = [2, 3].map { filled(_1) }

    assert_equal 7 * COUNT, ((x * y) + 1).sum
    assert_includes 1..2, launches
    assert_operator held_bytes, :<, 3 * BYTES
  end

  def test_a_loop_with_changing_scalars_and_sizes_compiles_once
    (1..20).each { |n| assert_equal [n + 0.5] * (n + 1), ((filled(1, n + 1) * n) + 0.5).to_a }

    assert_equal [1, 20], [builds, launches]
  end

  def test_a_long_chain_takes_few_kernels_and_little_memory
    x = filled(0, 1000)
    10_000.times { x += 1 }

    assert_equal [10_000] * 1000, x.to_a
    assert_includes 1..4, builds
    GC.start

    assert_operator pool.lent_bytes, :<, 20 * 4000
  end

  # Written out as a tree, this would have 2^500 leaves.
  def test_a_shared_subexpression_is_computed_once
    x = filled(3, 10)
    500.times { x = (x + x) * 0.5 }

    assert_equal [3] * 10, x.to_a
    assert_includes 1..4, builds
  end

  def test_a_sum_of_more_arrays_than_a_kernel_has_arguments
    assert_equal [(1..600).sum] * 3, (1..600).map { filled(_1, 3) }.reduce(:+).to_a
  end

  def test_released_memory_is_reused_and_trim_gives_it_back
    filled(1).release

    assert_equal [0, BYTES], [pool.lent_bytes, pool.idle_bytes]
    kept = filled(2)

    assert_equal [BYTES, 0], [pool.lent_bytes, pool.idle_bytes]
    kept.release

    assert_equal 0, pool.trim.idle_bytes
  end

  def test_dropped_results_do_not_pile_up
    bytes = device.cpu? ? 16 * MIB : device.global_mem_size / 256
    x = filled(1, bytes / 4)
    peak = Array.new(100) { (x + 1).wait && held_bytes }.max

    assert_operator peak, :<, 40 * bytes
    assert_equal 2, (x + 1)[-1]
  end

  def test_once_garbage_feeds_the_pool_it_is_collected_after_a_launch_and_not_before
    x = filled(1, (device.cpu? ? 16 * MIB : device.global_mem_size / 64) / 4)
    rounds = Array.new(16) { launches_and_collections { (x + 1).wait } }.drop_while { _1 == [:launch] }.drop(1)

    assert_equal [%i[launch], %i[launch collect]], rounds.map(&:uniq).uniq.sort
  end

  def test_expressions_that_differ_only_in_what_they_share_get_their_own_kernels
    x, y = [2, 3].map { filled(_1, 1) }

    assert_equal [[8], [9], [7]], [(x * y) + x, (x * y) + y, (x * x) + y].map(&:to_a)
  end

  def test_several_arrays_are_evaluated_once
    x = filled(1, 2)
    results = OpenCL.evaluate(x + 1, x * 5)

    assert_includes 1..2, (enqueued = launches)
    assert_equal [[2, 2], [5, 5]], results.map(&:to_a)
    assert_equal enqueued, launches
    assert_error(TypeError, "NDArray") { OpenCL.evaluate(x, 1) }
  end

  def test_the_pool_can_be_turned_off
    @context = fresh_context("CLVERBS_POOL" => "never")
    a = filled(1, 3)

    assert_equal 12, pool.lent_bytes
    a.release

    assert_equal 0, held_bytes
  end

  private

  def builds = NDArray.statistics[:builds] - @before[:builds]
  def launches = NDArray.statistics[:launches] - @before[:launches]
  def pool = NDArray.pool(@context)
  def held_bytes = pool.lent_bytes + pool.idle_bytes
  def filled(value, count = COUNT) = floats([value].pack("f") * count, context: @context)

  def launches_and_collections(&)
    events = []
    TracePoint.new(:call, :c_call) do |call|
      events << :launch if call.defined_class == OpenCL::Kernel && call.method_id == :call
      events << :collect if call.self.equal?(GC) && call.method_id == :start
    end.enable(target_thread: Thread.current, &)
    events
  end
end
