# frozen_string_literal: true

require "test_helper"
require "support/features"

class KernelCloneTest < ClverbsTest
  include Features

  def test_a_clone_starts_with_the_originals_arguments_and_then_has_its_own
    values = ints(0)
    original = program.create_kernel("add").set_args(values, 1)
    return assert_unsupported("2.1") { original.clone } unless version?(2.1)

    copy = original.clone
    queue.enqueue_ndrange_kernel(copy, [1])
    copy.set_arg(1, 100)
    [original, copy].each { |kernel| queue.enqueue_ndrange_kernel(kernel, [1]) }
    assert_equal [102], values.to_a
    refute_equal original, copy
  end

  def test_a_clone_holds_the_arguments_after_the_original_has_gone
    out = zeros(2)
    original = program.create_kernel("copy")
    return assert_unsupported { OpenCL.clone_kernel(original) } unless version?(2.1)

    out_of_reach { original.set_args(ints(3, 4), out) }
    copy = OpenCL.clone_kernel(original)
    original.release
    collect_garbage
    queue.enqueue_ndrange_kernel(copy, [2])
    assert_equal [3, 4], out.to_a
  end
end
