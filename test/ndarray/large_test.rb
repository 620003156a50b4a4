# frozen_string_literal: true

require_relative "core_case"

# Sizes at which a 32-bit index, signed or not, would wrap.
class NDArrayLargeTest < NDArrayCoreCase
  COUNT = (1 << 32) + 6

  def setup
    roomy = device.gpu? && device.max_mem_alloc_size > 2 * COUNT && device.global_mem_size > 8 * COUNT
    skip "#{device.name} is not a GPU with room for #{COUNT} elements" unless roomy
  end

  def test_expressions_views_and_reductions_reach_every_element
    a = NDArray.ones(COUNT, type: :uchar)
    a[-2] = 7
    a[1 << 31] = 0
    b = (a + 1).evaluate

    assert_equal [[2, 8, 2], 1], [b[-3..].to_a, b[1 << 31]]
    assert_equal [(2 * COUNT) + 6 - 1, COUNT - 2, 1 << 31], [b.sum, b.argmax, b.argmin]
    assert_equal [COUNT + 6 - 1, COUNT], b.reshape(-1, 2).sum(axis: 0).to_a
    assert_equal [COUNT - 1, COUNT + 6], b.reshape(2, -1).sum(axis: 1).to_a
    assert_equal [1, 8], [(b[((COUNT - 1)..0).step(-1)] + 0).argmax, b.reshape(2, -1).transpose.dup[-2, 1]]
  ensure
    [a, b].compact.each(&:release)
  end

  def test_a_generated_kernel_counts_that_far
    count = OpenCL::ReductionKernel.new(type: :long, arguments: "long from", map: "i >= from")

    assert_equal 6, count.call(1 << 32, count: COUNT)
  end
end
