# frozen_string_literal: true

require_relative "table"

# OpenCL for Ruby. Inside this module `Float` and `Kernel` are OpenCL's, so Ruby's are written `::Float` and `::Kernel`.
module OpenCL
  # What many scripts never use is loaded on first use, to keep `require` quick.
  scalars = %w[Char UChar Short UShort Int UInt Long ULong Half Float Double]
  {
    build_log: %i[BuildLog], source_lines: %i[SourceLines],
    decoding: %i[Decoding], device_choice: %i[DeviceChoice], host_copy: %i[HostCopy], mapping: %i[Mapping],
    identifier: %i[Identifier UUID LUID], mistakes: %i[Mistakes], new_buffer: %i[NewBuffer], options: %i[Options],
    memory_view: %i[MemoryView], numo_data: %i[NumoData], pixels: %i[Pixels], raw_memory: %i[RawMemory], svm: %i[SVM],
    record: %i[Record ImageFormat ImageDesc BufferRegion], svm_pointer: %i[SharedView SVMPointer],
    vector: [:Vector, *scalars.product([nil, 1, 2, 3, 4, 8, 16]).map(&:join)], version: %i[Version NameVersion],
    view: %i[View MappedMemory PinnedMemory]
  }.each do |file, names|
    path = "#{__dir__}/opencl/#{file}.rb"
    names.each { |name| autoload name, path }
  end

  Table = Clverbs::Table.new("#{__dir__}/opencl/tables")

  private_constant :BuildLog, :Decoding, :DeviceChoice, :Foreign, :HostCopy, :Mapping, :MemoryView, :Mistakes,
                   :NewBuffer, :NumoData, :Options, :Pixels, :RawMemory, :SourceLines, :SVM, :Table
end

# Nearly all that loading makes is kept, so a collection meanwhile would be wasted.
paused = GC.disable
begin
  %w[error enum bitfield element_type host_data arguments dispatcher constants property handle platform device context
     context/programs command_queue mem buffer image sampler pipe program kernel kernel_arg event deferred functions
     defaults].each { |file| require_relative "opencl/#{file}" }
ensure
  GC.enable unless paused
end
