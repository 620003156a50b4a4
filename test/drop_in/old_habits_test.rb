# frozen_string_literal: true

require "test_helper"

# What the ffi gem did with numbers and fields, which scripts have come to rely on.
class OldHabitsTest < ClverbsTest
  parallelize_me!

  isolated "a struct's field can be an array of scalars or of vectors" do
    need_library "ffi"
    require "opencl_ruby_ffi"
    record = Class.new(FFI::Struct) { layout :weights, [OpenCL::Float, 3], :pairs, [OpenCL::Int2, 2] }.new
    record[:weights][1] = 2.0
    record[:pairs][1].s1 = 4

    assert_equal [0, 2.0, 0, 0, 0, 0, 4].pack("f3x4l4"), record.pointer.get_bytes(0, record.size)
  end

  # The drop-in's OpenCL::Struct hides Ruby's from what is loaded after it.
  isolated "all that is loaded on first use still loads" do
    need_library "ffi"
    require "opencl_ruby_ffi"
    [OpenCL, RDMA, Clverbs].each { |scope| scope.constants.each { |name| scope.const_get(name) } }
    square = OpenCL.array([[1, 2], [3, 4]], type: :float)

    assert_equal [[7, 10], [15, 22]], square.matmul(square).to_a
  end

  isolated "numbers are cut and wrapped as in C, and an Integer can be a half's bits" do
    need_library "ffi"
    require "opencl_ruby_ffi"
    _, warnings = capture_io do
      values = [OpenCL::Int1.new(2.7), OpenCL::UInt1.new(-1), OpenCL::Half1.new(0x3C00)]

      assert_equal [2, 0xFFFFFFFF, 1.0], values.map(&:s0)
      assert_equal 64, context.create_buffer(64.5).size
    end

    assert_equal 4, warnings.lines.size
  end
end
