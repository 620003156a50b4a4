# frozen_string_literal: true

require_relative "core_case"

# Random shapes, slices and orders of axes, against plain Ruby, with the kernels shaped for each kind of device.
class NDArrayPropertiesTest < NDArrayCoreCase
  SIZES = [1, 2, 3, 5, 15, 17, 255, 256, 257, 1023, 1025, 4099, 65_537, 300_007].freeze
  MATRICES = [[2, 3], [1, 300], [300, 1], [2, 5003], [5003, 2], [33, 257], [257, 33]].freeze
  CONTEXTS = {} # rubocop:disable Style/MutableConstant

  %w[gpu cpu].each do |tuning|
    %i[awkward_sizes strided_expressions strided_assignment reductions_along_axes].each do |property|
      define_method("test_#{property}_tuned_for_a_#{tuning}") do
        @context = CONTEXTS[tuning] ||= fresh_context("CLVERBS_TUNING" => tuning)
        send(:"check_#{property}")
      end
    end
  end

  private

  # A slice from 1 is not aligned for vector loads.
  def check_awkward_sizes
    SIZES.product([0, 1]) do |size, start|
      plain, a = sample([size + start])
      values = plain.elements.drop(start)
      a = a[start..]

      assert_values values.map { (_1 * 3) - 1 }, (a * 3) - 1, about: "#{size} from #{start}"
      assert_equal [values.sum, values.index(values.max)], [a.sum, a.argmax], "#{size} from #{start}"
    end
  end

  def check_strided_expressions
    25.times do
      plain, a = strided_sample
      plain_row, row = sample([plain.shape.last])
      expected = PlainArray.build(plain.shape) { plain.at(_1) - plain_row.at(_1) }

      assert_equal expected.to_a, (a - row).to_a
      assert_equal plain.elements.sum, a.sum
    end
  end

  def check_strided_assignment
    25.times do
      plain, a = sample(random_shape)
      ranges = random_ranges(plain.shape)
      places = PlainArray.new(plain.shape, [*0...a.size])[*ranges]
      plain_source, source = sample(places.shape)
      a[*ranges] = source
      places.elements.zip(plain_source.elements) { |place, value| plain.elements[place] = value }

      assert_equal plain.to_a, a.to_a, ranges.inspect
    end
  end

  def check_reductions_along_axes
    (MATRICES.map { sample(_1) } + Array.new(8) { strided_sample }).each do |plain, a|
      a.ndim.times do |axis|
        assert_values plain.reduce(axis, &:sum), a.sum(axis:), about: "axis #{axis} of #{a.shape}"
      end
    end
  end

  def sample(shape)
    plain = PlainArray.new(shape, Array.new(shape.reduce(:*)) { random.rand(-1000..1000) })
    [plain, array(plain.elements, shape:, context: @context)]
  end

  def strided_sample
    shape = random_shape
    ranges = random_ranges(shape)
    axes = [0, 1, 2].shuffle(random:)
    sample(shape).map { |each| each[*ranges].transpose(*axes) }
  end

  def random_shape = Array.new(3) { [7, 8, 13, 19].sample(random:) }

  def random_ranges(shape)
    shape.map do |n|
      first = random.rand(2)
      last = n - 1 - random.rand(2)
      step = random.rand(1..3)
      random.rand(3).zero? ? (last..first).step(-step) : (first..last).step(step)
    end
  end
end
