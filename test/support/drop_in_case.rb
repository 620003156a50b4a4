# frozen_string_literal: true

require "test_helper"
require_relative "features"

# The base of the tests of `require "opencl_ruby_ffi"`. They are all isolated, because it changes the whole process.
class DropInCase < ClverbsTest
  include Features

  def setup
    return unless defined?(ISOLATED_CHILD)

    need_library "ffi"
    require "opencl_ruby_ffi"
  end

  def structs = Fixtures.program(:structs)
  def ffi_struct(*fields) = Class.new(FFI::Struct) { layout(*fields) }
  def ffi_ints(*values) = FFI::MemoryPointer.new(:int, values.size).write_array_of_int(values)

  # The struct of the same name in structs.cl.
  def particle
    @particle ||= ffi_struct(:id, OpenCL::Int, :position, OpenCL::Int2, :colour, OpenCL::Float4, :mass, OpenCL::Float)
  end
end
