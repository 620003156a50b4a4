# frozen_string_literal: true

require_relative "core_case"

# The base of the tests of what a program costs. Builds and launches are counted by `statistics`, and memory at the
# pool of a context that is the test's own.
class NDArrayCostCase < NDArrayCoreCase
  def setup
    @context = fresh_context
  end

  private

  def tune_for(tuning) = @context = fresh_context("CLVERBS_TUNING" => tuning.to_s)
  def pool = NDArray.pool(@context)

  # All that the pool has had from the driver, which is the most that has been in use at once if the sizes are alike.
  def held_bytes = pool.lent_bytes + pool.idle_bytes

  # The bytes that may be lent between two collections.
  def garbage_budget = device.cpu? ? 64 * MIB : device.global_mem_size / 16

  def upload(data, **options) = floats(data, context: @context, **options)
  def filled(value, count) = upload([value].pack("f") * count)

  # Small whole numbers, whose sums are exact in any order.
  def numbers(extent, *rest) = Array.new(extent) { rest.empty? ? random.rand(-9..9) : numbers(*rest) }

  # The builds and the launches that the block causes.
  def cost
    before = NDArray.statistics
    yield
    NDArray.statistics.slice(:builds, :launches).to_h { |name, count| [name, count - before[name]] }
  end

  def assert_one_kernel(&) = assert_equal({ builds: 1, launches: 1 }, cost(&))
  def assert_no_kernel(&) = assert_equal({ builds: 0, launches: 0 }, cost(&))

  # So that a buffer which is back in the pool is not there thanks to Ruby's collector.
  def without_collections
    was_disabled = GC.disable
    count = GC.count
    yield

    assert_equal count, GC.count, "a collection was started"
  ensure
    GC.enable unless was_disabled
  end
end
