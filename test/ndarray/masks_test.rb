# frozen_string_literal: true

require "support/numo_stand_in"
require_relative "core_case"

class NDArrayMasksTest < NDArrayCoreCase
  def vector = floats([1, 2, 3, 4])

  def test_inequality_with_a_number_or_an_array_names_ne
    v = vector
    [-> { v[v != 2] = 0 }, -> { v != vector }, -> { v != [1, 2, 3, 4] }, -> { 2 != v }].each do |mistake| # rubocop:disable Style/YodaCondition
      assert_error(TypeError, "ne", &mistake)
    end

    assert_equal [true, false, true], [v == vector, v == 2, v != :other]
  end

  def test_true_and_false_are_no_operands
    v = vector
    %i[+ * & > maximum].product([true, false]) { |name, truth| assert_error(TypeError, "eq") { v.send(name, truth) } }

    assert_error(IndexError, "eq") { v[v == 2] = 0 }
    assert_equal [1, 2, 3, 4], v.to_a
  end

  def test_what_can_only_be_0_or_1_stays_a_mask
    v = vector
    high = v > 2
    masks = [high * (v > 1), high.minimum(v > 1), high.maximum(v > 3), high.abs, high.square, high.round, high.sign,
             1 - (v <= 2), (v <= 2) ^ 1, 1 & high]

    masks.each { |mask| assert_equal [3, 4], v[mask].to_a }
  end

  def test_masks_count_and_subtract_as_numbers
    assert_equal [[0, 1, 2, 2], [0, -1, 0, 0]], [(vector > 2) + (vector > 1), (vector > 2) - (vector > 1)].map(&:to_a)
  end

  def test_a_mask_is_a_numo_bit_both_ways
    mask = OpenCL.array(Numo::Bit[0, 1, 0, 1])

    assert_equal [2, 4], vector[mask].to_a
    assert_equal([Numo::Bit, [1, 0, 1, 0]], (~mask).to_numo.then { [_1.class, _1.to_a] })
  end

  def test_a_numo_array_is_an_index_and_an_equal
    v = vector
    v[Numo::Bit[1, 0, 0, 0]] = 9

    assert_equal [[9, 4], [3, 9]], [v[Numo::Bit[1, 0, 0, 1]].to_a, v[Numo::Int32[2, 0]].to_a]
    assert_equal [true, false], [v == v.to_numo, v == vector.to_numo]
  end

  def test_whatever_a_kernel_writes_to_a_mask_is_a_truth
    mask = vector > 9
    OpenCL::ElementwiseKernel.new("uchar *m", "m[i] = i & 6").call(mask)

    assert_equal [[0, 0, 1, 1], 2], [mask.to_a, mask.sum]
  end

  def test_storing_through_a_mask_writes_nothing_else
    a = counting(1000).evaluate
    mask = a.ge(500).evaluate
    storing = Thread.new do
      loop do
        a[mask] = 7
        Thread.pass
      end
    end
    lost = (1..rounds(100)).reject do |value|
      a[0] = value
      Thread.pass
      a[0] == value
    end

    assert_empty lost
  ensure
    storing.kill.join
  end

  def test_a_mask_that_a_kernel_keeps_is_mended_between_launches
    kernel = OpenCL.build("kernel void bump(global uchar *x) { x[0] = (x[0] + 2) % 4; }").create_kernel("bump")
    [array([0], :bool), array([0, 0], :bool)[1..]].each do |mask|
      kernel.set_arg(0, mask)
      2.times { OpenCL.queue.enqueue_ndrange_kernel(kernel, [1]) }

      assert_equal [1], mask.to_a
    end
  end
end
