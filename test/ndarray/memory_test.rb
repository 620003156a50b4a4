# frozen_string_literal: true

require_relative "cost_case"

# When arrays' buffers go back to the pool.
class NDArrayMemoryTest < NDArrayCostCase
  COUNT = 1 << 12
  BYTES = 4 * COUNT

  def test_released_memory_is_reused_and_trim_gives_it_back
    filled(1, COUNT).release

    assert_equal [0, BYTES], [pool.lent_bytes, pool.idle_bytes]
    kept = filled(2, COUNT)

    assert_equal [BYTES, 0], [pool.lent_bytes, pool.idle_bytes]
    kept.release

    assert_equal 0, pool.trim.idle_bytes
  end

  def test_release_frees_an_array_that_has_been_summed_indexed_and_computed_from
    without_collections do
      x = filled(3, COUNT)
      result = (x + 1).evaluate

      assert_equal [3 * COUNT, 3, 2 * BYTES], [x.sum, x[5], pool.lent_bytes]
      x.release

      assert_equal [BYTES, 4], [pool.lent_bytes, result[-1]]
      result.release

      assert_equal 0, pool.lent_bytes
    end
  end

  def test_a_released_array_is_freed_once_the_expression_that_reads_it_is_computed
    without_collections do
      x = filled(3, COUNT)
      result = x + 1
      x.release

      assert_equal BYTES, pool.lent_bytes
      assert_values [4] * COUNT, result
      assert_equal [BYTES, BYTES], [pool.lent_bytes, pool.idle_bytes]
    end
  end

  def test_a_released_array_is_freed_with_its_last_view
    without_collections do
      x = filled(3, COUNT)
      view = x[1..]
      x.release

      assert_equal [BYTES, 3], [pool.lent_bytes, view[0]]
      view.release

      assert_equal 0, pool.lent_bytes
    end
  end

  def test_release_frees_a_large_array_that_only_garbage_reads
    x = filled(3, 2 * MIB)
    without_stress { GC.start }
    out_of_reach { assert_equal 4, ((x + 2) - 1)[-1] }

    assert_operator pool.lent_bytes, :>=, 8 * MIB
    x.release

    assert_equal 0, pool.lent_bytes
  end

  # A gather reads memory, so each link of this chain has to be stored for the next.
  def test_a_plan_reuses_its_temporaries_and_gives_them_back_with_no_collection
    values = numbers(COUNT)
    order = [*0...COUNT].shuffle(random:)
    positions = array(order, :long, context: @context)
    result = 6.times.reduce(upload(values)) { |x, _| x[positions] + 1 }
    without_stress { GC.start }
    before = pool.trim.lent_bytes

    without_collections do
      assert_equal({ builds: 1, launches: 6 }, cost { result.evaluate })
      assert_operator pool.lent_bytes, :<=, before + BYTES
      assert_equal before + (2 * BYTES), held_bytes
    end
    assert_values 6.times.reduce(values) { |x, _| x.values_at(*order).map(&:succ) }, result
  end

  def test_reading_a_part_of_a_huge_broadcast_computes_only_that_part
    x = NDArray.arange(1 << 19, context: @context).evaluate
    differences = x[true, :new] - x

    assert_equal [7 - 4000, [[1, 0], [2, 1]]], [differences[7, 4000], differences[3..4, 2..3].to_a]
    assert_operator held_bytes, :<, 2 * 8 * x.size
  end

  def test_means_that_are_not_read_do_not_keep_their_batches
    bytes = garbage_budget / 16
    batch = filled(1, bytes / 1024 * 256).reshape(-1, 256)
    means = []
    peak = Array.new(160) do |number|
      means << (batch * number).wait.mean(axis: 0)
      held_bytes
    end.max

    assert_includes (2 * bytes)..(64 * bytes), peak
    assert_values Array.new(160) { |number| [number] * 256 }, means.map(&:to_a), tolerance: 1e-6
  end

  def test_a_total_of_means_that_is_not_read_settles_in_memory_and_in_builds
    bytes = garbage_budget / 16
    batch = filled(1, bytes / 1024 * 256).reshape(-1, 256)
    total = filled(0, 256)
    _, later = Array.new(2) { cost { 150.times { total += (batch * 2).wait.mean(axis: 0) } } }

    assert_equal 0, later[:builds]
    assert_includes (2 * bytes)..(32 * bytes), held_bytes
    assert_values [600] * 256, total
  end

  def test_an_assignment_does_not_copy_a_large_array_for_a_gather_that_is_garbage
    x = filled(1, device.cpu? ? 2 * MIB : 128 * MIB)
    positions = array([1, 2], context: @context)
    without_stress { GC.start }
    out_of_reach { assert_equal 2, x[positions].sum }

    assert_equal 1, cost { x[0] = 5 }[:launches]
  end

  def test_dropped_results_do_not_pile_up
    bytes = device.cpu? ? 16 * MIB : device.global_mem_size / 256
    x = filled(1, bytes / 4)
    peak = Array.new(100) { (x + 1).wait && held_bytes }.max

    assert_operator peak, :<, 40 * bytes
    assert_equal 2, (x + 1)[-1]
  end

  def test_once_garbage_feeds_the_pool_it_is_collected_after_a_launch_and_not_before
    x = filled(1, garbage_budget / 4 / 4)
    rounds = Array.new(16) { launches_before_each_collection { (x + 1).wait } }.drop_while(&:empty?).drop(1)

    assert_equal [[], [1]], rounds.map(&:uniq).uniq.sort
  end

  def test_the_pool_can_be_turned_off
    @context = fresh_context("CLVERBS_POOL" => "never")
    a = filled(1, 3)

    assert_equal 12, pool.lent_bytes
    a.release

    assert_equal 0, held_bytes
  end

  private

  def launches_before_each_collection(&)
    before = NDArray.statistics[:launches]
    launches = []
    TracePoint.new(:call, :c_call) do |call|
      launches << (NDArray.statistics[:launches] - before) if call.self.equal?(GC) && call.method_id == :start
    end.enable(target_thread: Thread.current, &)
    launches
  end
end
