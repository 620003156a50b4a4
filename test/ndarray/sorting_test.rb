# frozen_string_literal: true

require_relative "scan_support"

class SortingTest < ClverbsTest
  include ScanSupport

  BITS = { char: 8, uchar: 8, short: 16, ushort: 16, int: 32, uint: 32, long: 64, ulong: 64 }.freeze
  ODD_FLOATS = [0.0, -0.0, Float::NAN, -Float::NAN, Float::INFINITY, -Float::INFINITY, 2.0**-140, -(2.0**-140)].freeze
  # Too long for a sorting network.
  LONG_ROW = 4100
  # Zero, the least and greatest magnitudes, infinity, and the first and last NaNs, each with either sign.
  EDGE_BITS = {
    float: [0, 1, 0x7f7fffff, 0x7f800000, 0x7f800001, 0x7fffffff].flat_map { [_1, _1 | (1 << 31)] },
    double: [0, 1, (0x7ff << 52) - 1, 0x7ff << 52, (0x7ff << 52) + 1, (1 << 63) - 1].flat_map { [_1, _1 | (1 << 63)] }
  }.freeze

  # PoCL 7 miscompiles the sort that is shaped for GPUs, unless it makes work-groups by its other method.
  def each_tuning
    return super unless pocl7? && ENV["POCL_WORK_GROUP_METHOD"] != "cbs"

    yield Tunings.context(:cpu), "cpu"
  end

  def test_sort_and_argsort_at_awkward_sizes
    each_tuning do |context, tuning|
      [1, 2, 97, 4096, 4097, 5376, oclgrind? ? 5377 : 70_001].each do |count|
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
      [600, LONG_ROW].each do |count|
        values = [*range.minmax, 0, *numbers(count, range)].shuffle(random:)
        sorted = OpenCL.array(values, type:).sort

        assert_equal [type, values.sort], [sorted.element_type, sorted.to_a]
      end
    end
  end

  def test_zeros_and_nans_keep_their_order_and_their_bits
    each_tuning do |context, tuning|
      [40, LONG_ROW].each do |count|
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
      values = odd_floats(LONG_ROW)

      assert_equal stable_order(values), OpenCL.array(values, type: :double, context:).sort_index.to_a, tuning
    end
  end

  def test_short_rows_of_any_length_and_number
    each_tuning do |context, tuning|
      [[2100, 2], [700, 7], [37, 65], [37, 128], [3, 2049]].each do |shape|
        assert_sorts_rows numbers(shape.reduce(:*), -99..99).each_slice(shape.last).to_a, :int, context, tuning
      end
    end
  end

  # The greatest value is also what a row is padded with, and 64-bit keys may differ in either half alone.
  def test_short_rows_of_integers_at_their_limits
    choices = { char: [-128, -1, 0, 127], ushort: [0, 1, 2**15, (2**16) - 1], uint: [0, 1, 2**31, (2**32) - 1],
                ulong: [0, 1, 2**31, 2**32, (2**32) + 1, 2**63, (2**64) - 1] }
    each_tuning do |context, tuning|
      choices.each do |type, values|
        assert_sorts_rows Array.new(11) { Array.new(21) { values.sample(random:) } }, type, context, tuning
      end
    end
  end

  def test_short_rows_keep_the_order_and_bits_of_zeros_and_nans
    { float: %w[f* L*], double: %w[d* Q*] }.each do |type, (real, word)|
      next if type == :double && !device.extension?("cl_khr_fp64")

      # Every other row has none of them.
      plain = Array.new(43) { random.rand(-9.0..9.0) }.pack(real).unpack(word)
      rows = Array.new(61) { |row| Array.new(43) { (row.odd? ? plain : plain + EDGE_BITS[type]).sample(random:) } }
      orders = rows.map { |row| stable_order(row.pack(word).unpack(real)) }
      each_tuning do |context, tuning|
        array = OpenCL.array(rows.flatten.pack(word), type:, shape: [61, 43], context:)

        assert_equal rows.zip(orders).flat_map { |row, order| row.values_at(*order) },
                     array.sort(axis: 1).to_binary.unpack(word), "#{type} on #{tuning}"
        assert_equal orders, array.argsort(axis: 1).to_a, "#{type} on #{tuning}"
      end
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

  def assert_sorts_rows(rows, type, context, tuning)
    array = OpenCL.array(rows, type:, context:)
    message = "#{array.shape} of #{type} on #{tuning}"

    assert_equal rows.map(&:sort), array.sort(axis: 1).to_a, message
    assert_equal rows.map { |row| stable_order(row) }, array.argsort(axis: 1).to_a, message
  end

  def odd_floats(count) = Array.new(count) { random.rand < 0.3 ? ODD_FLOATS.sample(random:) : random.rand(-9.0..9.0) }

  def stable_order(values)
    nans, others = values.each_index.partition { |index| values[index].to_f.nan? }
    others.sort { |a, b| (values[a] <=> values[b]).nonzero? || (a <=> b) } + nans
  end
end
