# frozen_string_literal: true

require "support/drop_in_case"

class StructFieldsTest < DropInCase
  parallelize_me!

  isolated "fields lie where the OpenCL C compiler puts them" do
    mixture = ffi_struct(:tag, OpenCL::Char, :triple, OpenCL::Float3, :pair, OpenCL::UChar2, :wide, OpenCL::Long2,
                         :many, OpenCL::Short8, :last, OpenCL::UShort)
    out = zeros(6)
    structs.measure_mixture(queue, [1], context.create_buffer(256), out)

    assert_equal out.to_a, [*mixture.offsets.drop(1).map(&:last), mixture.size]
  end

  isolated "every vector class is a field aligned to its size" do
    Types::SCALARS.product(Types::WIDTHS) do |scalar, width|
      record = ffi_struct(:tag, :char, :value, scalar.wrapper(width)).new
      lanes = scalar.samples(width, random)
      record[:value] = scalar.wrapper(width).new(*lanes)

      assert_equal [scalar.size(width), 2 * scalar.size(width)], [record.offset_of(:value), record.size]
      assert_equal scalar.pack(lanes), record.to_ptr.get_bytes(scalar.size(width), scalar.bytes * width)
      assert_equal lanes, record[:value].to_a
    end
  end

  isolated "scalar fields take and give plain numbers" do
    record = particle.new
    record[:id] = -7
    record[:mass] = 1.5

    assert_equal [-7, 1.5], record.to_ptr.read_bytes(48).unpack("l x28 f")
    assert_equal [[Integer, -7], [Float, 1.5]], [record[:id], record[:mass]].map { [_1.class, _1] }
  end

  isolated "vector fields write through also in a nested struct" do
    outer = ffi_struct(:tag, :char, :inner, particle).new
    position = outer[:inner][:position]
    position.s0 = 3
    outer[:inner][:position][:s1] = 4

    assert_instance_of OpenCL::Int2, position
    assert_equal [[3, 4], [3, 4]], [outer.to_ptr.get_array_of_int(16 + 8, 2), position.to_a]
  end

  isolated "a vector field keeps its dropped struct alive" do
    colour = nil
    out_of_reach { colour = particle.new[:colour].tap { |field| field.s3 = 0.5 } }
    collect_garbage

    assert_equal [0, 0, 0, 0.5], colour.to_a
  end

  isolated "a vector made on a pointer maps its memory" do
    memory = FFI::MemoryPointer.new(OpenCL::Float2, 2).write_array_of_float([1, 2, 3, 4])
    vector = OpenCL::Float2.new(memory[1])
    vector.s0 = 30
    memory.put_float(12, 40)

    assert_equal [[30, 40], [1, 2, 30, 40]], [vector.to_a, memory.read_array_of_float(4)]
    assert_raises(IndexError, ArgumentError) { OpenCL::Float4.new(memory[1]).to_a }
  end

  isolated "a vector and its to_ptr are the same memory" do
    vector = OpenCL::Int4.new(1, 2, 3, 4)
    vector.to_ptr.put_int(4, 20)
    vector.s3 = 400
    out = zeros(1)
    program.sum_lanes(queue, [1], out, vector)

    assert_equal [[1, 20, 3, 400], [424]], [vector.to_ptr.read_array_of_int(4), out.to_a]
  end
end
