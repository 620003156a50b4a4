# frozen_string_literal: true

require_relative "scan_support"

class SortingTest < ClverbsTest
  include ScanSupport

  BITS = { char: 8, uchar: 8, short: 16, ushort: 16, int: 32, uint: 32, long: 64, ulong: 64 }.freeze
  ODD_FLOATS = [0.0, -0.0, Float::NAN, -Float::NAN, Float::INFINITY, -Float::INFINITY, 2.0**-140, -(2.0**-140)].freeze

  # PoCL 7 miscompiles the sort that is shaped for GPUs, unless it makes work-groups by its other method.
  def each_tuning
    return super unless pocl7? && ENV["POCL_WORK_GROUP_METHOD"] != "cbs"

    yield Tunings.context(:cpu), "cpu"
  end

  def test_sort_and_argsort_at_awkward_sizes
    each_tuning do |context, tuning|
      [1, 2, 96, 97, 512, 513, 5376, oclgrind? ? 5377 : 70_001].each do |count|
        values = numbers(count, -(2**31)...(2**31)).map { |value| value >> random.rand(32) }
        array = OpenCL.array(values, type: :int, context:)

        assert_equal values.sort, array.sort.to_a, "#{count} on #{tuning}"
        assert_equal stable_order(values), array.argsort.to_a, "#{count} on #{tuning}"
        assert_equal values, array.to_a
      end
    end
  end

  def test_every_integer_type_to_its_limits
    BITS.each do |type, bits|
      range = type.start_with?("u") ? 0..((2**bits) - 1) : -(2**(bits - 1))..((2**(bits - 1)) - 1)
      values = [*range.minmax, 0, *numbers(600, range)].shuffle(random:)
      sorted = OpenCL.array(values, type:).sort

      assert_equal [type, values.sort], [sorted.element_type, sorted.to_a]
    end
  end

  def test_zeros_and_nans_keep_their_order_and_their_bits
    each_tuning do |context, tuning|
      [40, 1500].each do |count|
        bytes = odd_floats(count).pack("f*")
        sorted = OpenCL.array(bytes, type: :float, context:).sort

        assert_equal bytes.unpack("L*").values_at(*stable_order(bytes.unpack("f*"))), sorted.to_binary.unpack("L*"),
                     "#{count} on #{tuning}"
      end
    end
  end

  def test_argsort_of_doubles
    skip "the device has no doubles" unless device.extension?("cl_khr_fp64")
    each_tuning do |context, tuning|
      values = odd_floats(1500)

      assert_equal stable_order(values), OpenCL.array(values, type: :double, context:).sort_index.to_a, tuning
    end
  end

  # On a device of few compute units, this gives each work-group several tiles.
  def test_many_bytes
    values = numbers(oclgrind? ? 180_001 : 700_001, -128..127)
    each_tuning do |context, tuning|
      assert_equal values.sort, OpenCL.array(values, type: :char, context:).sort.to_a, tuning
    end
  end

  def test_along_each_axis
    each_tuning do |context, tuning|
      [[3, 4, 5], [2, 601, 3], [2, 5400, 1]].each do |shape|
        values = numbers(shape.reduce(:*), -300..300)
        array = OpenCL.array(values, type: :int, shape:, context:)
        shape.each_index do |axis|
          message = "axis #{axis} of #{shape} on #{tuning}"

          assert_equal map_lines(values, shape, axis, &:sort), array.sort(axis:).to_a.flatten, message
          assert_equal map_lines(values, shape, axis) { |line| stable_order(line) },
                       array.argsort(axis:).to_a.flatten, message
        end
      end
    end
  end

  def test_without_an_axis_the_shape_is_kept
    view = OpenCL.array([[6, 2, 4], [1, 5, 3]], type: :int).transpose

    assert_equal [[1, 2], [3, 4], [5, 6]], view.sort.to_a
    assert_equal [[1, 2], [5, 4], [3, 0]], view.argsort.to_a
    assert_equal [[0, 0], [0, 1], [1, 1]], (view > 3).sort.to_a
  end

  def test_nothing_and_a_missing_axis
    empty = OpenCL::NDArray.zeros([2, 0], type: :int)

    assert_equal [[[], []]] * 3, ([nil, 0, -1].map { |axis| empty.sort(axis:).to_a })
    assert_equal :long, empty.argsort.element_type
    assert_raises(IndexError) { empty.sort(axis: 2) }
  end

  private

  def odd_floats(count) = Array.new(count) { random.rand < 0.3 ? ODD_FLOATS.sample(random:) : random.rand(-9.0..9.0) }

  def stable_order(values)
    nans, others = values.each_index.partition { |index| values[index].to_f.nan? }
    others.sort { |a, b| (values[a] <=> values[b]).nonzero? || (a <=> b) } + nans
  end
end
