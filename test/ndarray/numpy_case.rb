# frozen_string_literal: true

require "json"
require_relative "core_case"

# The base of the tests that compare operations with Debian's NumPy. Each operation meets one type of each kind that
# it takes, chosen by the seed, in dense and strided arrays and in an empty one. EVERY_TYPE=1 tries them all.
class NDArrayNumPyCase < NDArrayCoreCase
  PYTHON = "/usr/bin/python3"
  DTYPES = { bool: "bool", char: "int8", uchar: "uint8", short: "int16", ushort: "uint16", int: "int32", uint: "uint32",
             long: "int64", ulong: "uint64", half: "float16", float: "float32", double: "float64",
             complex_float: "complex64", complex_double: "complex128" }.freeze
  KINDS = { bool: %i[bool], signed: %i[char short int long], unsigned: %i[uchar ushort uint ulong],
            real: %i[half float double], complex: %i[complex_float complex_double] }.freeze
  INTEGERS = %i[signed unsigned].freeze
  ORDERED = [*INTEGERS, :real].freeze
  INEXACT = %i[real complex].freeze
  NUMBERS = [*INTEGERS, *INEXACT].freeze
  TOLERANCES = { half: 4e-3, float: 1e-5, double: 1e-12, complex_float: 2e-5, complex_double: 1e-12 }.freeze

  class << self
    def oracle = @oracle ||= IO.popen([PYTHON, File.expand_path("../support/numpy_oracle.py", __dir__)], "r+")

    # The block is given arrays of these `shapes`, which the `expression` calls a, b and c. With `nans`, a few elements
    # of reals are NaN. An empty array has 0 in place of the first size, if `empty` allows that.
    def compare(expression, kinds: KINDS.keys, shapes: [[3, 4, 5]], empty: true, nans: false, &operation)
      define_method("test_#{expression}") do
        types = kinds.flat_map { |kind| ENV["EVERY_TYPE"] ? KINDS[kind] : KINDS[kind].sample(random:) }
        types.zip(Tunings::NAMES.shuffle(random:).cycle, [true, false, false, true].cycle) do |type, tuning, is_strided|
          arrays = shapes.map { sample(_1, type, Tunings.context(tuning), is_strided, nans) }
          assert_agrees(expression, arrays, &operation)
        end
        empties = shapes.map { |shape| shape.first == shapes[0][0] ? [0, *shape.drop(1)] : shape }
        assert_agrees expression, empties.map { sample(_1, types.last, nil, false, false) }, &operation if empty
      end
    end
  end

  def setup
    need_doubles
    missing "python3-scipy" unless File.directory?("/usr/lib/python3/dist-packages/scipy")
  end

  private

  def random = @random ||= Random.new(Minitest.seed + name.sum)

  # Small numbers, many of them equal. Those of reals are quarters.
  def sample(shape, type, context, is_strided, nans)
    stored = is_strided ? shape.reverse.map { (2 * _1) + 1 } : shape
    values = Array.new(stored.reduce(1, :*)) { number_of(type, nans) }
    whole = OpenCL.array(values, type:, shape: stored, context:)
    is_strided && shape.any? ? whole[*[(-2..).step(-2)] * shape.size].transpose : whole
  end

  def number_of(type, nans)
    case KINDS.find { |_, types| types.include?(type) }.first
    when :bool then random.rand(2)
    when :signed then random.rand(-6..6)
    when :unsigned then random.rand(0..9)
    when :real then real(nans)
    else Complex(real(nans), real(false))
    end
  end

  def real(nans) = nans && random.rand(6).zero? ? NAN : random.rand(-12..12) / 4.0

  def assert_agrees(expression, arrays)
    about = "#{expression} of #{arrays.map { "#{_1.element_type}#{_1.shape}" }.join(", ")}"
    answer = ask(expression, arrays)
    return assert_raises(ArgumentError, IndexError, about) { yield(*arrays) } if answer[:refusal]

    results = yield(*arrays).then { _1.is_a?(Array) ? _1 : [_1] }
    least = [*arrays, *results.grep(NDArray)].filter_map { TOLERANCES[_1.element_type] }.max

    assert_equal answer[:results].size, results.size, about
    answer[:results].zip(results) { |expected, actual| assert_result(expected, actual, least || 1e-12, about) }
  end

  def ask(expression, arrays)
    named = %i[a b c].take(arrays.size).zip(arrays).to_h do |name, array|
      [name, { dtype: DTYPES[array.element_type], shape: array.shape, data: array.to_binary.unpack1("H*") }]
    end
    NDArrayNumPyCase.oracle.puts JSON.generate(expression:, arrays: named)
    JSON.parse(NDArrayNumPyCase.oracle.readline, symbolize_names: true).tap { assert_nil _1[:mistake] }
  end

  def assert_result(expected, actual, tolerance, about)
    type = DTYPES.key(expected[:dtype])
    element = OpenCL::ElementType[{ bool: :uchar, complex_float: :float, complex_double: :double }.fetch(type, type)]
    values = actual.is_a?(NDArray) ? [actual.to_a].flatten : [{ true => 1, false => 0 }.fetch(actual, actual)]

    assert_equal expected[:shape], actual.is_a?(NDArray) ? actual.shape : [], about
    assert_equal type, actual.element_type, about if actual.is_a?(NDArray)
    assert_values(element.unpack([expected[:data]].pack("H*")), values.map { _1.real? ? _1 : _1.rect },
                  tolerance: TOLERANCES.key?(type) ? tolerance : 0, about:)
  end
end
