# frozen_string_literal: true

require "test_helper"

# Every scalar and vector type goes to the device by value, in each form that a caller may give it.
class TypedLaunchTest < ClverbsTest
  LANES = Types::WIDTHS.sum
  EXTENSIONS = { half: "cl_khr_fp16", double: "cl_khr_fp64" }.freeze

  Types::SCALARS.each do |scalar|
    define_method("test_#{scalar.name}_parameters_of_every_width_take_plain_typed_and_packed_values") do
      skip "#{device.name} lacks #{EXTENSIONS[scalar.name]}" unless supported?(scalar)
      samples = scalar.samples(LANES, random)
      rest = samples.dup
      vectors = Types::WIDTHS.map { |width| rest.shift(width) }
      plain = [samples.first, *vectors.drop(1)]
      typed = vectors.map { |lanes| scalar.wrapper(lanes.size).new(*lanes) }
      packed = vectors.map { |lanes| scalar.pack_element(lanes) }

      [plain, typed, packed].each { |arguments| assert_equal scalar.pack(samples), echo(scalar, arguments) }
    end

    next unless scalar.range

    define_method("test_#{scalar.name}_parameters_refuse_floats_and_what_does_not_fit") do
      kernel = "echo_#{scalar.name}"
      low = scalar.range.begin - 1
      high = scalar.range.end + 1

      assert_error(RangeError, kernel, "width1", high) { echo(scalar, ones_with(1 => high)) }
      assert_error(RangeError, kernel, "width2", low) { echo(scalar, ones_with(2 => [0, low])) }
      assert_error(TypeError, kernel, "width1") { echo(scalar, ones_with(1 => 1.0)) }
    end
  end

  def test_float_parameters_take_integers_infinities_and_nan
    arguments = ones_with(1 => 3, 2 => [Float::INFINITY, -Float::INFINITY], 3 => [2**70, 0.1, Float::NAN])
    echoed = echo(float, arguments).unpack("f6")

    assert_equal [3.0, Float::INFINITY, -Float::INFINITY, 2.0**70, [0.1].pack("f").unpack1("f")], echoed.first(5)
    assert_predicate echoed.last, :nan?
  end

  def test_a_finite_number_too_large_for_a_float_is_refused
    assert_error(RangeError, "echo_float", "width1") { echo(float, ones_with(1 => 1e39)) }
  end

  private

  def float = Types::SCALARS.find { |scalar| scalar.name == :float }
  def supported?(scalar) = !EXTENSIONS.key?(scalar.name) || device.extensions.include?(EXTENSIONS[scalar.name])
  def ones_with(changes) = Types::WIDTHS.map { |width| changes.fetch(width) { width == 1 ? 1 : [1] * width } }

  def echo(scalar, arguments)
    out = zeros(LANES, scalar.name)
    echoes["echo_#{scalar.name}"].call(queue, 1, out, *arguments)
    out.read
  end

  def echoes
    Fixtures.program(:echoes) do
      without_stress { Types::SCALARS.select { |scalar| supported?(scalar) }.map { |scalar| source_for(scalar) }.join }
    end
  end

  def source_for(scalar)
    parameters = Types::WIDTHS.map { |width| "#{scalar.type(width)} width#{width}" }
    stores = Types::WIDTHS.drop(1).map { |width| "vstore#{width}(width#{width}, 0, out); out += #{width};" }
    <<~CL
      #{"#pragma OPENCL EXTENSION #{EXTENSIONS[scalar.name]} : enable" if EXTENSIONS.key?(scalar.name)}
      kernel void echo_#{scalar.name}(global #{scalar.name} *out, #{parameters.join(", ")}) {
        *out++ = width1;
        #{stores.join("\n")}
      }
    CL
  end
end
