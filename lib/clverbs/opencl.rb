# frozen_string_literal: true

require_relative "table"

# OpenCL for Ruby. Inside this module `Float` and `Kernel` are OpenCL's, so Ruby's are written `::Float` and `::Kernel`.
module OpenCL
  # What many scripts never use is loaded on first use, to keep `require` quick.
  scalars = %w[Char UChar Short UShort Int UInt Long ULong Half Float Double]
  {
    decoding: %i[Decoding], device_choice: %i[DeviceChoice], host_copy: %i[HostCopy], mapping: %i[Mapping],
    identifier: %i[Identifier UUID LUID], mistakes: %i[Mistakes], new_buffer: %i[NewBuffer], options: %i[Options],
    pixels: %i[Pixels], raw_memory: %i[RawMemory], svm: %i[SVM],
    record: %i[Record ImageFormat ImageDesc BufferRegion], svm_pointer: %i[SharedView SVMPointer],
    vector: [:Vector, *scalars.product([nil, 1, 2, 3, 4, 8, 16]).map(&:join)], version: %i[Version NameVersion],
    view: %i[View MappedMemory PinnedMemory]
  }.each do |file, names|
    path = "#{__dir__}/opencl/#{file}.rb"
    names.each { |name| autoload name, path }
  end

  Table = Clverbs::Table.new("#{__dir__}/opencl/tables")

  private_constant :Decoding, :DeviceChoice, :HostCopy, :Mapping, :Mistakes, :NewBuffer, :Options, :Pixels, :RawMemory,
                   :SVM, :Table
end

require_relative "opencl/error"
require_relative "opencl/enum"
require_relative "opencl/bitfield"
require_relative "opencl/element_type"
require_relative "opencl/host_data"
require_relative "opencl/arguments"
require_relative "opencl/dispatcher"
require_relative "opencl/constants"
require_relative "opencl/property"
require_relative "opencl/handle"
require_relative "opencl/platform"
require_relative "opencl/device"
require_relative "opencl/context"
require_relative "opencl/context/programs"
require_relative "opencl/command_queue"
require_relative "opencl/mem"
require_relative "opencl/buffer"
require_relative "opencl/image"
require_relative "opencl/sampler"
require_relative "opencl/pipe"
require_relative "opencl/program"
require_relative "opencl/kernel"
require_relative "opencl/kernel_arg"
require_relative "opencl/event"
require_relative "opencl/deferred"
require_relative "opencl/functions"
require_relative "opencl/defaults"
