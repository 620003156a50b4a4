# frozen_string_literal: true

require_relative "core_case"
require "support/numo_stand_in"

class NDArrayCreationTest < NDArrayCoreCase
  def test_nested_arrays_give_the_shape_and_come_back
    data = [[[1, 2], [3, 4], [5, 6]], [[7, 8], [9, 10], [11, 12]]]
    a = array(data)

    assert_equal [[2, 3, 2], 3, 12, :int, context], [a.shape, a.ndim, a.size, a.element_type, a.context]
    assert_equal data, a.to_a
  end

  def test_every_type_keeps_its_values_through_arrays_and_strings
    need_doubles
    Types::SCALARS.select(&:directive).each do |scalar|
      values = scalar.samples(7, random)

      assert_equal values, array(values, scalar.name).to_a
      assert_equal values, array(scalar.pack(values), scalar.name).to_a
      assert_bytes scalar.pack(values), array(values, scalar.name).to_binary
    end
  end

  def test_the_type_is_inferred_from_the_elements
    need_doubles

    assert_equal %i[long double], [[1, 2], [1, 2.5]].map { OpenCL.array(_1).element_type }
  end

  def test_flat_data_takes_a_shape
    assert_equal [[1, 2, 3], [4, 5, 6]], array([*1..6].pack("l*"), shape: [2, 3]).to_a
    assert_error(OpenCL::ShapeError, "[4, 2]") { array([*1..6], shape: [4, 2]) }
  end

  def test_the_source_may_change_afterwards
    bytes = [1, 2].pack("l*")
    a = array(bytes)
    bytes.setbyte(0, 9)

    assert_equal [1, 2], a.to_a
  end

  def test_an_narray_has_its_shape_reversed_both_ways
    need_library "narray"
    source = NArray.sfloat(3, 2).indgen!
    a = OpenCL.array(source)

    assert_equal [[2, 3], :float, source.to_a], [a.shape, a.element_type, a.to_a]
    assert_equal source, a.to_narray
  end

  def test_a_numo_array_gives_its_type
    a = OpenCL.array(Numo::Int16[-1, 2])

    assert_equal [:short, [-1, 2]], [a.element_type, a.to_a]
  end

  def test_constant_arrays
    assert_equal [[0.0] * 3] * 2, NDArray.zeros([2, 3]).to_a
    assert_equal :float, NDArray.zeros(1).element_type
    assert_equal [1.0] * 5, NDArray.ones(5).to_a
    assert_equal [[-7] * 2] * 3, NDArray.full([3, 2], -7, type: :int).to_a
  end

  def test_arange_counts_as_a_stepped_range_does
    assert_equal [*0...5], NDArray.arange(5, type: :int).to_a
    [[2, 11, 3], [10, 0, -4], [3, 3, 1], [5, 0, 1]].each do |start, stop, step|
      assert_equal (start...stop).step(step).to_a, NDArray.arange(start, stop, step, type: :int).to_a
    end
    assert_equal [0.5, 0.75, 1.0], NDArray.arange(0.5, 1.2, 0.25, type: :float).to_a
    assert_raises(ArgumentError) { NDArray.arange(0, 5, 0) }
  end

  def test_linspace_has_both_ends
    values = NDArray.linspace(-1, 2, 8, type: :float).to_a

    assert_values Array.new(8) { -1 + (3 * _1 / 7.0) }, values, tolerance: 1e-6
    assert_equal [-1.0, 2.0], values.values_at(0, -1)
    assert_equal [3.0], NDArray.linspace(3, 4, 1, type: :float).to_a
  end

  def test_ragged_and_self_containing_input_is_refused
    endless = [].tap { _1 << _1 }
    [[[1, 2], [3]], [[1, 2], 3], [1, [2]], [[1], [2, 3], []], endless, [[1], endless]].each do |data|
      assert_raises(OpenCL::ShapeError) { array(data) }
    end
  end

  def test_bad_data_types_and_shapes_are_refused
    assert_raises(TypeError) { array([1, "2"]) }
    assert_raises(RangeError) { array([300], :uchar) }
    assert_raises(ArgumentError) { OpenCL.array("abcd") }
    assert_raises(ArgumentError) { array("abcde") }
    assert_error(ArgumentError, "flaot") { NDArray.zeros(1, type: :flaot) }
    assert_error(ArgumentError, "tpye") { NDArray.zeros(1, tpye: :int) }
    assert_error(ArgumentError, "-1") { NDArray.zeros([2, -1]) }
    assert_raises(ArgumentError) { NDArray.zeros([1] * 9) }
  end

  def test_equality_is_of_the_whole
    a = array([1, 2, 3])

    assert_equal [true, false, false, false], [array([1, 2, 3]), array([1, 2, 4]), array([1, 2]), nil].map { a == _1 }
  end

  def test_inspect_is_short_and_shows_values
    assert_mentions array([[11, 22, 33], [44, 55, 66]]).inspect, "int", 2, 3, 11, 66
    assert_operator counting(100_000).inspect.size, :<, 200
  end

  def test_a_released_array_raises
    a = array([1]).tap(&:release)
    a.release

    assert_raises(OpenCL::ReleasedError) { a.to_a }
  end

  def test_empty_arrays_work
    none = NDArray.zeros([2, 0], type: :int)

    assert_predicate none, :empty?
    assert_equal [[[], []], "", []], [(none + 1).to_a, none.to_binary, none.transpose.to_a]
    assert_equal [0, 0, [0, 0]], [none.sum, none.flatten.dot(array([])), none.sum(axis: 1).to_a]
    assert_equal [0], none.sum(axis: 0).shape
    assert_equal [2, 0], none.dup.fill(1).shape
    %i[min max argmin argmax].each { |name| assert_raises(ArgumentError) { none.public_send(name) } }
  end

  def test_the_first_example
    a = OpenCL.array([[1, 2], [3, 4]], type: :float)
    zeros = OpenCL::NDArray.zeros([2, 3], type: :float)
    b = (2.5 * a + a.sqrt * a - 1) # rubocop:disable Lint/AmbiguousOperatorPrecedence
    plain = [[1, 2], [3, 4]].map { |row| row.map { (2.5 * _1) + (Math.sqrt(_1) * _1) - 1 } }

    assert_equal [[0.0] * 3] * 2, zeros.to_a
    assert_in_epsilon plain.flatten.sum, b.sum, 1e-6
    assert_values plain.transpose.map(&:sum), b.sum(axis: 0).to_a, tolerance: 1e-6
    assert_equal [[7, 10], [15, 22]], a.matmul(a).to_a
    assert_equal [[1, 3, 6, 10], [1, 2, 3, 4], [1, 2]], [a.flatten.cumsum.to_a, a.flatten.sort.to_a, a[0, 0..].to_a]
    a[0, 0] = 9

    assert_equal [[9, 2], [3, 4]], a.to_a
    assert_values plain, b, tolerance: 1e-6
  end
end
