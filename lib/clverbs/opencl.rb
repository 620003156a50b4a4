# frozen_string_literal: true

require_relative "table"

# OpenCL for Ruby. Inside this module `Float` and `Kernel` are OpenCL's, so Ruby's are written `::Float` and `::Kernel`.
module OpenCL
  # What many scripts never use is loaded on first use, to keep `require` quick.
  scalars = %w[Char UChar Short UShort Int UInt Long ULong Half Float Double]
  {
    build_log: %i[BuildLog], decoding: %i[Decoding], device_choice: %i[DeviceChoice], host_copy: %i[HostCopy],
    identifier: %i[Identifier UUID LUID], mapping: %i[Mapping], memory_view: %i[MemoryView], new_buffer: %i[NewBuffer],
    measurement: %i[Measurement],
    numo_data: %i[NumoData], pixels: %i[Pixels], raw_memory: %i[RawMemory], source_lines: %i[SourceLines], svm: %i[SVM],
    record: %i[Record ImageFormat ImageDesc BufferRegion], svm_pointer: %i[SharedView SVMPointer],
    vector: [:Vector, *scalars.product([nil, 1, 2, 3, 4, 8, 16]).map(&:join)], version: %i[Version NameVersion],
    view: %i[View MappedMemory PinnedMemory]
  }.each do |file, names|
    path = "#{__dir__}/opencl/#{file}.rb"
    names.each { |name| autoload name, path }
  end

  Check = Clverbs::Check
  Table = Clverbs::Table.new("#{__dir__}/opencl/tables")

  private_constant :BuildLog, :Check, :DeviceChoice, :Foreign, :HostCopy, :Mapping, :MemoryView, :NewBuffer, :NumoData,
                   :Pixels, :RawMemory, :SourceLines, :SVM, :Table
end

%w[error enum bitfield options element_type host_data arguments dispatcher constants property handle platform device
   device/location device/partitions loader context context/programs context/images command_queue command_queue/buffers
   command_queue/images command_queue/native_kernels command_queue/rectangles command_queue/svm mem buffer image sampler
   pipe program kernel kernel_arg event extensions functions defaults].each { |file| require_relative "opencl/#{file}" }
