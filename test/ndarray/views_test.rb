# frozen_string_literal: true

require_relative "core_case"

class NDArrayViewsTest < NDArrayCoreCase
  def test_integers_give_a_number_or_drop_a_dimension
    a = counting(3, 4)

    assert_equal [6, 11], [a[1, 2], a[-1, -1]]
    assert_equal [[4, 5, 6, 7], [2, 6, 10]], [a[1].to_a, a[true, 2].to_a]
  end

  def test_ranges_slice_as_they_do_an_array
    plain = [*0...9]
    [2..5, 2...5, (3..), (..-3), -4..-2, 4...4, (1..).step(3), (8..0).step(-2)].each do |range|
      assert_equal plain[range], counting(9)[range].to_a, range.inspect
    end
    # Ruby 3.1's Array#[] gets this one wrong.
    assert_equal (7...1).step(-3).to_a, counting(9)[(7...1).step(-3)].to_a
  end

  def test_new_adds_a_dimension
    assert_equal [[3, 1, 4], [1, 3, 4]], [counting(3, 4)[true, :new].shape, counting(3, 4)[:new].shape]
  end

  def test_reshape_works_out_one_dimension
    assert_equal [[4, 3], [2, 6], [12]], [[4, -1], [nil, 6], [-1]].map { counting(3, 4).reshape(*_1).shape }
    assert_equal [[0, 3, 1], [4, 2, 5]], counting(2, 3).transpose.reshape(2, 3).to_a
  end

  def test_transpose_reverses_or_permutes
    plain = PlainArray.new([2, 3, 4], [*0...24])

    assert_equal plain.transpose(2, 1, 0).to_a, counting(2, 3, 4).transpose.to_a
    assert_equal plain.transpose(1, 2, 0).elements, counting(2, 3, 4).transpose(1, 2, 0).flatten.to_a
  end

  def test_views_share_memory_and_a_dup_does_not
    a = counting(2, 3)
    row = a[1]
    copy = a.dup
    a.transpose[2, 1] = 50
    a.reshape(6)[0] = 60
    row[0] = 70
    copy[0, 1] = 80

    assert_equal [[[60, 1, 2], [70, 4, 50]], [70, 4, 50], [[0, 80, 2], [3, 4, 5]]], [a, row, copy].map(&:to_a)
  end

  def test_a_view_of_an_expression_shares_its_memory
    a = counting(4) + 1
    a[1..2][0] = 9

    assert_equal [1, 9, 3, 4], a.to_a
  end

  def test_a_view_outlives_its_parent
    view = nil
    out_of_reach { view = counting(100)[10..12] }
    collect_garbage
    array([-1] * 100)

    assert_equal [10, 11, 12], view.to_a
  end

  def test_assignment_takes_numbers_and_arrays_and_broadcasts
    a = counting(3, 3)
    a[0] = 9
    a[1..] = array([1, 2, 3])
    a[true, 0] = [4, 5, 6]

    assert_equal [[4, 9, 9], [5, 2, 3], [6, 2, 3]], a.to_a
    assert_equal [[7] * 3] * 3, a.fill(7).to_a
  end

  def test_assignment_casts_to_the_target
    assert_equal [1, -2], counting(2).store(floats([1.9, -2.9])).to_a
  end

  def test_overlapping_assignment_reads_before_it_writes
    n = 5003
    [[1.., ...-1], [...-1, 1..], [0.., ((n - 1)..0).step(-1)]].each do |to, from|
      a = counting(n)
      a[to] = a[from]

      assert_values [*0...n].tap { _1[to] = _1[from] }, a
    end
  end

  def test_an_array_can_take_its_own_transpose
    a = counting(67, 67)
    plain = a.to_a

    assert_values plain.transpose.flatten.map(&:succ), a.store(a.transpose + 1)
  end

  def test_a_mask_selects_and_assigns
    a = counting(2, 3)

    assert_equal [[4, 5], [4, 5]], [a[a > 3].to_a, (a > 3).where.to_a]
    a[a > 3] = 0

    assert_equal [[0, 1, 2], [3, 0, 0]], a.to_a
  end

  def test_a_bad_index_or_axis_names_the_shape
    a = counting(3, 4)
    [[3], [0, -5], [0, 0, 0]].each { |index| assert_error(IndexError, "[3, 4]") { a[*index] } }

    assert_error(IndexError, "[3, 4]") { a[0, 4] = 1 }
    assert_error(IndexError, "[3, 4]") { a.sum(axis: 2) }
    assert_raises(IndexError, ArgumentError) { a.transpose(0, 0) }
    assert_raises(TypeError, IndexError) { a["0"] }
  end

  def test_mismatched_shapes_are_both_named
    a = counting(3, 4)

    assert_error(OpenCL::ShapeError, "[3, 4]", "[3]") { a + counting(3) }
    assert_error(OpenCL::ShapeError, "[3, 4]", "[5, 2]") { a.reshape(5, 2) }
    assert_error(OpenCL::ShapeError, "[3, 4]", "[4]") { a[0] = a }
    assert_error(OpenCL::ShapeError, "[4]", "[3]") { a[0].dot(counting(3)) }
    assert_raises(ArgumentError) { a.reshape(-1, -1) }
  end
end
