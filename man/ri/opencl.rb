# rubocop:disable all
# Written by `rake generate` from the comments in lib/, the signatures in sig/ and the tables. Do not edit.

raise LoadError, "#{__FILE__} is documentation for RDoc to read, and not code"

# OpenCL for Ruby. Inside this module `Float` and `Kernel` are OpenCL's, so Ruby's are written `::Float` and `::Kernel`.
#
# These names for types are used in signatures, whose notation is RBS:
#
#   type access = :read | :write | :read_write
#   type compiler_options = String | Array[String]
#   type context_properties = Array[_ToInt | Handle]
#   type device_list = Device | Array[device_list]
#   type element_like = element_name | String | ElementType | singleton(Vector)
#   type element_name = :char | :char2 | :char3 | :char4 | :char8 | :char16 | :uchar | :uchar2 | :uchar3 | :uchar4 | :uchar8 | :uchar16 | :short | :short2 | :short3 | :short4 | :short8 | :short16 | :ushort | :ushort2 | :ushort3 | :ushort4 | :ushort8 | :ushort16 | :int | :int2 | :int3 | :int4 | :int8 | :int16 | :uint | :uint2 | :uint3 | :uint4 | :uint8 | :uint16 | :long | :long2 | :long3 | :long4 | :long8 | :long16 | :ulong | :ulong2 | :ulong3 | :ulong4 | :ulong8 | :ulong16 | :half | :half2 | :half3 | :half4 | :half8 | :half16 | :float | :float2 | :float3 | :float4 | :float8 | :float16 | :double | :double2 | :double3 | :double4 | :double8 | :double16
#   type element_result = Integer | ::Float | Array[Integer] | Array[::Float]
#   type element_value = number | Array[number] | Vector
#   type extent = size | Array[size]
#   type flags = _ToInt | Array[_ToInt?]
#   type headers = Hash[String | Symbol, Program] | Array[[String | Symbol, Program]]
#   type host_data = String | Array[element_value] | View | _Binary | _IOBuffer | _NArray | _MemoryView | _ToPointer | Region | RawMemory
#   type kernel_argument = number | Mem | Sampler | CommandQueue | LocalMemory | _ToKernelArgument | String | Vector | Array[number] | _ToPointer | sized_argument | nil
#   type mem_list = Mem | Array[mem_list]
#   type member_like = Symbol | String | _ToInt
#   type native_argument = Buffer | host_data | Array[native_argument?]
#   type number = Integer | ::Float | Rational
#   type options = Hash[Symbol, untyped]
#   type pci_bus_info = { domain: Integer, bus: Integer, device: Integer, function: Integer }
#   type pixel_data = host_data | Array[number | pixel_data]
#   type program_list = Program | Array[program_list]
#   type queue_family = { name: String, count: Integer, properties: CommandQueue::Properties, capabilities: CommandQueue::CapabilitiesINTEL }
#   type size = Integer | ::Float | _ToInt
#   type sized_argument = [Mem | Sampler | CommandQueue | host_data | nil, size?]
#   type source = String | Array[source?]
#   type svm = SVMPointer | _ToPointer
#   type svm_list = svm | Array[svm_list]
#   type topology = { type: Integer, pcie: { type: Integer, bus: Integer, device: Integer, function: Integer } }
#   type triple = [Integer, Integer, Integer]
#   type wait_list = Event | Array[wait_list] | nil
module OpenCL
  # An NDArray of nested Arrays, a packed String, an NArray or a Numo::NArray. See `NDArray.from`.
  # :call-seq: array(NDArray::data data, ?type: NDArray::type_like?, ?shape: NDArray::new_shape?, ?context: Context?) -> NDArray
  def self.array() end
  # See `Context#buffer`.
  # :call-seq:
  #   buffer(host_data data, ?type: element_like?, ?flags: flags?) -> Buffer
  #   buffer(count: size, ?type: element_like?, ?flags: flags?) -> Buffer
  def self.buffer() end
  # See `Context#build`.
  # :call-seq: build(source source, ?options: compiler_options?, ?device_list: device_list?, ?user_data: untyped) ?{ (Program, untyped user_data) -> void } -> Program
  def self.build() end
  # Calls OpenCL::Program#build on its first argument.
  # :call-seq: build_program(Program, ?options: compiler_options?, ?device_list: device_list?, ?user_data: untyped) ?{ (Program, untyped user_data) -> void } -> Program
  def self.build_program() end
  # Calls OpenCL::Kernel#clone on its first argument.
  # :call-seq: clone_kernel(Kernel) -> Kernel
  def self.clone_kernel() end
  # Calls OpenCL::Program#compile on its first argument.
  # :call-seq: compile_program(Program, ?options: compiler_options?, ?device_list: device_list?, ?input_headers: headers?, ?user_data: untyped) ?{ (Program, untyped user_data) -> void } -> Program
  def self.compile_program() end
  # Finds the constants of the tables that are read on first use.
  # :call-seq: const_missing(Symbol name) -> untyped
  def self.const_missing() end
  # A context of `OpenCL.device`.
  # :call-seq: context -> Context
  def self.context() end
  # Calls OpenCL::Context#create_buffer on its first argument.
  # :call-seq: create_buffer(Context, size size, ?flags: flags?, ?host_ptr: host_data?, ?properties: Array[_ToInt]?, ?type: element_like?) -> Buffer
  def self.create_buffer() end
  # Calls OpenCL::Context#create_command_queue on its first argument.
  # :call-seq: create_command_queue(Context, Device device, ?properties: flags?, ?size: size?) -> CommandQueue
  def self.create_command_queue() end
  # A context of one or more devices. A block hears the driver's error reports, as
  # `|message, private_info, size, user_data|`.
  # :call-seq: create_context(device_list devices, ?properties: context_properties?, ?user_data: untyped) ?{ (String message, nil, Integer, untyped user_data) -> void } -> Context
  def self.create_context() end
  # A context of the devices of a `Device::Type`, on the platform among the `properties:` or the first that has any.
  # :call-seq: create_context_from_type(flags type, ?properties: context_properties?, ?user_data: untyped) ?{ (String message, nil, Integer, untyped user_data) -> void } -> Context
  def self.create_context_from_type() end
  # Calls OpenCL::Context#create_event_from_GLsync_KHR on its first argument.
  # :call-seq: create_event_from_GLsync_KHR(Context, top sync) -> bot
  def self.create_event_from_GLsync_KHR() end
  # Calls OpenCL::Context#create_event_from_glsync_khr on its first argument.
  # :call-seq: create_event_from_glsync_khr(Context, top sync) -> bot
  def self.create_event_from_glsync_khr() end
  # Calls OpenCL::Context#create_image on its first argument.
  # :call-seq: create_image(Context, ImageFormat format, ImageDesc desc, ?host_ptr: pixel_data?, ?flags: flags?, ?properties: Array[_ToInt]?) -> Image
  def self.create_image() end
  # Calls OpenCL::Context#create_image_1D on its first argument.
  # :call-seq: create_image_1D(Context, ImageFormat format, size width, ?host_ptr: pixel_data?, ?flags: flags?, ?properties: Array[_ToInt]?, ?row_pitch: size?, ?slice_pitch: size?) -> Image
  def self.create_image_1D() end
  # Calls OpenCL::Context#create_image_1d on its first argument.
  # :call-seq: create_image_1d(Context, ImageFormat format, size width, ?host_ptr: pixel_data?, ?flags: flags?, ?properties: Array[_ToInt]?, ?row_pitch: size?, ?slice_pitch: size?) -> Image
  def self.create_image_1d() end
  # Calls OpenCL::Context#create_image_2D on its first argument.
  # :call-seq: create_image_2D(Context, ImageFormat format, size width, size height, ?host_ptr: pixel_data?, ?flags: flags?, ?properties: Array[_ToInt]?, ?row_pitch: size?, ?slice_pitch: size?) -> Image
  def self.create_image_2D() end
  # Calls OpenCL::Context#create_image_2d on its first argument.
  # :call-seq: create_image_2d(Context, ImageFormat format, size width, size height, ?host_ptr: pixel_data?, ?flags: flags?, ?properties: Array[_ToInt]?, ?row_pitch: size?, ?slice_pitch: size?) -> Image
  def self.create_image_2d() end
  # Calls OpenCL::Context#create_image_3D on its first argument.
  # :call-seq: create_image_3D(Context, ImageFormat format, size width, size height, size depth, ?host_ptr: pixel_data?, ?flags: flags?, ?properties: Array[_ToInt]?, ?row_pitch: size?, ?slice_pitch: size?) -> Image
  def self.create_image_3D() end
  # Calls OpenCL::Context#create_image_3d on its first argument.
  # :call-seq: create_image_3d(Context, ImageFormat format, size width, size height, size depth, ?host_ptr: pixel_data?, ?flags: flags?, ?properties: Array[_ToInt]?, ?row_pitch: size?, ?slice_pitch: size?) -> Image
  def self.create_image_3d() end
  # Calls OpenCL::Program#create_kernel on its first argument.
  # :call-seq: create_kernel(Program, Symbol | String name) -> Kernel
  def self.create_kernel() end
  # Calls OpenCL::Program#kernels on its first argument.
  # :call-seq: create_kernels_in_program(Program) -> Array[Kernel]
  def self.create_kernels_in_program() end
  # Calls OpenCL::Context#create_pipe on its first argument.
  # :call-seq: create_pipe(Context, Integer packet_size, Integer max_packets, ?flags: flags?, ?properties: Array[_ToInt]?) -> Pipe
  def self.create_pipe() end
  # Calls OpenCL::Context#create_program_with_binary on its first argument.
  # :call-seq: create_program_with_binary(Context, device_list devices, String | Array[String] binaries) -> [ Program, Array[[ Device, Integer ]] ]
  def self.create_program_with_binary() end
  # Calls OpenCL::Context#create_program_with_built_in_kernels on its first argument.
  # :call-seq: create_program_with_built_in_kernels(Context, device_list devices, String | Symbol | Array[String | Symbol] kernel_names) -> Program
  def self.create_program_with_built_in_kernels() end
  # Calls OpenCL::Context#create_program_with_il on its first argument.
  # :call-seq: create_program_with_il(Context, String code) -> Program
  def self.create_program_with_il() end
  # Calls OpenCL::Context#create_program_with_source on its first argument.
  # :call-seq: create_program_with_source(Context, source strings) -> Program
  def self.create_program_with_source() end
  # Calls OpenCL::Context#create_sampler on its first argument.
  # :call-seq: create_sampler(Context, ?normalized_coords: bool | _ToInt | nil, ?addressing_mode: _ToInt?, ?filter_mode: _ToInt?, ?mip_filter_mode: _ToInt?, ?lod_min: number?, ?lod_max: number?) -> Sampler
  def self.create_sampler() end
  # Calls OpenCL::Buffer#create_sub_buffer on its first argument.
  # :call-seq: create_sub_buffer(Buffer, _ToInt type, BufferRegion region, ?flags: flags?) -> Buffer
  def self.create_sub_buffer() end
  # Calls OpenCL::Device#create_sub_devices on its first argument.
  # :call-seq: create_sub_devices(Device, _ToInt | Array[_ToInt] properties) -> Array[Device]
  def self.create_sub_devices() end
  # Calls OpenCL::Device#create_sub_devices_ext on its first argument.
  # :call-seq: create_sub_devices_ext(Device, _ToInt | Array[_ToInt] properties) -> Array[Device]
  def self.create_sub_devices_ext() end
  # Calls OpenCL::Context#create_user_event on its first argument.
  # :call-seq: create_user_event(Context) -> Event
  def self.create_user_event() end
  # The device that CLVERBS_DEVICE names, else the best GPU, else a CPU.
  # :call-seq: device -> Device
  def self.device() end
  # Every platform's devices; [] if there are none.
  # :call-seq: devices -> Array[Device]
  def self.devices() end
  # Calls OpenCL::CommandQueue#enqueue_NDrange_kernel on its first argument.
  # :call-seq: enqueue_NDrange_kernel(CommandQueue, Kernel kernel, extent global_work_size, ?local_work_size: extent?, ?global_work_offset: extent?, ?event_wait_list: wait_list) -> Event
  def self.enqueue_NDrange_kernel() end
  # Calls OpenCL::CommandQueue#enqueue_barrier on its first argument.
  # :call-seq: enqueue_barrier(CommandQueue, ?wait_list events) -> Event
  def self.enqueue_barrier() end
  # Calls OpenCL::CommandQueue#enqueue_copy_buffer on its first argument.
  # :call-seq: enqueue_copy_buffer(CommandQueue, Buffer source, Buffer target, ?src_offset: size?, ?dst_offset: size?, ?size: size?, ?event_wait_list: wait_list) -> Event
  def self.enqueue_copy_buffer() end
  # Calls OpenCL::CommandQueue#enqueue_copy_buffer_rect on its first argument.
  # :call-seq: enqueue_copy_buffer_rect(CommandQueue, Buffer source, Buffer target, extent region, ?src_origin: extent?, ?src_row_pitch: size?, ?src_slice_pitch: size?, ?dst_origin: extent?, ?dst_row_pitch: size?, ?dst_slice_pitch: size?, ?event_wait_list: wait_list) -> Event
  def self.enqueue_copy_buffer_rect() end
  # Calls OpenCL::CommandQueue#enqueue_copy_buffer_to_image on its first argument.
  # :call-seq: enqueue_copy_buffer_to_image(CommandQueue, Buffer buffer, Image image, ?src_offset: size?, ?dst_origin: extent?, ?region: extent?, ?event_wait_list: wait_list) -> Event
  def self.enqueue_copy_buffer_to_image() end
  # Calls OpenCL::CommandQueue#enqueue_copy_image on its first argument.
  # :call-seq: enqueue_copy_image(CommandQueue, Image source, Image target, ?src_origin: extent?, ?dst_origin: extent?, ?region: extent?, ?event_wait_list: wait_list) -> Event
  def self.enqueue_copy_image() end
  # Calls OpenCL::CommandQueue#enqueue_copy_image_to_buffer on its first argument.
  # :call-seq: enqueue_copy_image_to_buffer(CommandQueue, Image image, Buffer buffer, ?src_origin: extent?, ?dst_offset: size?, ?region: extent?, ?event_wait_list: wait_list) -> Event
  def self.enqueue_copy_image_to_buffer() end
  # Calls OpenCL::CommandQueue#enqueue_fill_buffer on its first argument.
  # :call-seq: enqueue_fill_buffer(CommandQueue, Buffer buffer, element_value | host_data pattern, ?offset: size?, ?size: size?, ?pattern_size: size?, ?event_wait_list: wait_list) -> Event
  def self.enqueue_fill_buffer() end
  # Calls OpenCL::CommandQueue#enqueue_fill_image on its first argument.
  # :call-seq: enqueue_fill_image(CommandQueue, Image image, element_value | host_data color, ?origin: extent?, ?region: extent?, ?event_wait_list: wait_list) -> Event
  def self.enqueue_fill_image() end
  # Calls OpenCL::CommandQueue#enqueue_map_buffer on its first argument.
  # :call-seq: enqueue_map_buffer(CommandQueue, Buffer buffer, flags map_flags, ?blocking: boolish, ?blocking_map: boolish, ?offset: size?, ?size: size?, ?event_wait_list: wait_list) -> [ Event, MappedMemory ]
  def self.enqueue_map_buffer() end
  # Calls OpenCL::CommandQueue#enqueue_map_image on its first argument.
  # :call-seq: enqueue_map_image(CommandQueue, Image image, flags map_flags, ?blocking: boolish, ?blocking_map: boolish, ?origin: extent?, ?region: extent?, ?event_wait_list: wait_list) -> [ Event, MappedMemory, Integer, Integer ]
  def self.enqueue_map_image() end
  # Calls OpenCL::CommandQueue#enqueue_marker on its first argument.
  # :call-seq: enqueue_marker(CommandQueue, ?wait_list events) -> Event
  def self.enqueue_marker() end
  # Calls OpenCL::CommandQueue#enqueue_migrate_mem_objects on its first argument.
  # :call-seq: enqueue_migrate_mem_objects(CommandQueue, mem_list objects, ?flags: flags?, ?event_wait_list: wait_list) -> Event
  def self.enqueue_migrate_mem_objects() end
  # Calls OpenCL::CommandQueue#enqueue_native_kernel on its first argument.
  # :call-seq: enqueue_native_kernel(CommandQueue, ?args: native_argument?, ?mem_list: Hash[Buffer, Integer]?, ?event_wait_list: wait_list) { (MappedMemory arguments, *MappedMemory buffers) -> void } -> Event
  def self.enqueue_native_kernel() end
  # Calls OpenCL::CommandQueue#enqueue_ndrange_kernel on its first argument.
  # :call-seq: enqueue_ndrange_kernel(CommandQueue, Kernel kernel, extent global_work_size, ?local_work_size: extent?, ?global_work_offset: extent?, ?event_wait_list: wait_list) -> Event
  def self.enqueue_ndrange_kernel() end
  # Calls OpenCL::CommandQueue#enqueue_read_buffer on its first argument.
  # :call-seq: enqueue_read_buffer(CommandQueue, Buffer buffer, host_data data, ?blocking: boolish, ?blocking_read: boolish, ?offset: size?, ?size: size?, ?event_wait_list: wait_list) -> Event
  def self.enqueue_read_buffer() end
  # Calls OpenCL::CommandQueue#enqueue_read_buffer_rect on its first argument.
  # :call-seq: enqueue_read_buffer_rect(CommandQueue, Buffer buffer, host_data data, extent region, ?blocking: boolish, ?blocking_read: boolish, ?buffer_origin: extent?, ?buffer_row_pitch: size?, ?buffer_slice_pitch: size?, ?host_origin: extent?, ?host_row_pitch: size?, ?host_slice_pitch: size?, ?src_origin: extent?, ?src_row_pitch: size?, ?src_slice_pitch: size?, ?dst_origin: extent?, ?dst_row_pitch: size?, ?dst_slice_pitch: size?, ?event_wait_list: wait_list) -> Event
  def self.enqueue_read_buffer_rect() end
  # Calls OpenCL::CommandQueue#enqueue_read_image on its first argument.
  # :call-seq: enqueue_read_image(CommandQueue, Image image, host_data data, ?blocking: boolish, ?blocking_read: boolish, ?origin: extent?, ?region: extent?, ?row_pitch: size?, ?slice_pitch: size?, ?event_wait_list: wait_list) -> Event
  def self.enqueue_read_image() end
  # Calls OpenCL::CommandQueue#enqueue_svm_free on its first argument.
  # :call-seq: enqueue_svm_free(CommandQueue, svm_list pointers, ?user_data: untyped, ?event_wait_list: wait_list) ?{ (CommandQueue, Integer count, Array[svm] pointers, untyped user_data) -> void } -> Event
  def self.enqueue_svm_free() end
  # Calls OpenCL::CommandQueue#enqueue_svm_map on its first argument.
  # :call-seq: enqueue_svm_map(CommandQueue, svm pointer, flags map_flags, ?blocking: boolish, ?blocking_map: boolish, ?size: size?, ?event_wait_list: wait_list) -> Event
  def self.enqueue_svm_map() end
  # Calls OpenCL::CommandQueue#enqueue_svm_mem_fill on its first argument.
  # :call-seq: enqueue_svm_mem_fill(CommandQueue, svm pointer, host_data pattern, ?size: size?, ?pattern_size: size?, ?event_wait_list: wait_list) -> Event
  def self.enqueue_svm_mem_fill() end
  # Calls OpenCL::CommandQueue#enqueue_svm_memcpy on its first argument.
  # :call-seq: enqueue_svm_memcpy(CommandQueue, host_data target, host_data source, ?blocking: boolish, ?blocking_copy: boolish, ?size: size?, ?event_wait_list: wait_list) -> Event
  def self.enqueue_svm_memcpy() end
  # Calls OpenCL::CommandQueue#enqueue_svm_memfill on its first argument.
  # :call-seq: enqueue_svm_memfill(CommandQueue, svm pointer, host_data pattern, ?size: size?, ?pattern_size: size?, ?event_wait_list: wait_list) -> Event
  def self.enqueue_svm_memfill() end
  # Calls OpenCL::CommandQueue#enqueue_svm_migrate_mem on its first argument.
  # :call-seq: enqueue_svm_migrate_mem(CommandQueue, svm_list pointers, ?sizes: size | Array[size?] | nil, ?flags: flags?, ?event_wait_list: wait_list) -> Event
  def self.enqueue_svm_migrate_mem() end
  # Calls OpenCL::CommandQueue#enqueue_svm_unmap on its first argument.
  # :call-seq: enqueue_svm_unmap(CommandQueue, svm pointer, ?event_wait_list: wait_list) -> Event
  def self.enqueue_svm_unmap() end
  # Calls OpenCL::CommandQueue#enqueue_task on its first argument.
  # :call-seq: enqueue_task(CommandQueue, Kernel kernel, ?event_wait_list: wait_list) -> Event
  def self.enqueue_task() end
  # Calls OpenCL::CommandQueue#enqueue_unmap_mem_object on its first argument.
  # :call-seq: enqueue_unmap_mem_object(CommandQueue, Mem memory, MappedMemory | _ToPointer mapped, ?event_wait_list: wait_list) -> Event
  def self.enqueue_unmap_mem_object() end
  # Calls OpenCL::CommandQueue#enqueue_wait_for_events on its first argument.
  # :call-seq: enqueue_wait_for_events(CommandQueue, ?wait_list events) -> Event
  def self.enqueue_wait_for_events() end
  # Calls OpenCL::CommandQueue#enqueue_write_buffer on its first argument.
  # :call-seq: enqueue_write_buffer(CommandQueue, Buffer buffer, host_data data, ?blocking: boolish, ?blocking_write: boolish, ?offset: size?, ?size: size?, ?event_wait_list: wait_list) -> Event
  def self.enqueue_write_buffer() end
  # Calls OpenCL::CommandQueue#enqueue_write_buffer_rect on its first argument.
  # :call-seq: enqueue_write_buffer_rect(CommandQueue, Buffer buffer, host_data data, extent region, ?blocking: boolish, ?blocking_write: boolish, ?buffer_origin: extent?, ?buffer_row_pitch: size?, ?buffer_slice_pitch: size?, ?host_origin: extent?, ?host_row_pitch: size?, ?host_slice_pitch: size?, ?src_origin: extent?, ?src_row_pitch: size?, ?src_slice_pitch: size?, ?dst_origin: extent?, ?dst_row_pitch: size?, ?dst_slice_pitch: size?, ?event_wait_list: wait_list) -> Event
  def self.enqueue_write_buffer_rect() end
  # Calls OpenCL::CommandQueue#enqueue_write_image on its first argument.
  # :call-seq: enqueue_write_image(CommandQueue, Image image, pixel_data data, ?blocking: boolish, ?blocking_write: boolish, ?origin: extent?, ?region: extent?, ?input_row_pitch: size?, ?input_slice_pitch: size?, ?event_wait_list: wait_list) -> Event
  def self.enqueue_write_image() end
  # The devices that `wish` names as CLVERBS_DEVICE would, by their "PLATFORM:DEVICE". It is an error if none does.
  # :call-seq: find_devices(?String wish) -> Hash[String, Device]
  def self.find_devices() end
  # The FFI type of a name such as `:cl_float`, or of a class such as `OpenCL::Event`.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: find_type(Symbol | FFI::Type | Class name) -> FFI::Type
  def self.find_type() end
  # Calls OpenCL::CommandQueue#finish on its first argument.
  # :call-seq: finish(CommandQueue) -> CommandQueue
  def self.finish() end
  # Calls OpenCL::CommandQueue#flush on its first argument.
  # :call-seq: flush(CommandQueue) -> CommandQueue
  def self.flush() end
  # Calls OpenCL::Device#get_device_and_host_timer on its first argument.
  # :call-seq: get_device_and_host_timer(Device) -> [ Integer, Integer ]
  def self.get_device_and_host_timer() end
  # Raises UnsupportedError, since OpenGL sharing is not supported.
  # :call-seq: get_gl_context_info_khr(top properties, top name) -> bot
  def self.get_gl_context_info_khr() end
  # Calls OpenCL::Device#get_host_timer on its first argument.
  # :call-seq: get_host_timer(Device) -> Integer
  def self.get_host_timer() end
  # The same as `platforms`.
  # Every platform; [] if there is none, or no loader.
  # :call-seq: get_platforms -> Array[Platform]
  def self.get_platforms() end
  # See `Context#image`.
  # :call-seq: image(?pixel_data? data, width: size, ?height: size?, ?depth: size?, ?order: member_like?, ?type: member_like?, ?flags: flags?) -> Image
  def self.image() end
  # Calls OpenCL::Context#link_program on its first argument.
  # :call-seq: link_program(Context, program_list input_programs, ?options: compiler_options?, ?device_list: device_list?, ?user_data: untyped) ?{ (Program, untyped user_data) -> void } -> Program
  def self.link_program() end
  # The ICD loader; nil if there is none, or it does not describe itself.
  # :call-seq: loader -> Loader?
  def self.loader() end
  # The argument for a `local` pointer: this many bytes for each work-group.
  # :call-seq: local(size bytes) -> LocalMemory
  def self.local() end
  # See `Context#pinned_memory`.
  # :call-seq: pinned_memory(size bytes) -> PinnedMemory
  def self.pinned_memory() end
  # Every platform; [] if there is none, or no loader.
  # :call-seq: platforms -> Array[Platform]
  def self.platforms() end
  # An in-order queue in `OpenCL.context`.
  # :call-seq: queue -> CommandQueue
  def self.queue() end
  # The value of CL_sBGRA, whose name cannot be a constant's.
  # :call-seq: sBGRA -> Integer
  def self.sBGRA() end
  # The value of CL_sRGB, whose name cannot be a constant's.
  # :call-seq: sRGB -> Integer
  def self.sRGB() end
  # The value of CL_sRGBA, whose name cannot be a constant's.
  # :call-seq: sRGBA -> Integer
  def self.sRGBA() end
  # The value of CL_sRGBx, whose name cannot be a constant's.
  # :call-seq: sRGBx -> Integer
  def self.sRGBx() end
  # Calls OpenCL::Context#set_destructor_callback on its first argument.
  # :call-seq: set_context_destructor_callback(Context, ?user_data: untyped) { (Integer address, untyped user_data) -> void } -> Context
  def self.set_context_destructor_callback() end
  # Calls OpenCL::Context#set_default_device_command_queue on its first argument.
  # :call-seq: set_default_device_command_queue(Context, Device device, CommandQueue queue) -> Context
  def self.set_default_device_command_queue() end
  # Calls OpenCL::Event#set_event_callback on its first argument.
  # :call-seq: set_event_callback(Event, ?_ToInt status, ?user_data: untyped) { (Event, Integer status, untyped user_data) -> void } -> Event
  def self.set_event_callback() end
  # Calls OpenCL::Kernel#set_arg on its first argument.
  # :call-seq:
  #   set_kernel_arg(Kernel, Integer index, kernel_argument value, ?nil) -> Kernel
  #   set_kernel_arg(Kernel, Integer index, kernel_argument | host_data value, size size) -> Kernel
  def self.set_kernel_arg() end
  # Calls OpenCL::Kernel#set_arg_svm_pointer on its first argument.
  # :call-seq: set_kernel_arg_svm_pointer(Kernel, Integer index, svm pointer) -> Kernel
  def self.set_kernel_arg_svm_pointer() end
  # Calls OpenCL::Mem#set_destructor_callback on its first argument.
  # :call-seq: set_mem_object_destructor_callback(Mem, ?user_data: untyped) { (Integer address, untyped user_data) -> void } -> Mem
  def self.set_mem_object_destructor_callback() end
  # Calls OpenCL::Program#set_release_callback on its first argument.
  # :call-seq: set_program_release_callback(Program, ?user_data: untyped) { (Integer address, untyped user_data) -> void } -> Program
  def self.set_program_release_callback() end
  # Calls OpenCL::Program#set_specialization_constant on its first argument.
  # :call-seq: set_program_specialization_constant(Program, Integer id, host_data value, ?Integer? size) -> Program
  def self.set_program_specialization_constant() end
  # Calls OpenCL::Event#set_user_event_status on its first argument.
  # :call-seq: set_user_event_status(Event, _ToInt status) -> Event
  def self.set_user_event_status() end
  # Calls OpenCL::Context#svm_alloc on its first argument.
  # :call-seq: svm_alloc(Context, size size, ?flags: flags?, ?alignment: size?) -> SVMPointer
  def self.svm_alloc() end
  # Calls OpenCL::Context#svm_free on its first argument.
  # :call-seq: svm_free(Context, svm pointer) -> nil
  def self.svm_free() end
  # Hints to every platform that can be told that its compiler's memory may be freed.
  # :call-seq: unload_compiler -> nil
  def self.unload_compiler() end
  # Calls OpenCL::Platform#unload_compiler on its first argument.
  # :call-seq: unload_platform_compiler(Platform) -> Platform
  def self.unload_platform_compiler() end
  # Waits for all the events, then raises if any has failed.
  # :call-seq: wait_for_events(wait_list events) -> nil
  def self.wait_for_events() end
end

# Its members are NONE, CLAMP_TO_EDGE, CLAMP, REPEAT, MIRRORED_REPEAT.
class OpenCL::AddressingMode < ::OpenCL::Enum; end

# A set of named flags.
class OpenCL::Bitfield
  # The members' names, by value.
  # :call-seq: codes -> Hash[Integer, String]
  def self.codes() end
  # Takes the value as an Integer.
  # :call-seq: new(?_ToInt value)
  def self.new() end
  # The flags that both have.
  # :call-seq: &(_ToInt other) -> self
  def &() end
  # :call-seq: ==(top other) -> bool
  def ==() end
  # The flags that only one has.
  # :call-seq: ^(_ToInt other) -> self
  def ^() end
  # Lets it stand on the right of an Integer's operators.
  # :call-seq: coerce(T other) -> [T, Integer]
  def coerce() end
  # :call-seq: eql?(top other) -> bool
  def eql?() end
  # The flags as an Integer.
  # :call-seq: flags -> Integer
  def flags() end
  # Replaces all the flags.
  # :call-seq: flags=(_ToInt value)
  def flags=() end
  # :call-seq: hash -> Integer
  def hash() end
  # Whether every bit of `flag` is set.
  # :call-seq: include?(_ToInt flag) -> bool
  def include?() end
  # :call-seq: inspect -> String
  def inspect() end
  # The names of the flags that are set. A member that is zero stands only for the empty set.
  # :call-seq: names -> Array[String]
  def names() end
  # The value that the specification gives it.
  # :call-seq: to_i -> Integer
  def to_i() end
  # The same as `to_i`.
  # The value that the specification gives it.
  # :call-seq: to_int -> Integer
  def to_int() end
  # :call-seq: to_s -> String
  def to_s() end
  # The flags that either has.
  # :call-seq: |(_ToInt other) -> self
  def |() end
end

# A run of bytes on the device, which may know the type of its elements. `to_a`, `read` and `write` block, and come
# after all work already enqueued on the buffer, on whichever queue.
class OpenCL::Buffer < ::OpenCL::Mem
  # The same memory, seen as elements of another type.
  # :call-seq: as(element_like type) -> Buffer
  def as() end
  # The number of elements; of bytes, if it is untyped.
  # :call-seq: count -> Integer
  def count() end
  # A buffer that shows a BufferRegion of this one. The only `type` is `BUFFER_CREATE_TYPE_REGION`.
  # :call-seq: create_sub_buffer(_ToInt type, BufferRegion region, ?flags: flags?) -> Buffer
  def create_sub_buffer() end
  # The ElementType, or nil for an untyped buffer.
  # :call-seq: element -> ElementType?
  def element() end
  # The `type:` that it was made with, such as `:float`.
  # :call-seq: element_type -> element_name?
  def element_type() end
  # Sets every element to `value`.
  # :call-seq: fill(element_value | host_data value) -> self
  def fill() end
  # Yields `size:` bytes from `offset:` as a view, for :read, :write or :read_write, and unmaps them afterwards.
  # :call-seq: map(?access access, ?offset: size?, ?size: size?) { (MappedMemory) -> T } -> T
  def map() end
  # `size:` bytes from `offset:`, as a new binary String or `into:` other host data.
  # :call-seq:
  #   read(?offset: size?, ?size: size?, ?into: nil) -> String
  #   read(into: T & host_data, ?offset: size?, ?size: size?) -> T
  def read() end
  # Every element as a number, or for a vector type as an Array. An untyped buffer gives its bytes.
  # :call-seq: to_a -> Array[element_result]
  def to_a() end
  # Waits for all work already enqueued on the buffer.
  # :call-seq: wait -> self
  def wait() end
  # Copies all of `data` to `offset:`.
  # :call-seq: write(host_data data, ?offset: size?) -> self
  def write() end
end

# The bytes of a buffer that a sub-buffer shows.
class OpenCL::BufferRegion < ::OpenCL::Record
  # Takes the fields in the specification's order.
  # :call-seq: new(?size? origin, ?size? size)
  def self.new() end
  # Where it starts, in bytes.
  # :call-seq: origin -> Integer
  def origin() end
  # Sets #origin.
  # :call-seq: origin=(size? value)
  def origin=() end
  # Its size in bytes.
  # :call-seq: sz -> Integer
  def sz() end
  # Sets #sz.
  # :call-seq: sz=(size? value)
  def sz=() end
  # :call-seq: to_s -> String
  def to_s() end
end

# Its members are IN_PROGRESS, ERROR, NONE, SUCCESS.
class OpenCL::BuildStatus < ::OpenCL::Enum; end

# Its members are R, A, RG, RA, RGB, RGBA, BGRA, ARGB, INTENSITY, LUMINANCE, Rx, RGx, RGBx, DEPTH, DEPTH_STENCIL,
# sRGB, sRGBx, sRGBA, sBGRA, ABGR.
class OpenCL::ChannelOrder < ::OpenCL::Enum
  # The value of CL_sBGRA, whose name cannot be a constant's.
  # :call-seq: sBGRA -> Integer
  def self.sBGRA() end
  # The value of CL_sRGB, whose name cannot be a constant's.
  # :call-seq: sRGB -> Integer
  def self.sRGB() end
  # The value of CL_sRGBA, whose name cannot be a constant's.
  # :call-seq: sRGBA -> Integer
  def self.sRGBA() end
  # The value of CL_sRGBx, whose name cannot be a constant's.
  # :call-seq: sRGBx -> Integer
  def self.sRGBx() end
end

# Its members are SNORM_INT8, SNORM_INT16, UNORM_INT8, UNORM_INT16, UNORM_SHORT_565, UNORM_SHORT_555,
# UNORM_INT_101010, SIGNED_INT8, SIGNED_INT16, SIGNED_INT32, UNSIGNED_INT8, UNSIGNED_INT16, UNSIGNED_INT32,
# HALF_FLOAT, FLOAT, UNORM_INT24, UNORM_INT_101010_2.
class OpenCL::ChannelType < ::OpenCL::Enum; end

class OpenCL::Char < ::OpenCL::Char1; end

class OpenCL::Char1 < ::OpenCL::Vector; end

class OpenCL::Char16 < ::OpenCL::Vector; end

class OpenCL::Char2 < ::OpenCL::Vector; end

class OpenCL::Char3 < ::OpenCL::Vector; end

class OpenCL::Char4 < ::OpenCL::Vector; end

class OpenCL::Char8 < ::OpenCL::Vector; end

# Its members are COMPLETE, RUNNING, SUBMITTED, QUEUED.
class OpenCL::CommandExecutionStatus < ::OpenCL::Enum; end

# Where commands for one device are enqueued. Each returns an Event, and waits for its `event_wait_list:`. Sizes
# and offsets are in bytes, and a transfer is non-blocking unless `blocking:` is set.
class OpenCL::CommandQueue
  include ::OpenCL::Handle
  # The type of a pointer that comes back as an object of the class.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: by_ref -> FFI::Type::Mapped
  def self.by_ref() end
  # Finds the constants of the tables that are read on first use.
  # :call-seq: const_missing(Symbol name) -> untyped
  def self.const_missing() end
  # The same as `by_ref`.
  # The type of a pointer that comes back as an object of the class.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: ptr -> FFI::Type::Mapped
  def self.ptr() end
  # The driver's handle, as an Integer.
  # :call-seq: address -> Integer
  def address() end
  # The property CL_QUEUE_CONTEXT.
  # :call-seq: context -> Context
  def context() end
  # The property CL_QUEUE_DEVICE.
  # :call-seq: device -> Device
  def device() end
  # The device's default queue of its own, or nil.
  # The property CL_QUEUE_DEVICE_DEFAULT. It needs OpenCL 2.1.
  # :call-seq: device_default -> CommandQueue?
  def device_default() end
  # The same as `enqueue_ndrange_kernel`.
  # :call-seq: enqueue_NDrange_kernel(Kernel kernel, extent global_work_size, ?local_work_size: extent?, ?global_work_offset: extent?, ?event_wait_list: wait_list) -> Event
  def enqueue_NDrange_kernel() end
  # A marker that later commands wait for, on an out-of-order queue too.
  # :call-seq: enqueue_barrier(?wait_list events) -> Event
  def enqueue_barrier() end
  # Copies `size:` bytes, by default as many as both buffers have after their offsets.
  # :call-seq: enqueue_copy_buffer(Buffer source, Buffer target, ?src_offset: size?, ?dst_offset: size?, ?size: size?, ?event_wait_list: wait_list) -> Event
  def enqueue_copy_buffer() end
  # Copies a rectangle between buffers. See #enqueue_read_buffer_rect.
  # :call-seq: enqueue_copy_buffer_rect(Buffer source, Buffer target, extent region, ?src_origin: extent?, ?src_row_pitch: size?, ?src_slice_pitch: size?, ?dst_origin: extent?, ?dst_row_pitch: size?, ?dst_slice_pitch: size?, ?event_wait_list: wait_list) -> Event
  def enqueue_copy_buffer_rect() end
  # Copies tightly packed pixels from `src_offset:` bytes into the buffer.
  # :call-seq: enqueue_copy_buffer_to_image(Buffer buffer, Image image, ?src_offset: size?, ?dst_origin: extent?, ?region: extent?, ?event_wait_list: wait_list) -> Event
  def enqueue_copy_buffer_to_image() end
  # Copies pixels between images of one format.
  # :call-seq: enqueue_copy_image(Image source, Image target, ?src_origin: extent?, ?dst_origin: extent?, ?region: extent?, ?event_wait_list: wait_list) -> Event
  def enqueue_copy_image() end
  # Copies pixels, tightly packed, to `dst_offset:` bytes into the buffer.
  # :call-seq: enqueue_copy_image_to_buffer(Image image, Buffer buffer, ?src_origin: extent?, ?dst_offset: size?, ?region: extent?, ?event_wait_list: wait_list) -> Event
  def enqueue_copy_image_to_buffer() end
  # Repeats a pattern: a typed value, packed data or, for a typed buffer, a plain number or Array.
  # :call-seq: enqueue_fill_buffer(Buffer buffer, element_value | host_data pattern, ?offset: size?, ?size: size?, ?pattern_size: size?, ?event_wait_list: wait_list) -> Event
  def enqueue_fill_buffer() end
  # Fills with a colour: a Float4, an Int4 or a UInt4, as the format needs, or four numbers, or packed data.
  # :call-seq: enqueue_fill_image(Image image, element_value | host_data color, ?origin: extent?, ?region: extent?, ?event_wait_list: wait_list) -> Event
  def enqueue_fill_image() end
  # Lets the host reach the buffer's bytes until they are unmapped. Returns the event and the mapped memory.
  # :call-seq: enqueue_map_buffer(Buffer buffer, flags map_flags, ?blocking: boolish, ?blocking_map: boolish, ?offset: size?, ?size: size?, ?event_wait_list: wait_list) -> [Event, MappedMemory]
  def enqueue_map_buffer() end
  # Lets the host reach pixels. Returns the event, the mapped memory, and its row and slice pitches.
  # :call-seq: enqueue_map_image(Image image, flags map_flags, ?blocking: boolish, ?blocking_map: boolish, ?origin: extent?, ?region: extent?, ?event_wait_list: wait_list) -> [Event, MappedMemory, Integer, Integer]
  def enqueue_map_image() end
  # An event that ends after `events`, or without any after all that was enqueued before.
  # :call-seq: enqueue_marker(?wait_list events) -> Event
  def enqueue_marker() end
  # Moves memory objects to the queue's device or, as the `flags:` say, to the host.
  # :call-seq: enqueue_migrate_mem_objects(mem_list objects, ?flags: flags?, ?event_wait_list: wait_list) -> Event
  def enqueue_migrate_mem_objects() end
  # Runs the block in its turn, on a Ruby thread. It gets a view of the `args:`, packed one after another, and then
  # a view of each buffer. A buffer is among the `args:`, or `mem_list:` maps it to the index of a placeholder
  # there; either way, its address takes that place.
  # :call-seq: enqueue_native_kernel(?args: native_argument?, ?mem_list: Hash[Buffer, Integer]?, ?event_wait_list: wait_list) { (MappedMemory arguments, *MappedMemory buffers) -> void } -> Event
  def enqueue_native_kernel() end
  # Launches a kernel with the arguments that were set on it. See also Kernel#call.
  # :call-seq: enqueue_ndrange_kernel(Kernel kernel, extent global_work_size, ?local_work_size: extent?, ?global_work_offset: extent?, ?event_wait_list: wait_list) -> Event
  def enqueue_ndrange_kernel() end
  # Copies `size:` bytes from `offset:`, by default all the rest, into host data.
  # :call-seq: enqueue_read_buffer(Buffer buffer, host_data data, ?blocking: boolish, ?blocking_read: boolish, ?offset: size?, ?size: size?, ?event_wait_list: wait_list) -> Event
  def enqueue_read_buffer() end
  # Copies a rectangle into host data. The region is its width in bytes, its rows and its slices.
  # :call-seq: enqueue_read_buffer_rect(Buffer buffer, host_data data, extent region, ?blocking: boolish, ?blocking_read: boolish, ?buffer_origin: extent?, ?buffer_row_pitch: size?, ?buffer_slice_pitch: size?, ?host_origin: extent?, ?host_row_pitch: size?, ?host_slice_pitch: size?, ?src_origin: extent?, ?src_row_pitch: size?, ?src_slice_pitch: size?, ?dst_origin: extent?, ?dst_row_pitch: size?, ?dst_slice_pitch: size?, ?event_wait_list: wait_list) -> Event
  def enqueue_read_buffer_rect() end
  # Copies pixels into host data, which the pitches describe.
  # :call-seq: enqueue_read_image(Image image, host_data data, ?blocking: boolish, ?blocking_read: boolish, ?origin: extent?, ?region: extent?, ?row_pitch: size?, ?slice_pitch: size?, ?event_wait_list: wait_list) -> Event
  def enqueue_read_image() end
  # Frees the memory after the commands before this one. With a block, leaves that to it, and calls it then as
  # `|queue, count, pointers, user_data|`.
  # :call-seq: enqueue_svm_free(svm_list pointers, ?user_data: untyped, ?event_wait_list: wait_list) ?{ (CommandQueue, Integer count, Array[svm] pointers, untyped user_data) -> void } -> Event
  def enqueue_svm_free() end
  # Lets the host reach `size:` bytes, or all, until they are unmapped.
  # :call-seq: enqueue_svm_map(svm pointer, flags map_flags, ?blocking: boolish, ?blocking_map: boolish, ?size: size?, ?event_wait_list: wait_list) -> Event
  def enqueue_svm_map() end
  # The same as `enqueue_svm_memfill`.
  # Repeats a typed value or packed data over `size:` bytes, or over all.
  # :call-seq: enqueue_svm_mem_fill(svm pointer, host_data pattern, ?size: size?, ?pattern_size: size?, ?event_wait_list: wait_list) -> Event
  def enqueue_svm_mem_fill() end
  # Copies `size:` bytes, by default as many as both sides have. Either may be SVM or other host data.
  # :call-seq: enqueue_svm_memcpy(host_data target, host_data source, ?blocking: boolish, ?blocking_copy: boolish, ?size: size?, ?event_wait_list: wait_list) -> Event
  def enqueue_svm_memcpy() end
  # Repeats a typed value or packed data over `size:` bytes, or over all.
  # :call-seq: enqueue_svm_memfill(svm pointer, host_data pattern, ?size: size?, ?pattern_size: size?, ?event_wait_list: wait_list) -> Event
  def enqueue_svm_memfill() end
  # Moves SVM to the queue's device, or as the `flags:` say. A size of zero among the `sizes:` stands for all.
  # :call-seq: enqueue_svm_migrate_mem(svm_list pointers, ?sizes: size | Array[size?] | nil, ?flags: flags?, ?event_wait_list: wait_list) -> Event
  def enqueue_svm_migrate_mem() end
  # Gives mapped memory back to the devices.
  # :call-seq: enqueue_svm_unmap(svm pointer, ?event_wait_list: wait_list) -> Event
  def enqueue_svm_unmap() end
  # Launches one work-item.
  # :call-seq: enqueue_task(Kernel kernel, ?event_wait_list: wait_list) -> Event
  def enqueue_task() end
  # Gives mapped memory back. From this call on, it raises when it is used.
  # :call-seq: enqueue_unmap_mem_object(Mem memory, MappedMemory | _ToPointer mapped, ?event_wait_list: wait_list) -> Event
  def enqueue_unmap_mem_object() end
  # The same as `enqueue_barrier`.
  # A marker that later commands wait for, on an out-of-order queue too.
  # :call-seq: enqueue_wait_for_events(?wait_list events) -> Event
  def enqueue_wait_for_events() end
  # Copies `size:` bytes of host data to `offset:`. By default that is enough to fill the rest of the buffer.
  # :call-seq: enqueue_write_buffer(Buffer buffer, host_data data, ?blocking: boolish, ?blocking_write: boolish, ?offset: size?, ?size: size?, ?event_wait_list: wait_list) -> Event
  def enqueue_write_buffer() end
  # Copies a rectangle from host data. See #enqueue_read_buffer_rect.
  # :call-seq: enqueue_write_buffer_rect(Buffer buffer, host_data data, extent region, ?blocking: boolish, ?blocking_write: boolish, ?buffer_origin: extent?, ?buffer_row_pitch: size?, ?buffer_slice_pitch: size?, ?host_origin: extent?, ?host_row_pitch: size?, ?host_slice_pitch: size?, ?src_origin: extent?, ?src_row_pitch: size?, ?src_slice_pitch: size?, ?dst_origin: extent?, ?dst_row_pitch: size?, ?dst_slice_pitch: size?, ?event_wait_list: wait_list) -> Event
  def enqueue_write_buffer_rect() end
  # Copies pixels from host data, or from an Array of channel values that may be nested.
  # :call-seq: enqueue_write_image(Image image, pixel_data data, ?blocking: boolish, ?blocking_write: boolish, ?origin: extent?, ?region: extent?, ?input_row_pitch: size?, ?input_slice_pitch: size?, ?event_wait_list: wait_list) -> Event
  def enqueue_write_image() end
  # Waits for all enqueued commands. It lets other threads run, and can be interrupted.
  # :call-seq: finish -> self
  def finish() end
  # Sends all enqueued commands to the device, and does not wait for them.
  # :call-seq: flush -> self
  def flush() end
  # The property CL_QUEUE_PRIORITY_KHR. It needs `cl_khr_priority_hints`.
  # :call-seq: priority_khr -> CommandQueue::PriorityKHR
  def priority_khr() end
  # The property CL_QUEUE_PROPERTIES.
  # :call-seq: properties -> CommandQueue::Properties
  def properties() end
  # The property CL_QUEUE_PROPERTIES_ARRAY. It needs OpenCL 3.0.
  # :call-seq: properties_array -> Array[Integer]
  def properties_array() end
  # The property CL_QUEUE_REFERENCE_COUNT.
  # :call-seq: reference_count -> Integer
  def reference_count() end
  # Lets go of the driver's object now, as the collector otherwise would. Any later use raises ReleasedError, but
  # commands that are in flight keep what they need.
  # :call-seq: release -> nil
  def release() end
  # Whether #release has been called.
  # :call-seq: released? -> bool
  def released?() end
  # The property CL_QUEUE_SIZE. It needs OpenCL 2.0.
  # :call-seq: size -> Integer
  def size() end
  # The property CL_QUEUE_THROTTLE_KHR. It needs `cl_khr_throttle_hints`.
  # :call-seq: throttle_khr -> CommandQueue::ThrottleKHR
  def throttle_khr() end
end

# Its members are CREATE_SINGLE_QUEUE_EVENTS_INTEL, CREATE_CROSS_QUEUE_EVENTS_INTEL,
# SINGLE_QUEUE_EVENT_WAIT_LIST_INTEL, CROSS_QUEUE_EVENT_WAIT_LIST_INTEL, TRANSFER_BUFFER_INTEL,
# TRANSFER_BUFFER_RECT_INTEL, MAP_BUFFER_INTEL, FILL_BUFFER_INTEL, TRANSFER_IMAGE_INTEL, MAP_IMAGE_INTEL,
# FILL_IMAGE_INTEL, TRANSFER_BUFFER_IMAGE_INTEL, TRANSFER_IMAGE_BUFFER_INTEL, MARKER_INTEL, BARRIER_INTEL,
# KERNEL_INTEL.
class OpenCL::CommandQueue::CapabilitiesINTEL < ::OpenCL::Bitfield; end

# Its members are HIGH_KHR, MED_KHR, LOW_KHR.
class OpenCL::CommandQueue::PriorityKHR < ::OpenCL::Enum; end

# Its members are OUT_OF_ORDER_EXEC_MODE_ENABLE, PROFILING_ENABLE, ON_DEVICE, ON_DEVICE_DEFAULT.
class OpenCL::CommandQueue::Properties < ::OpenCL::Bitfield; end

# Its members are HIGH_KHR, MED_KHR, LOW_KHR.
class OpenCL::CommandQueue::ThrottleKHR < ::OpenCL::Enum; end

# Its members are NDRANGE_KERNEL, TASK, NATIVE_KERNEL, READ_BUFFER, WRITE_BUFFER, COPY_BUFFER, READ_IMAGE,
# WRITE_IMAGE, COPY_IMAGE, COPY_IMAGE_TO_BUFFER, COPY_BUFFER_TO_IMAGE, MAP_BUFFER, MAP_IMAGE, UNMAP_MEM_OBJECT,
# MARKER, ACQUIRE_GL_OBJECTS, RELEASE_GL_OBJECTS, READ_BUFFER_RECT, WRITE_BUFFER_RECT, COPY_BUFFER_RECT, USER,
# BARRIER, MIGRATE_MEM_OBJECTS, FILL_BUFFER, FILL_IMAGE, SVM_FREE, SVM_MEMCPY, SVM_MEMFILL, SVM_MAP, SVM_UNMAP,
# SVM_MIGRATE_MEM, GL_FENCE_SYNC_OBJECT_KHR.
class OpenCL::CommandType < ::OpenCL::Enum; end

# Devices that share memory objects and programs.
class OpenCL::Context
  include ::OpenCL::Handle
  # The type of a pointer that comes back as an object of the class.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: by_ref -> FFI::Type::Mapped
  def self.by_ref() end
  # Finds the constants of the tables that are read on first use.
  # :call-seq: const_missing(Symbol name) -> untyped
  def self.const_missing() end
  # The same as `by_ref`.
  # The type of a pointer that comes back as an object of the class.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: ptr -> FFI::Type::Mapped
  def self.ptr() end
  # The driver's handle, as an Integer.
  # :call-seq: address -> Integer
  def address() end
  # A typed buffer that holds `data`, or else `count` zeros.
  # :call-seq:
  #   buffer(host_data data, ?type: element_like?, ?flags: flags?) -> Buffer
  #   buffer(count: size, ?type: element_like?, ?flags: flags?) -> Buffer
  def buffer() end
  # A built program. The options are those of `Program#build`.
  # :call-seq: build(source source, ?options: compiler_options?, ?device_list: device_list?, ?user_data: untyped) ?{ (Program, untyped user_data) -> void } -> Program
  def build() end
  # The context itself.
  # :call-seq: context -> self
  def context() end
  # A buffer of `size` bytes, whose contents are undefined unless it has a `host_ptr`.
  # :call-seq: create_buffer(size size, ?flags: flags?, ?host_ptr: host_data?, ?properties: Array[_ToInt]?, ?type: element_like?) -> Buffer
  def create_buffer() end
  # A new queue. The `properties:` are flags such as `CommandQueue::PROFILING_ENABLE`, and a queue on the device may
  # have a `size:`.
  # :call-seq: create_command_queue(Device device, ?properties: flags?, ?size: size?) -> CommandQueue
  def create_command_queue() end
  # Raises UnsupportedError, since OpenGL sharing is not supported.
  # :call-seq: create_event_from_GLsync_KHR(top sync) -> bot
  def create_event_from_GLsync_KHR() end
  # OpenGL sharing is not supported, so these raise.
  # :call-seq: create_event_from_glsync_khr(top sync) -> bot
  def create_event_from_glsync_khr() end
  # An image of any kind, whose contents are undefined unless it has a `host_ptr:`.
  # :call-seq: create_image(ImageFormat format, ImageDesc desc, ?host_ptr: pixel_data?, ?flags: flags?, ?properties: Array[_ToInt]?) -> Image
  def create_image() end
  # The same as `create_image_1d`.
  # An image of one row. See #create_image.
  # :call-seq: create_image_1D(ImageFormat format, size width, ?host_ptr: pixel_data?, ?flags: flags?, ?properties: Array[_ToInt]?, ?row_pitch: size?, ?slice_pitch: size?) -> Image
  def create_image_1D() end
  # An image of one row. See #create_image.
  # :call-seq: create_image_1d(ImageFormat format, size width, ?host_ptr: pixel_data?, ?flags: flags?, ?properties: Array[_ToInt]?, ?row_pitch: size?, ?slice_pitch: size?) -> Image
  def create_image_1d() end
  # The same as `create_image_2d`.
  # An image of rows. A `row_pitch:` describes the `host_ptr:`. See #create_image.
  # :call-seq: create_image_2D(ImageFormat format, size width, size height, ?host_ptr: pixel_data?, ?flags: flags?, ?properties: Array[_ToInt]?, ?row_pitch: size?, ?slice_pitch: size?) -> Image
  def create_image_2D() end
  # An image of rows. A `row_pitch:` describes the `host_ptr:`. See #create_image.
  # :call-seq: create_image_2d(ImageFormat format, size width, size height, ?host_ptr: pixel_data?, ?flags: flags?, ?properties: Array[_ToInt]?, ?row_pitch: size?, ?slice_pitch: size?) -> Image
  def create_image_2d() end
  # The same as `create_image_3d`.
  # An image of slices. The pitches describe the `host_ptr:`. See #create_image.
  # :call-seq: create_image_3D(ImageFormat format, size width, size height, size depth, ?host_ptr: pixel_data?, ?flags: flags?, ?properties: Array[_ToInt]?, ?row_pitch: size?, ?slice_pitch: size?) -> Image
  def create_image_3D() end
  # An image of slices. The pitches describe the `host_ptr:`. See #create_image.
  # :call-seq: create_image_3d(ImageFormat format, size width, size height, size depth, ?host_ptr: pixel_data?, ?flags: flags?, ?properties: Array[_ToInt]?, ?row_pitch: size?, ?slice_pitch: size?) -> Image
  def create_image_3d() end
  # A pipe that holds `max_packets` packets of `packet_size` bytes. It needs OpenCL 2.0.
  # :call-seq: create_pipe(Integer packet_size, Integer max_packets, ?flags: flags?, ?properties: Array[_ToInt]?) -> Pipe
  def create_pipe() end
  # Makes an unbuilt program of what Program#binaries gave. Returns it, and each device with its binary's status.
  # :call-seq: create_program_with_binary(device_list devices, String | Array[String] binaries) -> [Program, Array[[Device, Integer]]]
  def create_program_with_binary() end
  # A program of kernels that the devices have built in.
  # :call-seq: create_program_with_built_in_kernels(device_list devices, String | Symbol | Array[String | Symbol] kernel_names) -> Program
  def create_program_with_built_in_kernels() end
  # An unbuilt program of an intermediate language, such as SPIR-V.
  # :call-seq: create_program_with_il(String code) -> Program
  def create_program_with_il() end
  # An unbuilt program of one String of OpenCL C, or of several joined.
  # :call-seq: create_program_with_source(source strings) -> Program
  def create_program_with_source() end
  # By default it takes normalized coordinates, clamps them, and reads the nearest pixel.
  # :call-seq: create_sampler(?normalized_coords: bool | _ToInt | nil, ?addressing_mode: _ToInt?, ?filter_mode: _ToInt?, ?mip_filter_mode: _ToInt?, ?lod_min: number?, ?lod_max: number?) -> Sampler
  def create_sampler() end
  # An event for commands to wait for, which the script ends with Event#set_user_event_status.
  # :call-seq: create_user_event -> Event
  def create_user_event() end
  # The property CL_CONTEXT_DEVICES.
  # :call-seq: devices -> Array[Device]
  def devices() end
  # Raises UnsupportedError, since OpenGL sharing is not supported.
  # :call-seq: get_gl_info_khr(top name) -> bot
  def get_gl_info_khr() end
  # An image of `width:`, `height:` and `depth:`, whose format is `order:` (:rgba) and `type:` (:unorm_int8). It
  # holds `data`, or else zeros.
  # :call-seq: image(?pixel_data? data, width: size, ?height: size?, ?depth: size?, ?order: member_like?, ?type: member_like?, ?flags: flags?) -> Image
  def image() end
  # Links compiled programs into a new one. The options and the block are those of `Program#build`.
  # :call-seq: link_program(program_list input_programs, ?options: compiler_options?, ?device_list: device_list?, ?user_data: untyped) ?{ (Program, untyped user_data) -> void } -> Program
  def link_program() end
  # The property CL_CONTEXT_NUM_DEVICES.
  # :call-seq: num_devices -> Integer
  def num_devices() end
  # Zeroed host memory that this context's devices reach at full speed.
  # :call-seq: pinned_memory(size bytes) -> PinnedMemory
  def pinned_memory() end
  # The platform of its devices.
  # :call-seq: platform -> Platform
  def platform() end
  # The properties that it was made with, as in C: names and values by turns, and a zero after them.
  # The property CL_CONTEXT_PROPERTIES.
  # :call-seq: properties -> Array[Context::Properties | Platform | Integer]
  def properties() end
  # This object's own queue, on its first device.
  # :call-seq: queue -> CommandQueue
  def queue() end
  # The property CL_CONTEXT_REFERENCE_COUNT.
  # :call-seq: reference_count -> Integer
  def reference_count() end
  # Lets go of the driver's object now, as the collector otherwise would. Any later use raises ReleasedError, but
  # commands that are in flight keep what they need.
  # :call-seq: release -> nil
  def release() end
  # Whether #release has been called.
  # :call-seq: released? -> bool
  def released?() end
  # Makes a queue that lives on the device its default one. It needs OpenCL 2.1.
  # :call-seq: set_default_device_command_queue(Device device, CommandQueue queue) -> self
  def set_default_device_command_queue() end
  # See `Mem#set_destructor_callback`.
  # :call-seq: set_destructor_callback(?user_data: untyped) { (Integer address, untyped user_data) -> void } -> self
  def set_destructor_callback() end
  # The formats for a kind of image, such as `Mem::IMAGE2D`, with these memory `flags:`.
  # :call-seq: supported_image_formats(_ToInt image_type, ?flags: flags?) -> Array[ImageFormat]
  def supported_image_formats() end
  # Shared virtual memory, of undefined contents. The options are `flags:` and `alignment:`.
  # :call-seq: svm_alloc(size size, ?flags: flags?, ?alignment: size?) -> SVMPointer
  def svm_alloc() end
  # Frees the whole allocation, once the commands that use it have ended.
  # :call-seq: svm_free(svm pointer) -> nil
  def svm_free() end
end

# Its members are GL_CONTEXT_KHR, EGL_DISPLAY_KHR, GLX_DISPLAY_KHR, WGL_HDC_KHR, CGL_SHAREGROUP_KHR,
# CONTEXT_ADAPTER_D3D9_KHR, CONTEXT_ADAPTER_D3D9EX_KHR, CONTEXT_ADAPTER_DXVA_KHR, CONTEXT_D3D10_DEVICE_KHR,
# CONTEXT_D3D11_DEVICE_KHR, CONTEXT_D3D9_DEVICE_INTEL, CONTEXT_D3D9EX_DEVICE_INTEL, CONTEXT_DXVA_DEVICE_INTEL,
# CONTEXT_VA_API_DISPLAY_INTEL.
class OpenCL::Context::Interop < ::OpenCL::Enum; end

# Its members are PLATFORM, INTEROP_USER_SYNC, GL_CONTEXT_KHR, EGL_DISPLAY_KHR, GLX_DISPLAY_KHR, WGL_HDC_KHR,
# CGL_SHAREGROUP_KHR, MEMORY_INITIALIZE_KHR.
class OpenCL::Context::Properties < ::OpenCL::Enum; end

# A GPU, a CPU, an accelerator, or a part of one.
class OpenCL::Device
  include ::OpenCL::Handle
  # The type of a pointer that comes back as an object of the class.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: by_ref -> FFI::Type::Mapped
  def self.by_ref() end
  # Finds the constants of the tables that are read on first use.
  # :call-seq: const_missing(Symbol name) -> untyped
  def self.const_missing() end
  # The same as `by_ref`.
  # The type of a pointer that comes back as an object of the class.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: ptr -> FFI::Type::Mapped
  def self.ptr() end
  # The driver's handle, as an Integer.
  # :call-seq: address -> Integer
  def address() end
  # The property CL_DEVICE_ADDRESS_BITS.
  # :call-seq: address_bits -> Integer
  def address_bits() end
  # The property CL_DEVICE_AFFINITY_DOMAINS_EXT. It needs `cl_ext_device_fission`.
  # :call-seq: affinity_domains_ext -> Array[Device::AffinityDomainEXT]
  def affinity_domains_ext() end
  # The property CL_DEVICE_ATOMIC_FENCE_CAPABILITIES. It needs OpenCL 3.0.
  # :call-seq: atomic_fence_capabilities -> Device::AtomicCapabilities
  def atomic_fence_capabilities() end
  # The property CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES. It needs OpenCL 3.0.
  # :call-seq: atomic_memory_capabilities -> Device::AtomicCapabilities
  def atomic_memory_capabilities() end
  # The property CL_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT_NV. It needs `cl_nv_device_attribute_query`.
  # :call-seq: attribute_async_engine_count_nv -> Integer
  def attribute_async_engine_count_nv() end
  # The property CL_DEVICE_AVAILABLE, as 0 or 1.
  # :call-seq: available -> Integer
  def available() end
  # Whether CL_DEVICE_AVAILABLE is true.
  # :call-seq: available? -> bool
  def available?() end
  # The property CL_DEVICE_AVAILABLE_ASYNC_QUEUES_AMD. It needs `cl_amd_device_attribute_query`.
  # :call-seq: available_async_queues_amd -> Integer
  def available_async_queues_amd() end
  # The property CL_DEVICE_AVC_ME_SUPPORTS_PREEMPTION_INTEL, as 0 or 1. It needs `cl_intel_device_side_avc_motion_estimation`.
  # :call-seq: avc_me_supports_preemption_intel -> Integer
  def avc_me_supports_preemption_intel() end
  # Whether CL_DEVICE_AVC_ME_SUPPORTS_PREEMPTION_INTEL is true. It needs `cl_intel_device_side_avc_motion_estimation`.
  # :call-seq: avc_me_supports_preemption_intel? -> bool
  def avc_me_supports_preemption_intel?() end
  # The property CL_DEVICE_AVC_ME_SUPPORTS_TEXTURE_SAMPLER_USE_INTEL, as 0 or 1. It needs `cl_intel_device_side_avc_motion_estimation`.
  # :call-seq: avc_me_supports_texture_sampler_use_intel -> Integer
  def avc_me_supports_texture_sampler_use_intel() end
  # Whether CL_DEVICE_AVC_ME_SUPPORTS_TEXTURE_SAMPLER_USE_INTEL is true. It needs `cl_intel_device_side_avc_motion_estimation`.
  # :call-seq: avc_me_supports_texture_sampler_use_intel? -> bool
  def avc_me_supports_texture_sampler_use_intel?() end
  # The property CL_DEVICE_AVC_ME_VERSION_INTEL. It needs `cl_intel_device_side_avc_motion_estimation`.
  # :call-seq: avc_me_version_intel -> Integer
  def avc_me_version_intel() end
  # The property CL_DEVICE_BOARD_NAME_AMD. It needs `cl_amd_device_attribute_query`.
  # :call-seq: board_name_amd -> String
  def board_name_amd() end
  # The property CL_DEVICE_BUILT_IN_KERNELS. It needs OpenCL 1.2.
  # :call-seq: built_in_kernels -> Array[String]
  def built_in_kernels() end
  # The property CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION. It needs OpenCL 3.0.
  # :call-seq: built_in_kernels_with_version -> Array[NameVersion]
  def built_in_kernels_with_version() end
  # The property CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR. It needs `cl_khr_command_buffer`.
  # :call-seq: command_buffer_capabilities_khr -> Device::CommandBufferCapabilitiesKHR
  def command_buffer_capabilities_khr() end
  # The property CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR. It needs `cl_khr_command_buffer`.
  # :call-seq: command_buffer_required_queue_properties_khr -> CommandQueue::Properties
  def command_buffer_required_queue_properties_khr() end
  # The property CL_DEVICE_COMPILER_AVAILABLE, as 0 or 1.
  # :call-seq: compiler_available -> Integer
  def compiler_available() end
  # Whether CL_DEVICE_COMPILER_AVAILABLE is true.
  # :call-seq: compiler_available? -> bool
  def compiler_available?() end
  # The property CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV. It needs `cl_nv_device_attribute_query`.
  # :call-seq: compute_capability_major_nv -> Integer
  def compute_capability_major_nv() end
  # The property CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV. It needs `cl_nv_device_attribute_query`.
  # :call-seq: compute_capability_minor_nv -> Integer
  def compute_capability_minor_nv() end
  # The property CL_DEVICE_COMPUTE_UNITS_BITFIELD_ARM. It needs `cl_arm_core_id`.
  # :call-seq: compute_units_bitfield_arm -> Integer
  def compute_units_bitfield_arm() end
  # The property CL_DEVICE_CONTROLLED_TERMINATION_CAPABILITIES_ARM. It needs `cl_arm_controlled_kernel_termination`.
  # :call-seq: controlled_termination_capabilities_arm -> Device::ControlledTerminationARM
  def controlled_termination_capabilities_arm() end
  # The property CL_DEVICE_CORE_TEMPERATURE_ALTERA. It needs `cl_altera_device_temperature`.
  # :call-seq: core_temperature_altera -> Integer
  def core_temperature_altera() end
  # Whether its type includes CPU.
  # :call-seq: cpu? -> bool
  def cpu?() end
  # Divides the device. The properties are a `Partition` scheme and its numbers.
  # :call-seq: create_sub_devices(_ToInt | Array[_ToInt] properties) -> Array[Device]
  def create_sub_devices() end
  # The same as #create_sub_devices, with `PartitionEXT`. A device that has only the core's schemes is given those.
  # :call-seq: create_sub_devices_ext(_ToInt | Array[_ToInt] properties) -> Array[Device]
  def create_sub_devices_ext() end
  # The property CL_DEVICE_CROSS_DEVICE_SHARED_MEM_CAPABILITIES_INTEL. It needs `cl_intel_unified_shared_memory`.
  # :call-seq: cross_device_shared_mem_capabilities_intel -> Device::USMCapabilitiesINTEL
  def cross_device_shared_mem_capabilities_intel() end
  # The property CL_DEVICE_CXX_FOR_OPENCL_NUMERIC_VERSION_EXT. It needs `cl_ext_cxx_for_opencl`.
  # :call-seq: cxx_for_opencl_numeric_version_ext -> Version
  def cxx_for_opencl_numeric_version_ext() end
  # The property CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES. It needs OpenCL 3.0.
  # :call-seq: device_enqueue_capabilities -> Device::EnqueueCapabilities
  def device_enqueue_capabilities() end
  # The property CL_DEVICE_DEVICE_ENQUEUE_SUPPORT, as 0 or 1. It needs OpenCL 3.0.
  # :call-seq: device_enqueue_support -> Integer
  def device_enqueue_support() end
  # Whether CL_DEVICE_DEVICE_ENQUEUE_SUPPORT is true. It needs OpenCL 3.0.
  # :call-seq: device_enqueue_support? -> bool
  def device_enqueue_support?() end
  # The property CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL. It needs `cl_intel_unified_shared_memory`.
  # :call-seq: device_mem_capabilities_intel -> Device::USMCapabilitiesINTEL
  def device_mem_capabilities_intel() end
  # The property CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT. It needs `cl_ext_float_atomics`.
  # :call-seq: double_fp_atomic_capabilities_ext -> Device::FPAtomicCapabilitiesEXT
  def double_fp_atomic_capabilities_ext() end
  # The property CL_DEVICE_DOUBLE_FP_CONFIG.
  # :call-seq: double_fp_config -> Device::FPConfig
  def double_fp_config() end
  # The property CL_DRIVER_UUID_KHR. It needs `cl_khr_device_uuid`.
  # :call-seq: driver_uuid_khr -> UUID
  def driver_uuid_khr() end
  # The property CL_DRIVER_VERSION.
  # :call-seq: driver_version -> String
  def driver_version() end
  # The property CL_DEVICE_ENDIAN_LITTLE, as 0 or 1.
  # :call-seq: endian_little -> Integer
  def endian_little() end
  # Whether CL_DEVICE_ENDIAN_LITTLE is true.
  # :call-seq: endian_little? -> bool
  def endian_little?() end
  # The property CL_DEVICE_ERROR_CORRECTION_SUPPORT, as 0 or 1.
  # :call-seq: error_correction_support -> Integer
  def error_correction_support() end
  # Whether CL_DEVICE_ERROR_CORRECTION_SUPPORT is true.
  # :call-seq: error_correction_support? -> bool
  def error_correction_support?() end
  # The property CL_DEVICE_EXECUTION_CAPABILITIES.
  # :call-seq: execution_capabilities -> Device::ExecCapabilities
  def execution_capabilities() end
  # The property CL_DEVICE_EXT_MEM_PADDING_IN_BYTES_QCOM. It needs `cl_qcom_ext_host_ptr`.
  # :call-seq: ext_mem_padding_in_bytes_qcom -> Integer
  def ext_mem_padding_in_bytes_qcom() end
  # Whether it has the extension `name`, such as "cl_khr_fp64".
  # :call-seq: extension?(String name) -> bool
  def extension?() end
  # The property CL_DEVICE_EXTENSIONS.
  # :call-seq: extensions -> Array[String]
  def extensions() end
  # The property CL_DEVICE_EXTENSIONS_WITH_VERSION. It needs OpenCL 3.0.
  # :call-seq: extensions_with_version -> Array[NameVersion]
  def extensions_with_version() end
  # The property CL_DEVICE_EXTERNAL_MEMORY_IMPORT_ASSUME_LINEAR_IMAGES_HANDLE_TYPES_KHR. It needs `cl_khr_external_memory`.
  # :call-seq: external_memory_import_assume_linear_images_handle_types_khr -> Array[ExternalMemoryHandleTypeKHR]
  def external_memory_import_assume_linear_images_handle_types_khr() end
  # The property CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR. It needs `cl_khr_external_memory`.
  # :call-seq: external_memory_import_handle_types_khr -> Array[ExternalMemoryHandleTypeKHR]
  def external_memory_import_handle_types_khr() end
  # The property CL_DEVICE_FEATURE_CAPABILITIES_INTEL. It needs `cl_intel_device_attribute_query`.
  # :call-seq: feature_capabilities_intel -> Device::FeatureCapabilitiesINTEL
  def feature_capabilities_intel() end
  # The property CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, as 0 or 1. It needs OpenCL 3.0.
  # :call-seq: generic_address_space_support -> Integer
  def generic_address_space_support() end
  # Whether CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT is true. It needs OpenCL 3.0.
  # :call-seq: generic_address_space_support? -> bool
  def generic_address_space_support?() end
  # The device's clock and the host's at one moment, in nanoseconds. It needs OpenCL 2.1.
  # :call-seq: get_device_and_host_timer -> [Integer, Integer]
  def get_device_and_host_timer() end
  # The host's clock as the driver sees it, in nanoseconds. It needs OpenCL 2.1.
  # :call-seq: get_host_timer -> Integer
  def get_host_timer() end
  # The property CL_DEVICE_GFXIP_MAJOR_AMD. It needs `cl_amd_device_attribute_query`.
  # :call-seq: gfxip_major_amd -> Integer
  def gfxip_major_amd() end
  # The property CL_DEVICE_GFXIP_MINOR_AMD. It needs `cl_amd_device_attribute_query`.
  # :call-seq: gfxip_minor_amd -> Integer
  def gfxip_minor_amd() end
  # The property CL_DEVICE_GLOBAL_FREE_MEMORY_AMD. It needs `cl_amd_device_attribute_query`.
  # :call-seq: global_free_memory_amd -> Array[Integer]
  def global_free_memory_amd() end
  # The property CL_DEVICE_GLOBAL_MEM_CACHE_SIZE.
  # :call-seq: global_mem_cache_size -> Integer
  def global_mem_cache_size() end
  # The property CL_DEVICE_GLOBAL_MEM_CACHE_TYPE.
  # :call-seq: global_mem_cache_type -> Device::MemCacheType
  def global_mem_cache_type() end
  # The property CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE.
  # :call-seq: global_mem_cacheline_size -> Integer
  def global_mem_cacheline_size() end
  # The property CL_DEVICE_GLOBAL_MEM_CHANNEL_BANK_WIDTH_AMD. It needs `cl_amd_device_attribute_query`.
  # :call-seq: global_mem_channel_bank_width_amd -> Integer
  def global_mem_channel_bank_width_amd() end
  # The property CL_DEVICE_GLOBAL_MEM_CHANNEL_BANKS_AMD. It needs `cl_amd_device_attribute_query`.
  # :call-seq: global_mem_channel_banks_amd -> Integer
  def global_mem_channel_banks_amd() end
  # The property CL_DEVICE_GLOBAL_MEM_CHANNELS_AMD. It needs `cl_amd_device_attribute_query`.
  # :call-seq: global_mem_channels_amd -> Integer
  def global_mem_channels_amd() end
  # The property CL_DEVICE_GLOBAL_MEM_SIZE.
  # :call-seq: global_mem_size -> Integer
  def global_mem_size() end
  # The property CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE. It needs OpenCL 2.0.
  # :call-seq: global_variable_preferred_total_size -> Integer
  def global_variable_preferred_total_size() end
  # Whether its type includes GPU.
  # :call-seq: gpu? -> bool
  def gpu?() end
  # The property CL_DEVICE_GPU_OVERLAP_NV, as 0 or 1. It needs `cl_nv_device_attribute_query`.
  # :call-seq: gpu_overlap_nv -> Integer
  def gpu_overlap_nv() end
  # Whether CL_DEVICE_GPU_OVERLAP_NV is true. It needs `cl_nv_device_attribute_query`.
  # :call-seq: gpu_overlap_nv? -> bool
  def gpu_overlap_nv?() end
  # The property CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT. It needs `cl_ext_float_atomics`.
  # :call-seq: half_fp_atomic_capabilities_ext -> Device::FPAtomicCapabilitiesEXT
  def half_fp_atomic_capabilities_ext() end
  # The property CL_DEVICE_HALF_FP_CONFIG. It needs `cl_khr_fp16`.
  # :call-seq: half_fp_config -> Device::FPConfig
  def half_fp_config() end
  # The property CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL. It needs `cl_intel_unified_shared_memory`.
  # :call-seq: host_mem_capabilities_intel -> Device::USMCapabilitiesINTEL
  def host_mem_capabilities_intel() end
  # The property CL_DEVICE_HOST_UNIFIED_MEMORY, as 0 or 1. It needs OpenCL 1.1.
  # :call-seq: host_unified_memory -> Integer
  def host_unified_memory() end
  # Whether CL_DEVICE_HOST_UNIFIED_MEMORY is true. It needs OpenCL 1.1.
  # :call-seq: host_unified_memory? -> bool
  def host_unified_memory?() end
  # The property CL_DEVICE_ID_INTEL. It needs `cl_intel_device_attribute_query`.
  # :call-seq: id_intel -> Integer
  def id_intel() end
  # The property CL_DEVICE_IL_VERSION. It needs OpenCL 2.1.
  # :call-seq: il_version -> String
  def il_version() end
  # The version of its first intermediate language, or 0.0 if it has none.
  # :call-seq: il_version_number -> ::Float
  def il_version_number() end
  # The property CL_DEVICE_ILS_WITH_VERSION. It needs OpenCL 3.0.
  # :call-seq: ils_with_version -> Array[NameVersion]
  def ils_with_version() end
  # The property CL_DEVICE_IMAGE2D_MAX_HEIGHT.
  # :call-seq: image2d_max_height -> Integer
  def image2d_max_height() end
  # The property CL_DEVICE_IMAGE2D_MAX_WIDTH.
  # :call-seq: image2d_max_width -> Integer
  def image2d_max_width() end
  # The property CL_DEVICE_IMAGE3D_MAX_DEPTH.
  # :call-seq: image3d_max_depth -> Integer
  def image3d_max_depth() end
  # The property CL_DEVICE_IMAGE3D_MAX_HEIGHT.
  # :call-seq: image3d_max_height -> Integer
  def image3d_max_height() end
  # The property CL_DEVICE_IMAGE3D_MAX_WIDTH.
  # :call-seq: image3d_max_width -> Integer
  def image3d_max_width() end
  # The property CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT. It needs OpenCL 2.0.
  # :call-seq: image_base_address_alignment -> Integer
  def image_base_address_alignment() end
  # The property CL_DEVICE_IMAGE_MAX_ARRAY_SIZE. It needs OpenCL 1.2.
  # :call-seq: image_max_array_size -> Integer
  def image_max_array_size() end
  # The property CL_DEVICE_IMAGE_MAX_BUFFER_SIZE. It needs OpenCL 1.2.
  # :call-seq: image_max_buffer_size -> Integer
  def image_max_buffer_size() end
  # The property CL_DEVICE_IMAGE_PITCH_ALIGNMENT. It needs OpenCL 2.0.
  # :call-seq: image_pitch_alignment -> Integer
  def image_pitch_alignment() end
  # The property CL_DEVICE_IMAGE_SUPPORT, as 0 or 1.
  # :call-seq: image_support -> Integer
  def image_support() end
  # Whether CL_DEVICE_IMAGE_SUPPORT is true.
  # :call-seq: image_support? -> bool
  def image_support?() end
  # The property CL_DEVICE_INTEGRATED_MEMORY_NV, as 0 or 1. It needs `cl_nv_device_attribute_query`.
  # :call-seq: integrated_memory_nv -> Integer
  def integrated_memory_nv() end
  # Whether CL_DEVICE_INTEGRATED_MEMORY_NV is true. It needs `cl_nv_device_attribute_query`.
  # :call-seq: integrated_memory_nv? -> bool
  def integrated_memory_nv?() end
  # The property CL_DEVICE_IP_VERSION_INTEL. It needs `cl_intel_device_attribute_query`.
  # :call-seq: ip_version_intel -> Version
  def ip_version_intel() end
  # The property CL_DEVICE_JOB_SLOTS_ARM. It needs `cl_arm_job_slot_selection`.
  # :call-seq: job_slots_arm -> Integer
  def job_slots_arm() end
  # The property CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV, as 0 or 1. It needs `cl_nv_device_attribute_query`.
  # :call-seq: kernel_exec_timeout_nv -> Integer
  def kernel_exec_timeout_nv() end
  # Whether CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV is true. It needs `cl_nv_device_attribute_query`.
  # :call-seq: kernel_exec_timeout_nv? -> bool
  def kernel_exec_timeout_nv?() end
  # The property CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED. It needs OpenCL 3.0.
  # :call-seq: latest_conformance_version_passed -> String
  def latest_conformance_version_passed() end
  # The property CL_DEVICE_LINKER_AVAILABLE, as 0 or 1. It needs OpenCL 1.2.
  # :call-seq: linker_available -> Integer
  def linker_available() end
  # Whether CL_DEVICE_LINKER_AVAILABLE is true. It needs OpenCL 1.2.
  # :call-seq: linker_available? -> bool
  def linker_available?() end
  # The property CL_DEVICE_LOCAL_MEM_BANKS_AMD. It needs `cl_amd_device_attribute_query`.
  # :call-seq: local_mem_banks_amd -> Integer
  def local_mem_banks_amd() end
  # The property CL_DEVICE_LOCAL_MEM_SIZE.
  # :call-seq: local_mem_size -> Integer
  def local_mem_size() end
  # The property CL_DEVICE_LOCAL_MEM_SIZE_PER_COMPUTE_UNIT_AMD. It needs `cl_amd_device_attribute_query`.
  # :call-seq: local_mem_size_per_compute_unit_amd -> Integer
  def local_mem_size_per_compute_unit_amd() end
  # The property CL_DEVICE_LOCAL_MEM_TYPE.
  # :call-seq: local_mem_type -> Device::LocalMemType
  def local_mem_type() end
  # The property CL_DEVICE_LUID_KHR. It needs `cl_khr_device_uuid`.
  # :call-seq: luid_khr -> LUID
  def luid_khr() end
  # The property CL_DEVICE_LUID_VALID_KHR, as 0 or 1. It needs `cl_khr_device_uuid`.
  # :call-seq: luid_valid_khr -> Integer
  def luid_valid_khr() end
  # Whether CL_DEVICE_LUID_VALID_KHR is true. It needs `cl_khr_device_uuid`.
  # :call-seq: luid_valid_khr? -> bool
  def luid_valid_khr?() end
  # The property CL_DEVICE_MAX_ATOMIC_COUNTERS_EXT. It needs `cl_ext_atomic_counters_64`.
  # :call-seq: max_atomic_counters_ext -> Integer
  def max_atomic_counters_ext() end
  # The property CL_DEVICE_MAX_CLOCK_FREQUENCY.
  # :call-seq: max_clock_frequency -> Integer
  def max_clock_frequency() end
  # The property CL_DEVICE_MAX_COMPUTE_UNITS.
  # :call-seq: max_compute_units -> Integer
  def max_compute_units() end
  # The property CL_DEVICE_MAX_CONSTANT_ARGS.
  # :call-seq: max_constant_args -> Integer
  def max_constant_args() end
  # The property CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE.
  # :call-seq: max_constant_buffer_size -> Integer
  def max_constant_buffer_size() end
  # The property CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE. It needs OpenCL 2.0.
  # :call-seq: max_global_variable_size -> Integer
  def max_global_variable_size() end
  # The property CL_DEVICE_MAX_MEM_ALLOC_SIZE.
  # :call-seq: max_mem_alloc_size -> Integer
  def max_mem_alloc_size() end
  # The property CL_DEVICE_MAX_NAMED_BARRIER_COUNT_KHR. It needs `cl_khr_subgroup_named_barrier`.
  # :call-seq: max_named_barrier_count_khr -> Integer
  def max_named_barrier_count_khr() end
  # The property CL_DEVICE_MAX_NUM_SUB_GROUPS. It needs OpenCL 2.1.
  # :call-seq: max_num_sub_groups -> Array[Integer]
  def max_num_sub_groups() end
  # The property CL_DEVICE_MAX_ON_DEVICE_EVENTS. It needs OpenCL 2.0.
  # :call-seq: max_on_device_events -> Integer
  def max_on_device_events() end
  # The property CL_DEVICE_MAX_ON_DEVICE_QUEUES. It needs OpenCL 2.0.
  # :call-seq: max_on_device_queues -> Integer
  def max_on_device_queues() end
  # The property CL_DEVICE_MAX_PARAMETER_SIZE.
  # :call-seq: max_parameter_size -> Integer
  def max_parameter_size() end
  # The property CL_DEVICE_MAX_PIPE_ARGS. It needs OpenCL 2.0.
  # :call-seq: max_pipe_args -> Integer
  def max_pipe_args() end
  # The property CL_DEVICE_MAX_READ_IMAGE_ARGS.
  # :call-seq: max_read_image_args -> Integer
  def max_read_image_args() end
  # The property CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS. It needs OpenCL 2.0.
  # :call-seq: max_read_write_image_args -> Integer
  def max_read_write_image_args() end
  # The property CL_DEVICE_MAX_REAL_TIME_COMPUTE_QUEUES_AMD. It needs `cl_amd_device_attribute_query`.
  # :call-seq: max_real_time_compute_queues_amd -> Integer
  def max_real_time_compute_queues_amd() end
  # The property CL_DEVICE_MAX_REAL_TIME_COMPUTE_UNITS_AMD. It needs `cl_amd_device_attribute_query`.
  # :call-seq: max_real_time_compute_units_amd -> Integer
  def max_real_time_compute_units_amd() end
  # The property CL_DEVICE_MAX_SAMPLERS.
  # :call-seq: max_samplers -> Integer
  def max_samplers() end
  # The property CL_DEVICE_MAX_WARP_COUNT_ARM. It needs `cl_arm_scheduling_controls`.
  # :call-seq: max_warp_count_arm -> Integer
  def max_warp_count_arm() end
  # The property CL_DEVICE_MAX_WORK_GROUP_SIZE.
  # :call-seq: max_work_group_size -> Integer
  def max_work_group_size() end
  # The property CL_DEVICE_MAX_WORK_GROUP_SIZE_AMD. It needs `cl_amd_device_attribute_query`.
  # :call-seq: max_work_group_size_amd -> Integer
  def max_work_group_size_amd() end
  # The property CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS.
  # :call-seq: max_work_item_dimensions -> Integer
  def max_work_item_dimensions() end
  # The property CL_DEVICE_MAX_WORK_ITEM_SIZES.
  # :call-seq: max_work_item_sizes -> Array[Integer]
  def max_work_item_sizes() end
  # The property CL_DEVICE_MAX_WRITE_IMAGE_ARGS.
  # :call-seq: max_write_image_args -> Integer
  def max_write_image_args() end
  # The property CL_DEVICE_ME_VERSION_INTEL. It needs `cl_intel_advanced_motion_estimation`.
  # :call-seq: me_version_intel -> Integer
  def me_version_intel() end
  # The property CL_DEVICE_MEM_BASE_ADDR_ALIGN.
  # :call-seq: mem_base_addr_align -> Integer
  def mem_base_addr_align() end
  # The property CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE.
  # :call-seq: min_data_type_align_size -> Integer
  def min_data_type_align_size() end
  # The property CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR. It needs `cl_khr_command_buffer_mutable_dispatch`.
  # :call-seq: mutable_dispatch_capabilities_khr -> Device::MutableDispatchFieldsKHR
  def mutable_dispatch_capabilities_khr() end
  # The property CL_DEVICE_NAME.
  # :call-seq: name -> String
  def name() end
  # The property CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR. It needs OpenCL 1.1.
  # :call-seq: native_vector_width_char -> Integer
  def native_vector_width_char() end
  # The property CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE. It needs OpenCL 1.1.
  # :call-seq: native_vector_width_double -> Integer
  def native_vector_width_double() end
  # The property CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT. It needs OpenCL 1.1.
  # :call-seq: native_vector_width_float -> Integer
  def native_vector_width_float() end
  # The property CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF. It needs OpenCL 1.1.
  # :call-seq: native_vector_width_half -> Integer
  def native_vector_width_half() end
  # The property CL_DEVICE_NATIVE_VECTOR_WIDTH_INT. It needs OpenCL 1.1.
  # :call-seq: native_vector_width_int -> Integer
  def native_vector_width_int() end
  # The property CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG. It needs OpenCL 1.1.
  # :call-seq: native_vector_width_long -> Integer
  def native_vector_width_long() end
  # The property CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT. It needs OpenCL 1.1.
  # :call-seq: native_vector_width_short -> Integer
  def native_vector_width_short() end
  # The property CL_DEVICE_NODE_MASK_KHR. It needs `cl_khr_device_uuid`.
  # :call-seq: node_mask_khr -> Integer
  def node_mask_khr() end
  # The property CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, as 0 or 1. It needs OpenCL 3.0.
  # :call-seq: non_uniform_work_group_support -> Integer
  def non_uniform_work_group_support() end
  # Whether CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT is true. It needs OpenCL 3.0.
  # :call-seq: non_uniform_work_group_support? -> bool
  def non_uniform_work_group_support?() end
  # The property CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL. It needs `cl_intel_device_attribute_query`.
  # :call-seq: num_eus_per_sub_slice_intel -> Integer
  def num_eus_per_sub_slice_intel() end
  # The property CL_DEVICE_NUM_P2P_DEVICES_AMD. It needs `cl_amd_copy_buffer_p2p`.
  # :call-seq: num_p2p_devices_amd -> Integer
  def num_p2p_devices_amd() end
  # The property CL_DEVICE_NUM_SIMULTANEOUS_INTEROPS_INTEL. It needs `cl_intel_simultaneous_sharing`.
  # :call-seq: num_simultaneous_interops_intel -> Integer
  def num_simultaneous_interops_intel() end
  # The property CL_DEVICE_NUM_SLICES_INTEL. It needs `cl_intel_device_attribute_query`.
  # :call-seq: num_slices_intel -> Integer
  def num_slices_intel() end
  # The property CL_DEVICE_NUM_SUB_SLICES_PER_SLICE_INTEL. It needs `cl_intel_device_attribute_query`.
  # :call-seq: num_sub_slices_per_slice_intel -> Integer
  def num_sub_slices_per_slice_intel() end
  # The property CL_DEVICE_NUM_THREADS_PER_EU_INTEL. It needs `cl_intel_device_attribute_query`.
  # :call-seq: num_threads_per_eu_intel -> Integer
  def num_threads_per_eu_intel() end
  # The property CL_DEVICE_NUMERIC_VERSION. It needs OpenCL 3.0.
  # :call-seq: numeric_version -> Version
  def numeric_version() end
  # The property CL_DEVICE_OPENCL_C_ALL_VERSIONS. It needs OpenCL 3.0.
  # :call-seq: opencl_c_all_versions -> Array[NameVersion]
  def opencl_c_all_versions() end
  # The property CL_DEVICE_OPENCL_C_FEATURES. It needs OpenCL 3.0.
  # :call-seq: opencl_c_features -> Array[NameVersion]
  def opencl_c_features() end
  # The property CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR. It needs `cl_khr_extended_versioning`.
  # :call-seq: opencl_c_numeric_version_khr -> Version
  def opencl_c_numeric_version_khr() end
  # The property CL_DEVICE_OPENCL_C_VERSION. It needs OpenCL 1.1.
  # :call-seq: opencl_c_version -> String
  def opencl_c_version() end
  # The version of OpenCL C, such as 1.2.
  # :call-seq: opencl_c_version_number -> ::Float
  def opencl_c_version_number() end
  # The property CL_DEVICE_P2P_DEVICES_AMD. It needs `cl_amd_copy_buffer_p2p`.
  # :call-seq: p2p_devices_amd -> Array[Integer]
  def p2p_devices_amd() end
  # The property CL_DEVICE_PAGE_SIZE_QCOM. It needs `cl_qcom_ext_host_ptr`.
  # :call-seq: page_size_qcom -> Integer
  def page_size_qcom() end
  # The property CL_DEVICE_PARENT_DEVICE. It needs OpenCL 1.2.
  # :call-seq: parent_device -> Device?
  def parent_device() end
  # The property CL_DEVICE_PARENT_DEVICE_EXT. It needs `cl_ext_device_fission`.
  # :call-seq: parent_device_ext -> Device?
  def parent_device_ext() end
  # The property CL_DEVICE_PARTITION_AFFINITY_DOMAIN. It needs OpenCL 1.2.
  # :call-seq: partition_affinity_domain -> Device::AffinityDomain
  def partition_affinity_domain() end
  # A sub-device for each cache or NUMA node of an `AffinityDomain`.
  # :call-seq: partition_by_affinity_domain(?_ToInt domain) -> Array[Device]
  def partition_by_affinity_domain() end
  # The same as #partition_by_affinity_domain, with an `AffinityDomainEXT`.
  # :call-seq: partition_by_affinity_domain_ext(?_ToInt domain) -> Array[Device]
  def partition_by_affinity_domain_ext() end
  # A sub-device for each count of compute units.
  # :call-seq: partition_by_counts(*_ToInt | Array[_ToInt] counts) -> Array[Device]
  def partition_by_counts() end
  # The same as #partition_by_counts, through #create_sub_devices_ext.
  # :call-seq: partition_by_counts_ext(*_ToInt | Array[_ToInt] counts) -> Array[Device]
  def partition_by_counts_ext() end
  # The same as #partition_by_names_intel, through #create_sub_devices_ext.
  # :call-seq: partition_by_names_ext(*_ToInt | Array[_ToInt] names) -> Array[Device]
  def partition_by_names_ext() end
  # One sub-device, of the compute units with these numbers.
  # :call-seq: partition_by_names_intel(*_ToInt | Array[_ToInt] names) -> Array[Device]
  def partition_by_names_intel() end
  # As many sub-devices as fit, each of so many compute units.
  # :call-seq: partition_equally(?_ToInt units) -> Array[Device]
  def partition_equally() end
  # The same as #partition_equally, through #create_sub_devices_ext.
  # :call-seq: partition_equally_ext(?_ToInt units) -> Array[Device]
  def partition_equally_ext() end
  # The property CL_DEVICE_PARTITION_MAX_SUB_DEVICES. It needs OpenCL 1.2.
  # :call-seq: partition_max_sub_devices -> Integer
  def partition_max_sub_devices() end
  # The property CL_DEVICE_PARTITION_PROPERTIES. It needs OpenCL 1.2.
  # :call-seq: partition_properties -> Array[Device::Partition]
  def partition_properties() end
  # The property CL_DEVICE_PARTITION_STYLE_EXT. It needs `cl_ext_device_fission`.
  # :call-seq: partition_style_ext -> Array[Device::PartitionEXT | Integer]
  def partition_style_ext() end
  # The property CL_DEVICE_PARTITION_TYPE. It needs OpenCL 1.2.
  # :call-seq: partition_type -> Array[Device::Partition | Integer]
  def partition_type() end
  # The property CL_DEVICE_PARTITION_TYPES_EXT. It needs `cl_ext_device_fission`.
  # :call-seq: partition_types_ext -> Array[Device::PartitionEXT]
  def partition_types_ext() end
  # The property CL_DEVICE_PCI_BUS_ID_NV. It needs `cl_nv_device_attribute_query`.
  # :call-seq: pci_bus_id_nv -> Integer
  def pci_bus_id_nv() end
  # The property CL_DEVICE_PCI_BUS_INFO_KHR. It needs `cl_khr_pci_bus_info`.
  # :call-seq: pci_bus_info_khr -> pci_bus_info
  def pci_bus_info_khr() end
  # The property CL_DEVICE_PCI_DOMAIN_ID_NV. It needs `cl_nv_device_attribute_query`.
  # :call-seq: pci_domain_id_nv -> Integer
  def pci_domain_id_nv() end
  # The property CL_DEVICE_PCI_SLOT_ID_NV. It needs `cl_nv_device_attribute_query`.
  # :call-seq: pci_slot_id_nv -> Integer
  def pci_slot_id_nv() end
  # The property CL_DEVICE_PCIE_ID_AMD. It needs `cl_amd_device_attribute_query`.
  # :call-seq: pcie_id_amd -> Integer
  def pcie_id_amd() end
  # The property CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS. It needs OpenCL 2.0.
  # :call-seq: pipe_max_active_reservations -> Integer
  def pipe_max_active_reservations() end
  # The property CL_DEVICE_PIPE_MAX_PACKET_SIZE. It needs OpenCL 2.0.
  # :call-seq: pipe_max_packet_size -> Integer
  def pipe_max_packet_size() end
  # The property CL_DEVICE_PIPE_SUPPORT, as 0 or 1. It needs OpenCL 3.0.
  # :call-seq: pipe_support -> Integer
  def pipe_support() end
  # Whether CL_DEVICE_PIPE_SUPPORT is true. It needs OpenCL 3.0.
  # :call-seq: pipe_support? -> bool
  def pipe_support?() end
  # The property CL_DEVICE_PLANAR_YUV_MAX_HEIGHT_INTEL. It needs `cl_intel_planar_yuv`.
  # :call-seq: planar_yuv_max_height_intel -> Integer
  def planar_yuv_max_height_intel() end
  # The property CL_DEVICE_PLANAR_YUV_MAX_WIDTH_INTEL. It needs `cl_intel_planar_yuv`.
  # :call-seq: planar_yuv_max_width_intel -> Integer
  def planar_yuv_max_width_intel() end
  # The property CL_DEVICE_PLATFORM.
  # :call-seq: platform -> Platform
  def platform() end
  # The property CL_DEVICE_PREFERRED_CONSTANT_BUFFER_SIZE_AMD. It needs `cl_amd_device_attribute_query`.
  # :call-seq: preferred_constant_buffer_size_amd -> Integer
  def preferred_constant_buffer_size_amd() end
  # The property CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT. It needs OpenCL 2.0.
  # :call-seq: preferred_global_atomic_alignment -> Integer
  def preferred_global_atomic_alignment() end
  # The property CL_DEVICE_PREFERRED_INTEROP_USER_SYNC, as 0 or 1. It needs OpenCL 1.2.
  # :call-seq: preferred_interop_user_sync -> Integer
  def preferred_interop_user_sync() end
  # Whether CL_DEVICE_PREFERRED_INTEROP_USER_SYNC is true. It needs OpenCL 1.2.
  # :call-seq: preferred_interop_user_sync? -> bool
  def preferred_interop_user_sync?() end
  # The property CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT. It needs OpenCL 2.0.
  # :call-seq: preferred_local_atomic_alignment -> Integer
  def preferred_local_atomic_alignment() end
  # The property CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT. It needs OpenCL 2.0.
  # :call-seq: preferred_platform_atomic_alignment -> Integer
  def preferred_platform_atomic_alignment() end
  # The property CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR.
  # :call-seq: preferred_vector_width_char -> Integer
  def preferred_vector_width_char() end
  # The property CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE.
  # :call-seq: preferred_vector_width_double -> Integer
  def preferred_vector_width_double() end
  # The property CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT.
  # :call-seq: preferred_vector_width_float -> Integer
  def preferred_vector_width_float() end
  # The property CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF. It needs OpenCL 1.1.
  # :call-seq: preferred_vector_width_half -> Integer
  def preferred_vector_width_half() end
  # The property CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT.
  # :call-seq: preferred_vector_width_int -> Integer
  def preferred_vector_width_int() end
  # The property CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG.
  # :call-seq: preferred_vector_width_long -> Integer
  def preferred_vector_width_long() end
  # The property CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT.
  # :call-seq: preferred_vector_width_short -> Integer
  def preferred_vector_width_short() end
  # The property CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_AMD. It needs `cl_amd_device_attribute_query`.
  # :call-seq: preferred_work_group_size_amd -> Integer
  def preferred_work_group_size_amd() end
  # The property CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE. It needs OpenCL 3.0.
  # :call-seq: preferred_work_group_size_multiple -> Integer
  def preferred_work_group_size_multiple() end
  # The property CL_DEVICE_PRINTF_BUFFER_SIZE. It needs OpenCL 1.2.
  # :call-seq: printf_buffer_size -> Integer
  def printf_buffer_size() end
  # The property CL_DEVICE_PROFILE.
  # :call-seq: profile -> String
  def profile() end
  # The property CL_DEVICE_PROFILING_TIMER_OFFSET_AMD. It needs `cl_amd_device_attribute_query`.
  # :call-seq: profiling_timer_offset_amd -> Integer
  def profiling_timer_offset_amd() end
  # The property CL_DEVICE_PROFILING_TIMER_RESOLUTION.
  # :call-seq: profiling_timer_resolution -> Integer
  def profiling_timer_resolution() end
  # The property CL_DEVICE_QUEUE_FAMILY_PROPERTIES_INTEL. It needs `cl_intel_command_queue_families`.
  # :call-seq: queue_family_properties_intel -> Array[queue_family]
  def queue_family_properties_intel() end
  # The property CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE. It needs OpenCL 2.0.
  # :call-seq: queue_on_device_max_size -> Integer
  def queue_on_device_max_size() end
  # The property CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE. It needs OpenCL 2.0.
  # :call-seq: queue_on_device_preferred_size -> Integer
  def queue_on_device_preferred_size() end
  # The property CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES. It needs OpenCL 2.0.
  # :call-seq: queue_on_device_properties -> CommandQueue::Properties
  def queue_on_device_properties() end
  # The property CL_DEVICE_QUEUE_ON_HOST_PROPERTIES. It needs OpenCL 2.0.
  # :call-seq: queue_on_host_properties -> CommandQueue::Properties
  def queue_on_host_properties() end
  # The property CL_DEVICE_QUEUE_PROPERTIES.
  # :call-seq: queue_properties -> CommandQueue::Properties
  def queue_properties() end
  # The property CL_DEVICE_REFERENCE_COUNT. It needs OpenCL 1.2.
  # :call-seq: reference_count -> Integer
  def reference_count() end
  # The property CL_DEVICE_REFERENCE_COUNT_EXT. It needs `cl_ext_device_fission`.
  # :call-seq: reference_count_ext -> Integer
  def reference_count_ext() end
  # The property CL_DEVICE_REGISTERS_PER_BLOCK_NV. It needs `cl_nv_device_attribute_query`.
  # :call-seq: registers_per_block_nv -> Integer
  def registers_per_block_nv() end
  # Lets go of the driver's object now, as the collector otherwise would. Any later use raises ReleasedError, but
  # commands that are in flight keep what they need.
  # :call-seq: release -> nil
  def release() end
  # Whether #release has been called.
  # :call-seq: released? -> bool
  def released?() end
  # The property CL_DEVICE_SCHEDULING_CONTROLS_CAPABILITIES_ARM. It needs `cl_arm_scheduling_controls`.
  # :call-seq: scheduling_controls_capabilities_arm -> Device::SchedulingControlsARM
  def scheduling_controls_capabilities_arm() end
  # The property CL_DEVICE_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR. It needs `cl_khr_external_semaphore`.
  # :call-seq: semaphore_export_handle_types_khr -> Array[SemaphoreHandleTypeKHR]
  def semaphore_export_handle_types_khr() end
  # The property CL_DEVICE_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR. It needs `cl_khr_external_semaphore`.
  # :call-seq: semaphore_import_handle_types_khr -> Array[SemaphoreHandleTypeKHR]
  def semaphore_import_handle_types_khr() end
  # The property CL_DEVICE_SEMAPHORE_TYPES_KHR. It needs `cl_khr_semaphore`.
  # :call-seq: semaphore_types_khr -> Array[SemaphoreTypeKHR]
  def semaphore_types_khr() end
  # The property CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL. It needs `cl_intel_unified_shared_memory`.
  # :call-seq: shared_system_mem_capabilities_intel -> Device::USMCapabilitiesINTEL
  def shared_system_mem_capabilities_intel() end
  # The property CL_DEVICE_SIMD_INSTRUCTION_WIDTH_AMD. It needs `cl_amd_device_attribute_query`.
  # :call-seq: simd_instruction_width_amd -> Integer
  def simd_instruction_width_amd() end
  # The property CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD. It needs `cl_amd_device_attribute_query`.
  # :call-seq: simd_per_compute_unit_amd -> Integer
  def simd_per_compute_unit_amd() end
  # The property CL_DEVICE_SIMD_WIDTH_AMD. It needs `cl_amd_device_attribute_query`.
  # :call-seq: simd_width_amd -> Integer
  def simd_width_amd() end
  # The property CL_DEVICE_SIMULTANEOUS_INTEROPS_INTEL. It needs `cl_intel_simultaneous_sharing`.
  # :call-seq: simultaneous_interops_intel -> Array[Array[Context::Interop]]
  def simultaneous_interops_intel() end
  # The property CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL. It needs `cl_intel_unified_shared_memory`.
  # :call-seq: single_device_shared_mem_capabilities_intel -> Device::USMCapabilitiesINTEL
  def single_device_shared_mem_capabilities_intel() end
  # The property CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT. It needs `cl_ext_float_atomics`.
  # :call-seq: single_fp_atomic_capabilities_ext -> Device::FPAtomicCapabilitiesEXT
  def single_fp_atomic_capabilities_ext() end
  # The property CL_DEVICE_SINGLE_FP_CONFIG.
  # :call-seq: single_fp_config -> Device::FPConfig
  def single_fp_config() end
  # The property CL_DEVICE_SPIR_VERSIONS. It needs `cl_khr_spir`.
  # :call-seq: spir_versions -> Array[String]
  def spir_versions() end
  # The versions of SPIR that it takes, as numbers.
  # :call-seq: spir_versions_number -> Array[::Float]
  def spir_versions_number() end
  # The property CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS, as 0 or 1. It needs OpenCL 2.1.
  # :call-seq: sub_group_independent_forward_progress -> Integer
  def sub_group_independent_forward_progress() end
  # Whether CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS is true. It needs OpenCL 2.1.
  # :call-seq: sub_group_independent_forward_progress? -> bool
  def sub_group_independent_forward_progress?() end
  # The property CL_DEVICE_SUB_GROUP_SIZES_INTEL. It needs `cl_intel_required_subgroup_size`.
  # :call-seq: sub_group_sizes_intel -> Array[Integer]
  def sub_group_sizes_intel() end
  # #sub_group_independent_forward_progress, in an Array as opencl_ruby_ffi has it.
  # :call-seq: subgroup_independent_forward_progress -> [Integer]
  def subgroup_independent_forward_progress() end
  # The property CL_DEVICE_SUPPORTED_REGISTER_ALLOCATIONS_ARM. It needs `cl_arm_scheduling_controls`.
  # :call-seq: supported_register_allocations_arm -> Array[Integer]
  def supported_register_allocations_arm() end
  # The property CL_DEVICE_SVM_CAPABILITIES. It needs OpenCL 2.0.
  # :call-seq: svm_capabilities -> Array[Device::SVMCapabilities]
  def svm_capabilities() end
  # The property CL_DEVICE_SVM_CAPABILITIES_ARM. It needs `cl_arm_shared_virtual_memory`.
  # :call-seq: svm_capabilities_arm -> Device::SVMCapabilities
  def svm_capabilities_arm() end
  # The property CL_DEVICE_TERMINATE_CAPABILITY_KHR. It needs `cl_khr_terminate_context`.
  # :call-seq: terminate_capability_khr -> Device::TerminateCapabilityKHR
  def terminate_capability_khr() end
  # The property CL_DEVICE_TERMINATE_CAPABILITY_KHR_1X. It needs `cl_khr_terminate_context`.
  # :call-seq: terminate_capability_khr_1x -> Device::TerminateCapabilityKHR
  def terminate_capability_khr_1x() end
  # The property CL_DEVICE_THREAD_TRACE_SUPPORTED_AMD, as 0 or 1. It needs `cl_amd_device_attribute_query`.
  # :call-seq: thread_trace_supported_amd -> Integer
  def thread_trace_supported_amd() end
  # Whether CL_DEVICE_THREAD_TRACE_SUPPORTED_AMD is true. It needs `cl_amd_device_attribute_query`.
  # :call-seq: thread_trace_supported_amd? -> bool
  def thread_trace_supported_amd?() end
  # :call-seq: to_s -> String
  def to_s() end
  # The property CL_DEVICE_TOPOLOGY_AMD. It needs `cl_amd_device_attribute_query`.
  # :call-seq: topology_amd -> topology
  def topology_amd() end
  # The property CL_DEVICE_TYPE.
  # :call-seq: type -> Device::Type
  def type() end
  # The property CL_DEVICE_UUID_KHR. It needs `cl_khr_device_uuid`.
  # :call-seq: uuid_khr -> UUID
  def uuid_khr() end
  # The property CL_DEVICE_VENDOR.
  # :call-seq: vendor -> String
  def vendor() end
  # The property CL_DEVICE_VENDOR_ID.
  # :call-seq: vendor_id -> Integer
  def vendor_id() end
  # The property CL_DEVICE_VERSION.
  # :call-seq: version -> String
  def version() end
  # The OpenCL version, such as 3.0.
  # :call-seq: version_number -> ::Float
  def version_number() end
  # The property CL_DEVICE_WARP_SIZE_NV. It needs `cl_nv_device_attribute_query`.
  # :call-seq: warp_size_nv -> Integer
  def warp_size_nv() end
  # The property CL_DEVICE_WAVEFRONT_WIDTH_AMD. It needs `cl_amd_device_attribute_query`.
  # :call-seq: wavefront_width_amd -> Integer
  def wavefront_width_amd() end
  # The property CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT, as 0 or 1. It needs OpenCL 3.0.
  # :call-seq: work_group_collective_functions_support -> Integer
  def work_group_collective_functions_support() end
  # Whether CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT is true. It needs OpenCL 3.0.
  # :call-seq: work_group_collective_functions_support? -> bool
  def work_group_collective_functions_support?() end
end

# Its members are NUMA, L4_CACHE, L3_CACHE, L2_CACHE, L1_CACHE, NEXT_PARTITIONABLE.
class OpenCL::Device::AffinityDomain < ::OpenCL::Bitfield; end

# Its members are L1_CACHE_EXT, L2_CACHE_EXT, L3_CACHE_EXT, L4_CACHE_EXT, NUMA_EXT, NEXT_FISSIONABLE_EXT.
class OpenCL::Device::AffinityDomainEXT < ::OpenCL::Enum; end

# Its members are ORDER_RELAXED, ORDER_ACQ_REL, ORDER_SEQ_CST, SCOPE_WORK_ITEM, SCOPE_WORK_GROUP, SCOPE_DEVICE,
# SCOPE_ALL_DEVICES.
class OpenCL::Device::AtomicCapabilities < ::OpenCL::Bitfield; end

# Its members are KERNEL_PRINTF_KHR, DEVICE_SIDE_ENQUEUE_KHR, SIMULTANEOUS_USE_KHR, OUT_OF_ORDER_KHR.
class OpenCL::Device::CommandBufferCapabilitiesKHR < ::OpenCL::Bitfield; end

# Its members are SUCCESS_ARM, FAILURE_ARM, QUERY_ARM.
class OpenCL::Device::ControlledTerminationARM < ::OpenCL::Bitfield; end

# Its members are SUPPORTED, REPLACEABLE_DEFAULT.
class OpenCL::Device::EnqueueCapabilities < ::OpenCL::Bitfield; end

# Its members are KERNEL, NATIVE_KERNEL.
class OpenCL::Device::ExecCapabilities < ::OpenCL::Bitfield; end

# Its members are GLOBAL_FP_ATOMIC_LOAD_STORE_EXT, GLOBAL_FP_ATOMIC_ADD_EXT, GLOBAL_FP_ATOMIC_MIN_MAX_EXT,
# LOCAL_FP_ATOMIC_LOAD_STORE_EXT, LOCAL_FP_ATOMIC_ADD_EXT, LOCAL_FP_ATOMIC_MIN_MAX_EXT.
class OpenCL::Device::FPAtomicCapabilitiesEXT < ::OpenCL::Bitfield; end

# Its members are DENORM, INF_NAN, ROUND_TO_NEAREST, ROUND_TO_ZERO, ROUND_TO_INF, FMA, SOFT_FLOAT,
# CORRECTLY_ROUNDED_DIVIDE_SQRT.
class OpenCL::Device::FPConfig < ::OpenCL::Bitfield; end

# Its members are DP4A_INTEL, DPAS_INTEL.
class OpenCL::Device::FeatureCapabilitiesINTEL < ::OpenCL::Bitfield; end

# Its members are LOCAL, GLOBAL.
class OpenCL::Device::LocalMemType < ::OpenCL::Enum; end

# Its members are NONE, READ_ONLY_CACHE, READ_WRITE_CACHE.
class OpenCL::Device::MemCacheType < ::OpenCL::Enum; end

# Its members are GLOBAL_OFFSET_KHR, GLOBAL_SIZE_KHR, LOCAL_SIZE_KHR, ARGUMENTS_KHR, EXEC_INFO_KHR.
class OpenCL::Device::MutableDispatchFieldsKHR < ::OpenCL::Bitfield; end

# Its members are BY_NAMES_LIST_END_EXT, BY_COUNTS_LIST_END, EQUALLY, BY_COUNTS, BY_AFFINITY_DOMAIN, BY_NAMES_EXT.
class OpenCL::Device::Partition < ::OpenCL::Enum; end

# Its members are BY_NAMES_LIST_END_EXT, BY_COUNTS_LIST_END_EXT, EQUALLY_EXT, BY_COUNTS_EXT, BY_NAMES_EXT,
# BY_AFFINITY_DOMAIN_EXT.
class OpenCL::Device::PartitionEXT < ::OpenCL::Enum; end

# Its members are COARSE_GRAIN_BUFFER, FINE_GRAIN_BUFFER, FINE_GRAIN_SYSTEM, ATOMICS.
class OpenCL::Device::SVMCapabilities < ::OpenCL::Bitfield; end

# Its members are KERNEL_BATCHING_ARM, WORKGROUP_BATCH_SIZE_ARM, WORKGROUP_BATCH_SIZE_MODIFIER_ARM,
# DEFERRED_FLUSH_ARM, REGISTER_ALLOCATION_ARM, WARP_THROTTLING_ARM, COMPUTE_UNIT_BATCH_QUEUE_SIZE_ARM,
# COMPUTE_UNIT_LIMIT_ARM.
class OpenCL::Device::SchedulingControlsARM < ::OpenCL::Bitfield; end

# Its members are CONTEXT_KHR.
class OpenCL::Device::TerminateCapabilityKHR < ::OpenCL::Bitfield; end

# Its members are DEFAULT, CPU, GPU, ACCELERATOR, CUSTOM, ALL.
class OpenCL::Device::Type < ::OpenCL::Bitfield; end

# Its members are ACCESS_INTEL, ATOMIC_ACCESS_INTEL, CONCURRENT_ACCESS_INTEL, CONCURRENT_ATOMIC_ACCESS_INTEL.
class OpenCL::Device::USMCapabilitiesINTEL < ::OpenCL::Bitfield; end

class OpenCL::Double < ::OpenCL::Double1; end

class OpenCL::Double1 < ::OpenCL::Vector; end

class OpenCL::Double16 < ::OpenCL::Vector; end

class OpenCL::Double2 < ::OpenCL::Vector; end

class OpenCL::Double3 < ::OpenCL::Vector; end

class OpenCL::Double4 < ::OpenCL::Vector; end

class OpenCL::Double8 < ::OpenCL::Vector; end

# One of OpenCL C's scalar or vector types, such as `float` or `int4`.
class OpenCL::ElementType
  # The type that a Symbol or a String names, or that a class such as `OpenCL::Float4` has.
  # :call-seq: [](element_like type) -> ElementType
  def self.[]() end
  # Every scalar and vector type.
  # :call-seq: all -> Array[ElementType]
  def self.all() end
  # :call-seq: ==(top other) -> bool
  def ==() end
  # :call-seq: inspect -> String
  def inspect() end
  # The number of lanes, which is 1 for a scalar.
  # :call-seq: lanes -> Integer
  def lanes() end
  # Its name in OpenCL C, such as `:float4`.
  # :call-seq: name -> element_name
  def name() end
  # Packs an Array of elements. A vector is an Array or an `OpenCL::Vector`, or its numbers may lie flat.
  # :call-seq: pack(Array[element_value] values) -> String
  def pack() end
  # The bytes of one element, given as a number or an Array of lanes.
  # :call-seq: pack_one(number | Array[number] value) -> String
  def pack_one() end
  # The name of each lane's type, such as `:float`.
  # :call-seq: scalar -> element_name
  def scalar() end
  # Its size in bytes. Three lanes take the room of four.
  # :call-seq: size -> Integer
  def size() end
  # :call-seq: to_s -> String
  def to_s() end
  # The elements in packed bytes, each a number or an Array of lanes.
  # :call-seq: unpack(String bytes) -> Array[element_result]
  def unpack() end
  # The first element in packed bytes.
  # :call-seq: unpack_one(String bytes) -> element_value?
  def unpack_one() end
end

# A kernel that runs C statements once for each index `i`.
#
#   axpy = OpenCL::ElementwiseKernel.new("float a, const float *x, float *y", "y[i] += a * x[i]")
#   axpy.call(2.0, x, y)
class OpenCL::ElementwiseKernel
  # Builds the kernel from a C parameter list, in which pointers are global, and C statements.
  # :call-seq: new(String arguments, String operation, ?preamble: String, ?context: Context?)
  def self.new() end
  # Launches over `count` indices, or over the first array's or buffer's. Returns the Event.
  # :call-seq: call(*kernel_argument arguments, ?count: size?) -> Event
  def call() end
  # :call-seq: inspect -> String
  def inspect() end
end

# One of a set of named values.
class OpenCL::Enum
  # The members' names, by value.
  # :call-seq: codes -> Hash[Integer, String]
  def self.codes() end
  # Takes the value as an Integer.
  # :call-seq: new(?_ToInt value)
  def self.new() end
  # :call-seq: ==(top other) -> bool
  def ==() end
  # Lets it stand on the right of an Integer's operators.
  # :call-seq: coerce(T other) -> [T, Integer]
  def coerce() end
  # :call-seq: eql?(top other) -> bool
  def eql?() end
  # :call-seq: hash -> Integer
  def hash() end
  # :call-seq: inspect -> String
  def inspect() end
  # Whether it has the value `other`.
  # :call-seq: is?(top other) -> bool
  def is?() end
  # A vendor's own value has its number for a name.
  # :call-seq: name -> String
  def name() end
  # The value that the specification gives it.
  # :call-seq: to_i -> Integer
  def to_i() end
  # The same as `to_i`.
  # The value that the specification gives it.
  # :call-seq: to_int -> Integer
  def to_int() end
  # :call-seq: to_s -> String
  def to_s() end
  # Changes its value.
  # :call-seq: val=(_ToInt value)
  def val=() end
end

# An enum that has negative members.
class OpenCL::EnumInt < ::OpenCL::Enum; end

# The root of every error that OpenCL, or a check made for it, raises. Each code has a class of its own, such as
# `Error::INVALID_BUFFER_SIZE`, also known as `Error::InvalidBufferSize`.
class OpenCL::Error < ::StandardError
  # The specification's code, where the class stands for one.
  # :call-seq: code -> Integer?
  def self.code() end
  # The class that stands for a code, or nil.
  # :call-seq: error_class(Integer code) -> singleton(Error)?
  def self.error_class() end
  # The exception for `code`, whose message has the code's name, the `detail` and what to try.
  # :call-seq: for(Integer code, String detail, ?String? log) -> Error
  def self.for() end
  # The specification's name for a code, or for this class's.
  # :call-seq: name(?Integer? code) -> String?
  def self.name() end
  # A code may stand in place of the message.
  # :call-seq: new(?String | Integer | nil message, ?code: Integer?, ?log: String?)
  def self.new() end
  # The specification's code, or nil for an error that has none.
  # :call-seq: code -> Integer?
  def code() end
  # What the compiler said, after a failed build.
  # :call-seq: log -> String?
  def log() end
  # The name of the code, such as "INVALID_VALUE".
  # :call-seq: name -> String
  def name() end
end

# The error of code -11.
class OpenCL::Error::BUILD_PROGRAM_FAILURE < ::OpenCL::Error; end

# The error of code -3.
class OpenCL::Error::COMPILER_NOT_AVAILABLE < ::OpenCL::Error; end

# The error of code -15.
class OpenCL::Error::COMPILE_PROGRAM_FAILURE < ::OpenCL::Error; end

# The error of code -9999.
class OpenCL::Error::DEVICE_FAULT_NV < ::OpenCL::Error; end

# The error of code -2.
class OpenCL::Error::DEVICE_NOT_AVAILABLE < ::OpenCL::Error; end

# The error of code -1.
class OpenCL::Error::DEVICE_NOT_FOUND < ::OpenCL::Error; end

# The error of code -18.
class OpenCL::Error::DEVICE_PARTITION_FAILED < ::OpenCL::Error; end

# The error of code -1057.
class OpenCL::Error::DEVICE_PARTITION_FAILED_EXT < ::OpenCL::Error; end

# The error of code -14.
class OpenCL::Error::EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST < ::OpenCL::Error; end

# The error of code -9.
class OpenCL::Error::IMAGE_FORMAT_MISMATCH < ::OpenCL::Error; end

# The error of code -10.
class OpenCL::Error::IMAGE_FORMAT_NOT_SUPPORTED < ::OpenCL::Error; end

# The error of code -49.
class OpenCL::Error::INVALID_ARG_INDEX < ::OpenCL::Error; end

# The error of code -51.
class OpenCL::Error::INVALID_ARG_SIZE < ::OpenCL::Error; end

# The error of code -50.
class OpenCL::Error::INVALID_ARG_VALUE < ::OpenCL::Error; end

# The error of code -42.
class OpenCL::Error::INVALID_BINARY < ::OpenCL::Error; end

# The error of code -61.
class OpenCL::Error::INVALID_BUFFER_SIZE < ::OpenCL::Error; end

# The error of code -43.
class OpenCL::Error::INVALID_BUILD_OPTIONS < ::OpenCL::Error; end

# The error of code -36.
class OpenCL::Error::INVALID_COMMAND_QUEUE < ::OpenCL::Error; end

# The error of code -66.
class OpenCL::Error::INVALID_COMPILER_OPTIONS < ::OpenCL::Error; end

# The error of code -34.
class OpenCL::Error::INVALID_CONTEXT < ::OpenCL::Error; end

# The error of code -33.
class OpenCL::Error::INVALID_DEVICE < ::OpenCL::Error; end

# The error of code -68.
class OpenCL::Error::INVALID_DEVICE_PARTITION_COUNT < ::OpenCL::Error; end

# The error of code -70.
class OpenCL::Error::INVALID_DEVICE_QUEUE < ::OpenCL::Error; end

# The error of code -31.
class OpenCL::Error::INVALID_DEVICE_TYPE < ::OpenCL::Error; end

# The error of code -58.
class OpenCL::Error::INVALID_EVENT < ::OpenCL::Error; end

# The error of code -57.
class OpenCL::Error::INVALID_EVENT_WAIT_LIST < ::OpenCL::Error; end

# The error of code -56.
class OpenCL::Error::INVALID_GLOBAL_OFFSET < ::OpenCL::Error; end

# The error of code -63.
class OpenCL::Error::INVALID_GLOBAL_WORK_SIZE < ::OpenCL::Error; end

# The error of code -60.
class OpenCL::Error::INVALID_GL_OBJECT < ::OpenCL::Error; end

# The error of code -1000.
class OpenCL::Error::INVALID_GL_SHAREGROUP_REFERENCE_KHR < ::OpenCL::Error; end

# The error of code -37.
class OpenCL::Error::INVALID_HOST_PTR < ::OpenCL::Error; end

# The error of code -65.
class OpenCL::Error::INVALID_IMAGE_DESCRIPTOR < ::OpenCL::Error; end

# The error of code -39.
class OpenCL::Error::INVALID_IMAGE_FORMAT_DESCRIPTOR < ::OpenCL::Error; end

# The error of code -40.
class OpenCL::Error::INVALID_IMAGE_SIZE < ::OpenCL::Error; end

# The error of code -48.
class OpenCL::Error::INVALID_KERNEL < ::OpenCL::Error; end

# The error of code -52.
class OpenCL::Error::INVALID_KERNEL_ARGS < ::OpenCL::Error; end

# The error of code -47.
class OpenCL::Error::INVALID_KERNEL_DEFINITION < ::OpenCL::Error; end

# The error of code -46.
class OpenCL::Error::INVALID_KERNEL_NAME < ::OpenCL::Error; end

# The error of code -67.
class OpenCL::Error::INVALID_LINKER_OPTIONS < ::OpenCL::Error; end

# The error of code -38.
class OpenCL::Error::INVALID_MEM_OBJECT < ::OpenCL::Error; end

# The error of code -62.
class OpenCL::Error::INVALID_MIP_LEVEL < ::OpenCL::Error; end

# The error of code -59.
class OpenCL::Error::INVALID_OPERATION < ::OpenCL::Error; end

# The error of code -1058.
class OpenCL::Error::INVALID_PARTITION_COUNT_EXT < ::OpenCL::Error; end

# The error of code -1059.
class OpenCL::Error::INVALID_PARTITION_NAME_EXT < ::OpenCL::Error; end

# The error of code -69.
class OpenCL::Error::INVALID_PIPE_SIZE < ::OpenCL::Error; end

# The error of code -32.
class OpenCL::Error::INVALID_PLATFORM < ::OpenCL::Error; end

# The error of code -44.
class OpenCL::Error::INVALID_PROGRAM < ::OpenCL::Error; end

# The error of code -45.
class OpenCL::Error::INVALID_PROGRAM_EXECUTABLE < ::OpenCL::Error; end

# The error of code -64.
class OpenCL::Error::INVALID_PROPERTY < ::OpenCL::Error; end

# The error of code -35.
class OpenCL::Error::INVALID_QUEUE_PROPERTIES < ::OpenCL::Error; end

# The error of code -41.
class OpenCL::Error::INVALID_SAMPLER < ::OpenCL::Error; end

# The error of code -71.
class OpenCL::Error::INVALID_SPEC_ID < ::OpenCL::Error; end

# The error of code -30.
class OpenCL::Error::INVALID_VALUE < ::OpenCL::Error; end

# The error of code -53.
class OpenCL::Error::INVALID_WORK_DIMENSION < ::OpenCL::Error; end

# The error of code -54.
class OpenCL::Error::INVALID_WORK_GROUP_SIZE < ::OpenCL::Error; end

# The error of code -55.
class OpenCL::Error::INVALID_WORK_ITEM_SIZE < ::OpenCL::Error; end

# The error of code -19.
class OpenCL::Error::KERNEL_ARG_INFO_NOT_AVAILABLE < ::OpenCL::Error; end

# The error of code -16.
class OpenCL::Error::LINKER_NOT_AVAILABLE < ::OpenCL::Error; end

# The error of code -17.
class OpenCL::Error::LINK_PROGRAM_FAILURE < ::OpenCL::Error; end

# The error of code -12.
class OpenCL::Error::MAP_FAILURE < ::OpenCL::Error; end

# The error of code -72.
class OpenCL::Error::MAX_SIZE_RESTRICTION_EXCEEDED < ::OpenCL::Error; end

# The error of code -8.
class OpenCL::Error::MEM_COPY_OVERLAP < ::OpenCL::Error; end

# The error of code -4.
class OpenCL::Error::MEM_OBJECT_ALLOCATION_FAILURE < ::OpenCL::Error; end

# The error of code -13.
class OpenCL::Error::MISALIGNED_SUB_BUFFER_OFFSET < ::OpenCL::Error; end

# The error of code -6.
class OpenCL::Error::OUT_OF_HOST_MEMORY < ::OpenCL::Error; end

# The error of code -5.
class OpenCL::Error::OUT_OF_RESOURCES < ::OpenCL::Error; end

# The error of code -1001.
class OpenCL::Error::PLATFORM_NOT_FOUND_KHR < ::OpenCL::Error; end

# The error of code -7.
class OpenCL::Error::PROFILING_INFO_NOT_AVAILABLE < ::OpenCL::Error; end

# A command's progress, or a gate that the script opens itself. `wait` blocks until it has ended, and can be
# interrupted.
class OpenCL::Event
  include ::OpenCL::Handle
  # The type of a pointer that comes back as an object of the class.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: by_ref -> FFI::Type::Mapped
  def self.by_ref() end
  # The same as `by_ref`.
  # The type of a pointer that comes back as an object of the class.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: ptr -> FFI::Type::Mapped
  def self.ptr() end
  # No second object ever stands for the same command, though several may share a driver's event.
  # :call-seq: ==(top other) -> bool
  def ==() end
  # The driver's handle, as an Integer.
  # :call-seq: address -> Integer
  def address() end
  # The property CL_EVENT_COMMAND_EXECUTION_STATUS.
  # :call-seq: command_execution_status -> CommandExecutionStatus
  def command_execution_status() end
  # The property CL_EVENT_COMMAND_QUEUE.
  # :call-seq: command_queue -> CommandQueue?
  def command_queue() end
  # The property CL_EVENT_COMMAND_TYPE.
  # :call-seq: command_type -> CommandType
  def command_type() end
  # Whether the command has ended well. Like `wait`, it raises if what a read brought could not be stored.
  # :call-seq: complete? -> bool
  def complete?() end
  # The property CL_EVENT_CONTEXT.
  # :call-seq: context -> Context
  def context() end
  # The same as `==`.
  # No second object ever stands for the same command, though several may share a driver's event.
  # :call-seq: eql?(top other) -> bool
  def eql?() end
  # The property CL_PROFILING_COMMAND_COMPLETE. It needs OpenCL 2.0.
  # :call-seq: profiling_command_complete -> Integer
  def profiling_command_complete() end
  # The property CL_PROFILING_COMMAND_END.
  # :call-seq: profiling_command_end -> Integer
  def profiling_command_end() end
  # The property CL_PROFILING_COMMAND_QUEUED.
  # :call-seq: profiling_command_queued -> Integer
  def profiling_command_queued() end
  # The property CL_PROFILING_COMMAND_START.
  # :call-seq: profiling_command_start -> Integer
  def profiling_command_start() end
  # The property CL_PROFILING_COMMAND_SUBMIT.
  # :call-seq: profiling_command_submit -> Integer
  def profiling_command_submit() end
  # The property CL_EVENT_REFERENCE_COUNT.
  # :call-seq: reference_count -> Integer
  def reference_count() end
  # Lets go of the driver's object now, as the collector otherwise would. Any later use raises ReleasedError, but
  # commands that are in flight keep what they need.
  # :call-seq: release -> nil
  def release() end
  # Whether #release has been called.
  # :call-seq: released? -> bool
  def released?() end
  # The same as `set_event_callback`.
  # Calls the block once, on a Ruby thread, as `|event, status, user_data|`, when the command reaches `status` or
  # fails.
  # :call-seq: set_callback(?_ToInt status, ?user_data: untyped) { (Event, Integer status, untyped user_data) -> void } -> self
  def set_callback() end
  # Calls the block once, on a Ruby thread, as `|event, status, user_data|`, when the command reaches `status` or
  # fails.
  # :call-seq: set_event_callback(?_ToInt status, ?user_data: untyped) { (Event, Integer status, untyped user_data) -> void } -> self
  def set_event_callback() end
  # The same as `set_user_event_status`.
  # Ends a user event: with `COMPLETE`, or with a negative status, which cancels the commands that wait for it.
  # :call-seq: set_status(_ToInt status) -> self
  def set_status() end
  # Ends a user event: with `COMPLETE`, or with a negative status, which cancels the commands that wait for it.
  # :call-seq: set_user_event_status(_ToInt status) -> self
  def set_user_event_status() end
  # Waits for the command to end, and raises if it has failed. It lets other threads run, and can be interrupted.
  # :call-seq: wait -> self
  def wait() end
end

# Its members are OPAQUE_FD_KHR, OPAQUE_WIN32_KHR, OPAQUE_WIN32_KMT_KHR, D3D11_TEXTURE_KHR, D3D11_TEXTURE_KMT_KHR,
# D3D12_HEAP_KHR, D3D12_RESOURCE_KHR, DMA_BUF_KHR.
class OpenCL::ExternalMemoryHandleTypeKHR < ::OpenCL::Enum; end

# Its members are NEAREST, LINEAR.
class OpenCL::FilterMode < ::OpenCL::Enum; end

class OpenCL::Float < ::OpenCL::Float1; end

class OpenCL::Float1 < ::OpenCL::Vector; end

class OpenCL::Float16 < ::OpenCL::Vector; end

class OpenCL::Float2 < ::OpenCL::Vector; end

class OpenCL::Float3 < ::OpenCL::Vector; end

class OpenCL::Float4 < ::OpenCL::Vector; end

class OpenCL::Float8 < ::OpenCL::Vector; end

# OpenCL was used in a child that was forked after the parent's first use.
class OpenCL::ForkError < ::OpenCL::Error; end

# Its members are CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, DEVICES_FOR_GL_CONTEXT_KHR.
class OpenCL::GLContextInfo < ::OpenCL::Enum; end

# Its members are BUFFER, TEXTURE2D, TEXTURE3D, RENDERBUFFER, TEXTURE2D_ARRAY, TEXTURE1D, TEXTURE1D_ARRAY,
# TEXTURE_BUFFER.
class OpenCL::GLObjectType < ::OpenCL::Enum; end

class OpenCL::Half < ::OpenCL::Half1; end

class OpenCL::Half1 < ::OpenCL::Vector; end

class OpenCL::Half16 < ::OpenCL::Vector; end

class OpenCL::Half2 < ::OpenCL::Vector; end

class OpenCL::Half3 < ::OpenCL::Vector; end

class OpenCL::Half4 < ::OpenCL::Vector; end

class OpenCL::Half8 < ::OpenCL::Vector; end

# What all of a driver's objects have in common. The extension gives each `release`, `released?` and `address`.
module OpenCL::Handle
  # The address of a released object may have gone to another.
  # :call-seq: ==(top other) -> bool
  def ==() end
  # The same as `==`.
  # The address of a released object may have gone to another.
  # :call-seq: eql?(top other) -> bool
  def eql?() end
  # Whether the devices that it concerns all have the extension `name`.
  # :call-seq: extension?(String name) -> bool
  def extension?() end
  # :call-seq: hash -> Integer
  def hash() end
  # Every property that the object has, by the name of its accessor.
  # :call-seq: info -> Hash[Symbol, untyped]
  def info() end
  # :call-seq: inspect -> String
  def inspect() end
  # The platform that it belongs to.
  # :call-seq: platform -> Platform
  def platform() end
  # The same as `to_ptr`.
  # The driver's handle as an FFI pointer, which keeps the object alive.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: pointer -> FFI::Pointer
  def pointer() end
  # The driver's handle as an FFI pointer, which keeps the object alive.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: to_ptr -> FFI::Pointer
  def to_ptr() end
end

# Bytes that identify a device or a driver, written in the order that clinfo and nvidia-smi use.
class OpenCL::Identifier
  # Reads hexadecimal digits, with or without dashes.
  # :call-seq: from_string(String text) -> instance
  def self.from_string() end
  # Takes the packed bytes, which are by default zeros.
  # :call-seq: new(?String bytes)
  def self.new() end
  # :call-seq: ==(top other) -> bool
  def ==() end
  # Replaces its value by that of hexadecimal digits.
  # :call-seq: from_string(String text) -> self
  def from_string() end
  # :call-seq: inspect -> String
  def inspect() end
  # The packed bytes.
  # :call-seq: to_binary -> String
  def to_binary() end
  # :call-seq: to_s -> String
  def to_s() end
end

# Pixels on the device, in one to three dimensions or in layers. Origins and regions are in pixels; `extent` is the
# whole region. `to_a`, `read`, `write` and `map` block, and come after all work already enqueued on the image.
class OpenCL::Image < ::OpenCL::Mem
  # The property CL_IMAGE_ARRAY_SIZE. It needs OpenCL 1.2.
  # :call-seq: array_size -> Integer
  def array_size() end
  # The property CL_IMAGE_BUFFER. It needs OpenCL 1.2.
  # :call-seq: buffer -> Mem?
  def buffer() end
  # The property CL_IMAGE_DEPTH.
  # :call-seq: depth -> Integer
  def depth() end
  # Its kind, size and pitches.
  # :call-seq: desc -> ImageDesc
  def desc() end
  # The ElementType that each channel is stored as; a whole pixel's, where channels are packed into bits.
  # :call-seq: element -> ElementType
  def element() end
  # The property CL_IMAGE_ELEMENT_SIZE.
  # :call-seq: element_size -> Integer
  def element_size() end
  # The region that covers all of it, in pixels. Layers count as one more dimension.
  # :call-seq: extent -> [Integer, Integer, Integer]
  def extent() end
  # The property CL_IMAGE_FORMAT.
  # :call-seq: format -> ImageFormat
  def format() end
  # The property CL_IMAGE_HEIGHT.
  # :call-seq: height -> Integer
  def height() end
  # Yields the pixels of `region:` at `origin:` as a view, with the row and slice pitches. See `Buffer#map`.
  # :call-seq: map(?access access, ?origin: extent?, ?region: extent?) { (MappedMemory, Integer row_pitch, Integer slice_pitch) -> T } -> T
  def map() end
  # The property CL_IMAGE_NUM_MIP_LEVELS. It needs OpenCL 1.2.
  # :call-seq: num_mip_levels -> Integer
  def num_mip_levels() end
  # The property CL_IMAGE_NUM_SAMPLES. It needs OpenCL 1.2.
  # :call-seq: num_samples -> Integer
  def num_samples() end
  # The same as `element_size`.
  # :call-seq: pixel_size -> Integer
  def pixel_size() end
  # The pixels of `region:` at `origin:`, or all, as a binary String.
  # :call-seq: read(?origin: extent?, ?region: extent?) -> String
  def read() end
  # The property CL_IMAGE_ROW_PITCH.
  # :call-seq: row_pitch -> Integer
  def row_pitch() end
  # The property CL_IMAGE_SLICE_PITCH.
  # :call-seq: slice_pitch -> Integer
  def slice_pitch() end
  # Every channel of every pixel, as stored, in one flat Array.
  # :call-seq: to_a -> (Array[Integer] | Array[::Float])
  def to_a() end
  # The property CL_IMAGE_WIDTH.
  # :call-seq: width -> Integer
  def width() end
  # Stores host data, or an Array of channel values that may be nested, in `region:` at `origin:`, or in all.
  # :call-seq: write(pixel_data data, ?origin: extent?, ?region: extent?) -> self
  def write() end
end

# An image's kind and size, and the buffer that it shows, if any.
class OpenCL::ImageDesc < ::OpenCL::Record
  # Takes the fields in the specification's order.
  # :call-seq: new(?_ToInt? image_type, ?size? width, ?size? height, ?size? depth, ?size? array_size, ?size? row_pitch, ?size? slice_pitch, ?size? num_mip_levels, ?size? num_samples, ?Mem? buffer)
  def self.new() end
  # The memory object whose bytes the image shows, or nil.
  # :call-seq: buffer -> Mem?
  def buffer() end
  # Sets #buffer.
  # :call-seq: buffer=(Mem? value)
  def buffer=() end
  # The number of layers.
  # :call-seq: image_array_size -> Integer
  def image_array_size() end
  # Sets #image_array_size.
  # :call-seq: image_array_size=(size? value)
  def image_array_size=() end
  # The depth in pixels.
  # :call-seq: image_depth -> Integer
  def image_depth() end
  # Sets #image_depth.
  # :call-seq: image_depth=(size? value)
  def image_depth=() end
  # The height in pixels.
  # :call-seq: image_height -> Integer
  def image_height() end
  # Sets #image_height.
  # :call-seq: image_height=(size? value)
  def image_height=() end
  # The bytes from one row of the host's data to the next, or 0 if there is no gap.
  # :call-seq: image_row_pitch -> Integer
  def image_row_pitch() end
  # Sets #image_row_pitch.
  # :call-seq: image_row_pitch=(size? value)
  def image_row_pitch=() end
  # The bytes from one slice of the host's data to the next, or 0 if there is no gap.
  # :call-seq: image_slice_pitch -> Integer
  def image_slice_pitch() end
  # Sets #image_slice_pitch.
  # :call-seq: image_slice_pitch=(size? value)
  def image_slice_pitch=() end
  # The kind of image, such as `Mem::IMAGE2D`.
  # :call-seq: image_type -> Mem::Type
  def image_type() end
  # Sets #image_type.
  # :call-seq: image_type=(_ToInt value)
  def image_type=() end
  # The width in pixels.
  # :call-seq: image_width -> Integer
  def image_width() end
  # Sets #image_width.
  # :call-seq: image_width=(size? value)
  def image_width=() end
  # Must be 0, since mipmaps are not supported.
  # :call-seq: num_mip_levels -> Integer
  def num_mip_levels() end
  # Sets #num_mip_levels.
  # :call-seq: num_mip_levels=(size? value)
  def num_mip_levels=() end
  # Must be 0, since several samples are not supported.
  # :call-seq: num_samples -> Integer
  def num_samples() end
  # Sets #num_samples.
  # :call-seq: num_samples=(size? value)
  def num_samples=() end
end

# How an image's pixels are stored.
class OpenCL::ImageFormat < ::OpenCL::Record
  # Takes the fields in the specification's order.
  # :call-seq: new(?_ToInt? channel_order, ?_ToInt? channel_data_type)
  def self.new() end
  # How each channel is stored, such as UNORM_INT8.
  # :call-seq: channel_data_type -> ChannelType
  def channel_data_type() end
  # Sets how each channel is stored.
  # :call-seq: channel_data_type=(_ToInt value)
  def channel_data_type=() end
  # The channels and their order, such as RGBA.
  # :call-seq: channel_order -> ChannelOrder
  def channel_order() end
  # Sets the channels and their order.
  # :call-seq: channel_order=(_ToInt value)
  def channel_order=() end
  # :call-seq: inspect -> String
  def inspect() end
end

class OpenCL::Int < ::OpenCL::Int1; end

class OpenCL::Int1 < ::OpenCL::Vector; end

class OpenCL::Int16 < ::OpenCL::Vector; end

class OpenCL::Int2 < ::OpenCL::Vector; end

class OpenCL::Int3 < ::OpenCL::Vector; end

class OpenCL::Int4 < ::OpenCL::Vector; end

class OpenCL::Int8 < ::OpenCL::Vector; end

# One of a program's kernels. `call(queue, global_work_size, *arguments, options)` converts plain Ruby values by its
# signature and launches it; the options are `local_work_size:`, `global_work_offset:` and `event_wait_list:`.
class OpenCL::Kernel
  include ::OpenCL::Handle
  # The type of a pointer that comes back as an object of the class.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: by_ref -> FFI::Type::Mapped
  def self.by_ref() end
  # The same as `by_ref`.
  # The type of a pointer that comes back as an object of the class.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: ptr -> FFI::Type::Mapped
  def self.ptr() end
  # The driver's handle, as an Integer.
  # :call-seq: address -> Integer
  def address() end
  # Its parameters.
  # :call-seq: args -> Array[Kernel::Arg]
  def args() end
  # The property CL_KERNEL_ATTRIBUTES. It needs OpenCL 1.2.
  # :call-seq: attributes -> Array[String]
  def attributes() end
  # Converts plain Ruby values by the kernel's signature and launches it, in one step that threads may share.
  # :call-seq: call(CommandQueue queue, extent global_work_size, *kernel_argument arguments, ?local_work_size: extent?, ?global_work_offset: extent?, ?event_wait_list: wait_list) -> Event
  def call() end
  # A new kernel with the same arguments set.
  # :call-seq: clone -> Kernel
  def clone() end
  # The number of sub-groups that its source demands, or 0.
  # :call-seq: compile_num_sub_groups(?Device? device) -> Integer
  def compile_num_sub_groups() end
  # The property CL_KERNEL_COMPILE_WORK_GROUP_SIZE.
  # :call-seq: compile_work_group_size(?Device device) -> Array[Integer]
  def compile_work_group_size() end
  # The property CL_KERNEL_CONTEXT.
  # :call-seq: context -> Context
  def context() end
  # The same as #call.
  # :call-seq: enqueue_with_args(CommandQueue queue, extent global_work_size, *kernel_argument arguments, ?local_work_size: extent?, ?global_work_offset: extent?, ?event_wait_list: wait_list) -> Event
  def enqueue_with_args() end
  # The property CL_KERNEL_FUNCTION_NAME.
  # :call-seq: function_name -> String
  def function_name() end
  # The property CL_KERNEL_GLOBAL_WORK_SIZE. It needs OpenCL 1.2.
  # :call-seq: global_work_size(?Device device) -> Array[Integer]
  def global_work_size() end
  # The property CL_KERNEL_LOCAL_MEM_SIZE.
  # :call-seq: local_mem_size(?Device device) -> Integer
  def local_mem_size() end
  # A local work size that gives so many sub-groups.
  # :call-seq: local_size_for_sub_group_count(size count, ?Device? device) -> Array[Integer]
  def local_size_for_sub_group_count() end
  # The most sub-groups that a work-group can have. As for all sub-group queries, the device is by default the
  # program's first.
  # :call-seq: max_num_sub_groups(?Device? device) -> Integer
  def max_num_sub_groups() end
  # The largest sub-group at this local work size.
  # :call-seq: max_sub_group_size_for_ndrange(extent local, ?Device? device) -> Integer
  def max_sub_group_size_for_ndrange() end
  # The same as `max_sub_group_size_for_ndrange`.
  # The largest sub-group at this local work size.
  # :call-seq: max_sub_group_size_for_ndrange_khr(extent local, ?Device? device) -> Integer
  def max_sub_group_size_for_ndrange_khr() end
  # The same as `function_name`.
  # :call-seq: name -> String
  def name() end
  # The property CL_KERNEL_NUM_ARGS.
  # :call-seq: num_args -> Integer
  def num_args() end
  # The property CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE. It needs OpenCL 1.1.
  # :call-seq: preferred_work_group_size_multiple(?Device device) -> Integer
  def preferred_work_group_size_multiple() end
  # The property CL_KERNEL_PRIVATE_MEM_SIZE. It needs OpenCL 1.1.
  # :call-seq: private_mem_size(?Device device) -> Integer
  def private_mem_size() end
  # The property CL_KERNEL_PROGRAM.
  # :call-seq: program -> Program
  def program() end
  # The property CL_KERNEL_REFERENCE_COUNT.
  # :call-seq: reference_count -> Integer
  def reference_count() end
  # Lets go of the driver's object now, as the collector otherwise would. Any later use raises ReleasedError, but
  # commands that are in flight keep what they need.
  # :call-seq: release -> nil
  def release() end
  # Whether #release has been called.
  # :call-seq: released? -> bool
  def released?() end
  # Sets an argument for `CommandQueue#enqueue_ndrange_kernel`, and holds it until it is replaced. With a `size`,
  # nil is local memory and other data is cut to that many bytes.
  # :call-seq:
  #   set_arg(Integer index, kernel_argument value, ?nil) -> self
  #   set_arg(Integer index, kernel_argument | host_data value, size size) -> self
  def set_arg() end
  # Sets an argument to a pointer into shared virtual memory.
  # :call-seq: set_arg_svm_pointer(Integer index, svm pointer) -> self
  def set_arg_svm_pointer() end
  # Sets every argument. See #set_arg.
  # :call-seq: set_args(*kernel_argument arguments) -> self
  def set_args() end
  # Declares whether the kernel reaches ordinary host memory through pointers.
  # :call-seq: set_svm_fine_grain_system(bool | _ToInt | nil flag) -> self
  def set_svm_fine_grain_system() end
  # Declares, and holds, the SVM that the kernel reaches through pointers in memory.
  # :call-seq: set_svm_ptrs(svm_list pointers) -> self
  def set_svm_ptrs() end
  # Its name and parameters, as in OpenCL C.
  # :call-seq: signature -> String
  def signature() end
  # The number of sub-groups in a work-group of this local work size.
  # :call-seq: sub_groups_count_for_ndrange(extent local, ?Device? device) -> Integer
  def sub_groups_count_for_ndrange() end
  # The same as `sub_groups_count_for_ndrange`.
  # The number of sub-groups in a work-group of this local work size.
  # :call-seq: sub_groups_count_for_ndrange_khr(extent local, ?Device? device) -> Integer
  def sub_groups_count_for_ndrange_khr() end
  # The same as `function_name`.
  # :call-seq: to_s -> String
  def to_s() end
  # The property CL_KERNEL_WORK_GROUP_SIZE.
  # :call-seq: work_group_size(?Device device) -> Integer
  def work_group_size() end
end

# One of a kernel's parameters.
class OpenCL::Kernel::Arg
  # The parameter at `index`. Kernel#args gives them all.
  # :call-seq: new(Kernel kernel, Integer index)
  def self.new() end
  # The property CL_KERNEL_ARG_ACCESS_QUALIFIER. It needs OpenCL 1.2.
  # :call-seq: access_qualifier -> Kernel::Arg::AccessQualifier
  def access_qualifier() end
  # The property CL_KERNEL_ARG_ADDRESS_QUALIFIER. It needs OpenCL 1.2.
  # :call-seq: address_qualifier -> Kernel::Arg::AddressQualifier
  def address_qualifier() end
  # Its place among the parameters, from 0.
  # :call-seq: index -> Integer
  def index() end
  # :call-seq: inspect -> String
  def inspect() end
  # The kernel that has it.
  # :call-seq: kernel -> Kernel
  def kernel() end
  # The property CL_KERNEL_ARG_NAME. It needs OpenCL 1.2.
  # :call-seq: name -> String
  def name() end
  # Its kernel's platform.
  # :call-seq: platform -> Platform
  def platform() end
  # See `Kernel#set_arg`.
  # :call-seq:
  #   set(kernel_argument value, ?nil) -> Kernel
  #   set(kernel_argument | host_data value, size size) -> Kernel
  def set() end
  # :call-seq: to_s -> String
  def to_s() end
  # The property CL_KERNEL_ARG_TYPE_NAME. It needs OpenCL 1.2.
  # :call-seq: type_name -> String
  def type_name() end
  # The property CL_KERNEL_ARG_TYPE_QUALIFIER. It needs OpenCL 1.2.
  # :call-seq: type_qualifier -> Kernel::Arg::TypeQualifier
  def type_qualifier() end
end

# Its members are READ_ONLY, WRITE_ONLY, READ_WRITE, NONE.
class OpenCL::Kernel::Arg::AccessQualifier < ::OpenCL::Enum; end

# Its members are GLOBAL, LOCAL, CONSTANT, PRIVATE.
class OpenCL::Kernel::Arg::AddressQualifier < ::OpenCL::Enum; end

# Its members are NONE, CONST, RESTRICT, VOLATILE, PIPE.
class OpenCL::Kernel::Arg::TypeQualifier < ::OpenCL::Bitfield; end

# A locally unique identifier, as Windows gives to an adapter.
class OpenCL::LUID < ::OpenCL::Identifier; end

# The ICD loader: the library that finds the drivers. See `OpenCL.loader`.
class OpenCL::Loader
  # The OpenCL version whose calls it has, whatever `ocl_version` claims.
  # :call-seq: detected_version -> String
  def detected_version() end
  # :call-seq: inspect -> String
  def inspect() end
  # The property CL_ICDL_NAME.
  # :call-seq: name -> String
  def name() end
  # The property CL_ICDL_OCL_VERSION.
  # :call-seq: ocl_version -> String
  def ocl_version() end
  # The property CL_ICDL_VENDOR.
  # :call-seq: vendor -> String
  def vendor() end
  # The property CL_ICDL_VERSION.
  # :call-seq: version -> String
  def version() end
end

# Local memory of some size, as a kernel argument.
class OpenCL::LocalMemory
  # Takes the size in bytes. See `OpenCL.local`.
  # :call-seq: new(size size, ?or_null: bool)
  def self.new() end
  # :call-seq: inspect -> String
  def inspect() end
  # The size in bytes.
  # :call-seq: size -> Integer
  def size() end
end

class OpenCL::Long < ::OpenCL::Long1; end

class OpenCL::Long1 < ::OpenCL::Vector; end

class OpenCL::Long16 < ::OpenCL::Vector; end

class OpenCL::Long2 < ::OpenCL::Vector; end

class OpenCL::Long3 < ::OpenCL::Vector; end

class OpenCL::Long4 < ::OpenCL::Vector; end

class OpenCL::Long8 < ::OpenCL::Vector; end

# Its members are READ, WRITE, WRITE_INVALIDATE_REGION.
class OpenCL::MapFlags < ::OpenCL::Bitfield; end

# A memory object's bytes, mapped for the host until they are unmapped.
class OpenCL::MappedMemory
  include ::OpenCL::View
  # `element` is the ElementType of what it holds, if that is known.
  # :call-seq: new(Region region, ?ElementType? element, ?whole: bool)
  def self.new() end
end

# Memory on a context's devices.
class OpenCL::Mem
  include ::OpenCL::Handle
  # The type of a pointer that comes back as an object of the class.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: by_ref -> FFI::Type::Mapped
  def self.by_ref() end
  # The same as `by_ref`.
  # The type of a pointer that comes back as an object of the class.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: ptr -> FFI::Type::Mapped
  def self.ptr() end
  # The driver's handle, as an Integer.
  # :call-seq: address -> Integer
  def address() end
  # The property CL_MEM_ASSOCIATED_MEMOBJECT. It needs OpenCL 1.1.
  # :call-seq: associated_memobject -> Mem?
  def associated_memobject() end
  # The property CL_MEM_CONTEXT.
  # :call-seq: context -> Context
  def context() end
  # The property CL_MEM_FLAGS.
  # :call-seq: flags -> Mem::Flags
  def flags() end
  # The property CL_MEM_HOST_PTR.
  # :call-seq: host_ptr -> Integer?
  def host_ptr() end
  # The property CL_MEM_MAP_COUNT.
  # :call-seq: map_count -> Integer
  def map_count() end
  # The property CL_MEM_OFFSET. It needs OpenCL 1.1.
  # :call-seq: offset -> Integer
  def offset() end
  # The property CL_MEM_PROPERTIES. It needs OpenCL 3.0.
  # :call-seq: properties -> Array[Integer]
  def properties() end
  # The property CL_MEM_REFERENCE_COUNT.
  # :call-seq: reference_count -> Integer
  def reference_count() end
  # Lets go of the driver's object now, as the collector otherwise would. Any later use raises ReleasedError, but
  # commands that are in flight keep what they need.
  # :call-seq: release -> nil
  def release() end
  # Whether #release has been called.
  # :call-seq: released? -> bool
  def released?() end
  # Calls the block, with the object's former `address` and the `user_data:`, once the driver has destroyed it. A
  # block that can see the object keeps it from the collector.
  # :call-seq: set_destructor_callback(?user_data: untyped) { (Integer address, untyped user_data) -> void } -> self
  def set_destructor_callback() end
  # The property CL_MEM_SIZE.
  # :call-seq: size -> Integer
  def size() end
  # The property CL_MEM_TYPE.
  # :call-seq: type -> Mem::Type
  def type() end
  # The property CL_MEM_USES_SVM_POINTER, as 0 or 1. It needs OpenCL 2.0.
  # :call-seq: uses_svm_pointer -> Integer
  def uses_svm_pointer() end
  # Whether CL_MEM_USES_SVM_POINTER is true. It needs OpenCL 2.0.
  # :call-seq: uses_svm_pointer? -> bool
  def uses_svm_pointer?() end
end

# Its members are READ_WRITE, WRITE_ONLY, READ_ONLY, USE_HOST_PTR, ALLOC_HOST_PTR, COPY_HOST_PTR, HOST_WRITE_ONLY,
# HOST_READ_ONLY, HOST_NO_ACCESS, SVM_FINE_GRAIN_BUFFER, SVM_ATOMICS, KERNEL_READ_AND_WRITE.
class OpenCL::Mem::Flags < ::OpenCL::Bitfield; end

# Its members are HOST, CONTENT_UNDEFINED.
class OpenCL::Mem::MigrationFlags < ::OpenCL::Bitfield; end

# Its members are READ_WRITE, WRITE_ONLY, READ_ONLY, SVM_FINE_GRAIN_BUFFER, SVM_ATOMICS.
class OpenCL::Mem::SVMFlags < ::OpenCL::Bitfield; end

# Its members are BUFFER, IMAGE2D, IMAGE3D, IMAGE2D_ARRAY, IMAGE1D, IMAGE1D_ARRAY, IMAGE1D_BUFFER, PIPE.
class OpenCL::Mem::Type < ::OpenCL::Enum; end

# Lends buffers, and takes them back when they are released or collected. It gives idle ones back to the driver
# beyond its capacity, and whenever any allocation fails. `NDArray.pool` gives a context's.
class OpenCL::MemoryPool
  # The bytes that wait to be reused.
  # :call-seq: idle_bytes -> Integer
  def idle_bytes() end
  # :call-seq: inspect -> String
  def inspect() end
  # The bytes that arrays have, garbage among them.
  # :call-seq: lent_bytes -> Integer
  def lent_bytes() end
  # Gives the idle memory back to the driver.
  # :call-seq: trim -> self
  def trim() end
end

# An N-dimensional array on a device, with Numo's method names and NumPy's broadcasting and promotion.
#
# It is either an expression that has not been computed, or a layout of elements in a storage that its views share.
# It turns from the first into the second when something needs its elements to be somewhere.
#
# These names for types are used in signatures, whose notation is RBS:
#
#   type data = NDArray | Numeric | Array[nested_scalars] | host_data
#   type element = Integer | ::Float
#   type index = Integer | Range[Integer?] | _SteppedRange | true | :new
#   type nested_elements = element | Array[nested_elements]
#   type nested_scalars = scalar | Array[nested_scalars]
#   type new_shape = Integer | Array[Integer?]
#   type operand = NDArray | nested_scalars | _NArray | _Binary
#   type scalar = Numeric | bool
#   type selection = NDArray | Array[nested_scalars]
#   type shape = Array[Integer]
#   type shape_like = Integer | shape
#   type type_like = type_name | String
#   type type_name = :bool | :char | :uchar | :short | :ushort | :int | :uint | :long | :ulong | :float | :double
class OpenCL::NDArray
  include ::OpenCL::NDArray::Products
  include ::OpenCL::NDArray::Sorting
  include ::OpenCL::NDArray::Scanning
  include ::OpenCL::NDArray::Export
  include ::OpenCL::NDArray::Reductions
  include ::OpenCL::NDArray::Indexing
  include ::OpenCL::NDArray::Comparisons
  include ::OpenCL::NDArray::Arithmetic
  # From `start`, or 0, up to but not including `stop`. Without a `type:`, :long if all are Integers.
  # :call-seq: arange(Numeric start, ?Numeric? stop, ?Numeric step, ?type: type_like?, ?context: Context?) -> NDArray
  def self.arange() end
  # From nested Arrays, a packed String, an NArray, a Numo::NArray or other host data. Without a `type:`, Arrays
  # become :long, :double or :bool, and the numeric libraries' arrays keep theirs. `shape:` reshapes.
  # :call-seq: from(data data, ?type: type_like?, ?shape: new_shape?, ?context: Context?) -> NDArray
  def self.from() end
  # An array whose every element is `value`. It takes no memory until something needs it to.
  # :call-seq: full(shape_like shape, scalar value, ?type: type_like, ?context: Context?) -> NDArray
  def self.full() end
  # `count` evenly spaced numbers, from `start` to `stop` inclusive.
  # :call-seq: linspace(Numeric start, Numeric stop, ?Integer count, ?type: type_like?, ?context: Context?) -> NDArray
  def self.linspace() end
  # An array of ones, as `full` makes it.
  # :call-seq: ones(shape_like shape, ?type: type_like, ?context: Context?) -> NDArray
  def self.ones() end
  # The MemoryPool that a context's arrays draw on.
  # :call-seq: pool(?Context? context) -> MemoryPool
  def self.pool() end
  # Floats or doubles, `:uniform` in [0, 1) or standard `:normal`. An element depends only on the seed (its low 64
  # bits) and on its place in row-major order. Uniform ones are the same on every device; normal ones may differ in
  # their last bits. With no seed, one is drawn from Ruby's default generator, which `srand` repeats.
  # :call-seq: random(Integer | Array[Integer] shape, ?type: Symbol, ?seed: Integer?, ?distribution: Symbol, ?context: Context?) -> NDArray
  def self.random() end
  # Takes `chosen` where `mask` is set, and `otherwise` elsewhere.
  # :call-seq: where(data mask, operand chosen, operand otherwise) -> NDArray
  def self.where() end
  # An array of zeros, as `full` makes it.
  # :call-seq: zeros(shape_like shape, ?type: type_like, ?context: Context?) -> NDArray
  def self.zeros() end
  # The other half of `to_kernel_argument`, which a kernel calls once it has been launched or has refused the array.
  # :call-seq: after_kernel_argument
  def after_kernel_argument() end
  # The Context whose device holds it.
  # :call-seq: context -> Context
  def context() end
  # The type of its elements, such as `:float`.
  # :call-seq: element_type -> type_name
  def element_type() end
  # Whether it has no elements.
  # :call-seq: empty? -> bool
  def empty?() end
  # Enqueues the kernel that computes it, if that has not been done.
  # :call-seq: evaluate -> self
  def evaluate() end
  # Computes it, after which assigning to it raises. Its views and kernels can still change it.
  # :call-seq: freeze -> self
  def freeze() end
  # The number of axes.
  # :call-seq: ndim -> Integer
  def ndim() end
  # Gives the array up. Its memory goes back to the pool at once, unless a view or an expression has used it.
  # :call-seq: release -> nil
  def release() end
  # The size of each axis, from the one that varies slowest.
  # :call-seq: shape -> shape
  def shape() end
  # The number of elements.
  # :call-seq: size -> Integer
  def size() end
  # A kernel sees the elements in row-major order from the pointer on. A view that does not lie so is copied, and
  # what the kernel writes is copied back.
  # :call-seq: to_kernel_argument(bool writable) -> Buffer
  def to_kernel_argument() end
  # Computes it, and waits for the device.
  # :call-seq: wait -> self
  def wait() end
end

# The elementwise operations. Each only adds a step to an expression.
module OpenCL::NDArray::Arithmetic
  # The remainder, with the divisor's sign. That of integers is 0 for a zero divisor.
  # :call-seq: %(operand other) -> NDArray
  def %() end
  # Bitwise and, of integers or :bool arrays.
  # :call-seq: &(operand other) -> NDArray
  def &() end
  # The elementwise product. See `matmul` for that of matrices.
  # :call-seq: *(operand other) -> NDArray
  def *() end
  # Each element to a power. A negative integer power is 0, except of 1 and -1.
  # :call-seq: **(operand other) -> NDArray
  def **() end
  # The elementwise sum. The operands are broadcast and promoted, as in every operation on two.
  # :call-seq: +(operand other) -> NDArray
  def +() end
  # A copy.
  # :call-seq: +@ -> NDArray
  def +@() end
  # The elementwise difference.
  # :call-seq: -(operand other) -> NDArray
  def -() end
  # Each element negated. Integers wrap.
  # :call-seq: -@ -> NDArray
  def -@() end
  # The elementwise quotient. That of integers floors, and is 0 for a zero divisor.
  # :call-seq: /(operand other) -> NDArray
  def /() end
  # Shifts integers left. A count that is negative, or the type's width or more, gives 0.
  # :call-seq: <<(operand other) -> NDArray
  def <<() end
  # Shifts integers right, keeping their sign.
  # :call-seq: >>(operand other) -> NDArray
  def >>() end
  # Bitwise exclusive or, of integers or :bool arrays.
  # :call-seq: ^(operand other) -> NDArray
  def ^() end
  # The absolute values.
  # :call-seq: abs -> NDArray
  def abs() end
  # The inverse cosines, in radians.
  # :call-seq: acos -> NDArray
  def acos() end
  # The inverse hyperbolic cosines.
  # :call-seq: acosh -> NDArray
  def acosh() end
  # The inverse sines, in radians.
  # :call-seq: asin -> NDArray
  def asin() end
  # The inverse hyperbolic sines.
  # :call-seq: asinh -> NDArray
  def asinh() end
  # The inverse tangents, in radians.
  # :call-seq: atan -> NDArray
  def atan() end
  # The angle in radians of each point whose y is in this array and whose x is in `other`.
  # :call-seq: atan2(operand other) -> NDArray
  def atan2() end
  # The inverse hyperbolic tangents.
  # :call-seq: atanh -> NDArray
  def atanh() end
  # A copy with elements of `type`. Integers wrap. A real is cut towards zero and saturates, and NaN becomes 0.
  # :call-seq: cast_to(type_like type) -> NDArray
  def cast_to() end
  # The cube roots.
  # :call-seq: cbrt -> NDArray
  def cbrt() end
  # Rounds up, in the same type.
  # :call-seq: ceil -> NDArray
  def ceil() end
  # Each element, brought within `low` and `high`. Either bound may be nil.
  # :call-seq: clip(operand? low, operand? high) -> NDArray
  def clip() end
  # Lets a Ruby number stand on the left.
  # :call-seq: coerce(Numeric number) -> [Number, self]
  def coerce() end
  # The cosines of angles in radians.
  # :call-seq: cos -> NDArray
  def cos() end
  # The hyperbolic cosines.
  # :call-seq: cosh -> NDArray
  def cosh() end
  # The error function.
  # :call-seq: erf -> NDArray
  def erf() end
  # `1 - erf`, accurate for large elements.
  # :call-seq: erfc -> NDArray
  def erfc() end
  # e to the power of each element.
  # :call-seq: exp -> NDArray
  def exp() end
  # 2 to the power of each element.
  # :call-seq: exp2 -> NDArray
  def exp2() end
  # `exp - 1`, accurate near zero.
  # :call-seq: expm1 -> NDArray
  def expm1() end
  # Division that gives reals: :double for integers.
  # :call-seq: fdiv(operand other) -> NDArray
  def fdiv() end
  # Rounds down, in the same type.
  # :call-seq: floor -> NDArray
  def floor() end
  # The square root of the sum of each pair's squares.
  # :call-seq: hypot(operand other) -> NDArray
  def hypot() end
  # A :bool array, set where an element is neither infinite nor NaN.
  # :call-seq: isfinite -> NDArray
  def isfinite() end
  # A :bool array, set where an element is infinite.
  # :call-seq: isinf -> NDArray
  def isinf() end
  # A :bool array, set where an element is NaN.
  # :call-seq: isnan -> NDArray
  def isnan() end
  # The natural logarithms.
  # :call-seq: log -> NDArray
  def log() end
  # The logarithms to base 10.
  # :call-seq: log10 -> NDArray
  def log10() end
  # The logarithm of 1 plus each element, accurate near zero.
  # :call-seq: log1p -> NDArray
  def log1p() end
  # The logarithms to base 2.
  # :call-seq: log2 -> NDArray
  def log2() end
  # The greater of each pair, or NaN if either is.
  # :call-seq: maximum(operand other) -> NDArray
  def maximum() end
  # The lesser of each pair, or NaN if either is.
  # :call-seq: minimum(operand other) -> NDArray
  def minimum() end
  # One divided by each element, as `/` does it.
  # :call-seq: reciprocal -> NDArray
  def reciprocal() end
  # Rounds to the nearest whole number, and halves to the even one.
  # :call-seq: rint -> NDArray
  def rint() end
  # Rounds to the nearest whole number, and halves away from zero.
  # :call-seq: round -> NDArray
  def round() end
  # -1, 0 or 1 by each element's sign. NaN stays NaN.
  # :call-seq: sign -> NDArray
  def sign() end
  # The sines of angles in radians.
  # :call-seq: sin -> NDArray
  def sin() end
  # The hyperbolic sines.
  # :call-seq: sinh -> NDArray
  def sinh() end
  # The square roots. As in every such function, integers of up to 16 bits give :float, and wider ones :double.
  # :call-seq: sqrt -> NDArray
  def sqrt() end
  # Each element times itself.
  # :call-seq: square -> NDArray
  def square() end
  # The tangents of angles in radians.
  # :call-seq: tan -> NDArray
  def tan() end
  # The hyperbolic tangents.
  # :call-seq: tanh -> NDArray
  def tanh() end
  # Rounds towards zero, in the same type.
  # :call-seq: trunc -> NDArray
  def trunc() end
  # Takes `chosen` where this array is not zero, and `otherwise` elsewhere. With no arguments, gives the flat
  # indices of those places.
  # :call-seq:
  #   where -> NDArray
  #   where(operand chosen, operand otherwise) -> NDArray
  def where() end
  # Bitwise or, of integers or :bool arrays.
  # :call-seq: |(operand other) -> NDArray
  def |() end
  # The logical negation of a :bool array, and the bitwise one of integers.
  # :call-seq: ~ -> NDArray
  def ~() end
end

# Comparisons, of elements and of whole arrays. Integers are compared exactly, whatever they meet.
module OpenCL::NDArray::Comparisons
  # Raises TypeError for a number or an array, since `a[a != 0]` would take every element. `ne` compares each
  # element, and `!(a == b)` whole arrays.
  # :call-seq: !=(top other) -> true
  def !=() end
  # The same as `lt`.
  # :call-seq: <(operand other) -> NDArray
  def <() end
  # The same as `le`.
  # :call-seq: <=(operand other) -> NDArray
  def <=() end
  # Whether `other` is an array, or nested Arrays, of the same shape and values. `eq` compares each element.
  # :call-seq: ==(top other) -> bool
  def ==() end
  # The same as `gt`.
  # :call-seq: >(operand other) -> NDArray
  def >() end
  # The same as `ge`.
  # :call-seq: >=(operand other) -> NDArray
  def >=() end
  # A :bool array, set where the elements are equal. `==` compares whole arrays.
  # :call-seq: eq(operand other) -> NDArray
  def eq() end
  # A :bool array, set where this one is greater or equal.
  # :call-seq: ge(operand other) -> NDArray
  def ge() end
  # A :bool array, set where this one is greater.
  # :call-seq: gt(operand other) -> NDArray
  def gt() end
  # A :bool array, set where this one is less or equal.
  # :call-seq: le(operand other) -> NDArray
  def le() end
  # A :bool array, set where this one is less.
  # :call-seq: lt(operand other) -> NDArray
  def lt() end
  # A :bool array, set where the elements differ.
  # :call-seq: ne(operand other) -> NDArray
  def ne() end
end

# Making arrays. Each method takes a `context:`, which is `OpenCL.context` by default.
module OpenCL::NDArray::Creation
  # From `start`, or 0, up to but not including `stop`. Without a `type:`, :long if all are Integers.
  # :call-seq: arange(Numeric start, ?Numeric? stop, ?Numeric step, ?type: type_like?, ?context: Context?) -> NDArray
  def arange() end
  # From nested Arrays, a packed String, an NArray, a Numo::NArray or other host data. Without a `type:`, Arrays
  # become :long, :double or :bool, and the numeric libraries' arrays keep theirs. `shape:` reshapes.
  # :call-seq: from(data data, ?type: type_like?, ?shape: new_shape?, ?context: Context?) -> NDArray
  def from() end
  # An array whose every element is `value`. It takes no memory until something needs it to.
  # :call-seq: full(shape_like shape, scalar value, ?type: type_like, ?context: Context?) -> NDArray
  def full() end
  # `count` evenly spaced numbers, from `start` to `stop` inclusive.
  # :call-seq: linspace(Numeric start, Numeric stop, ?Integer count, ?type: type_like?, ?context: Context?) -> NDArray
  def linspace() end
  # An array of ones, as `full` makes it.
  # :call-seq: ones(shape_like shape, ?type: type_like, ?context: Context?) -> NDArray
  def ones() end
  # The MemoryPool that a context's arrays draw on.
  # :call-seq: pool(?Context? context) -> MemoryPool
  def pool() end
  # Takes `chosen` where `mask` is set, and `otherwise` elsewhere.
  # :call-seq: where(data mask, operand chosen, operand otherwise) -> NDArray
  def where() end
  # An array of zeros, as `full` makes it.
  # :call-seq: zeros(shape_like shape, ?type: type_like, ?context: Context?) -> NDArray
  def zeros() end
end

# Bringing the elements to the host. Each of these waits for them.
module OpenCL::NDArray::Export
  # :call-seq: inspect -> String
  def inspect() end
  # Nested Arrays; for an array without dimensions, its number.
  # :call-seq: to_a -> nested_elements
  def to_a() end
  # The elements in row-major order, as a binary String.
  # :call-seq: to_binary -> String
  def to_binary() end
  # An NArray, whose shape is this one's reversed. The script must have required narray. NArray has no 64-bit
  # integers, so those become doubles, and one that no double equals raises RangeError.
  # :call-seq: to_narray -> _NArray
  def to_narray() end
  # A Numo::NArray, which for a mask is a Numo::Bit. The script must have required numo/narray.
  # :call-seq: to_numo -> _Binary
  def to_numo() end
  # The same as `inspect`.
  # :call-seq: to_s -> String
  def to_s() end
end

# Views and assignment.
module OpenCL::NDArray::Indexing
  # A view, or with an Integer for each axis a Ruby number. One :bool array selects where it is set, and one array
  # of integers takes those positions of the first axis; both of these copy.
  # :call-seq:
  #   [](selection selection) -> NDArray
  #   [](*index indices) -> (NDArray | element)
  def []() end
  # Stores `value` in what the indices select, or where one :bool array is set.
  # :call-seq:
  #   []=(selection mask, operand value)
  #   []=(*(index | operand) indices_and_value)
  def []=() end
  # The same as `store`.
  # Sets the elements from an array, broadcast and cast, or from Ruby's numbers, which must fit the type.
  # :call-seq: fill(operand value) -> self
  def fill() end
  # All the elements along one axis, as `reshape` gives them.
  # :call-seq: flatten -> NDArray
  def flatten() end
  # The elements in another shape, in which one size may be -1 or nil for whatever is left. It is a view if they
  # lie in order, and otherwise a copy.
  # :call-seq: reshape(*new_shape? sizes) -> NDArray
  def reshape() end
  # Sets the elements from an array, broadcast and cast, or from Ruby's numbers, which must fit the type.
  # :call-seq: store(operand value) -> self
  def store() end
  # A view with the axes in this order, or reversed.
  # :call-seq: transpose(*(Integer | Array[Integer]) axes) -> NDArray
  def transpose() end
end

# Inner and matrix products.
module OpenCL::NDArray::Products
  # The sum of the elements' products, in one pass: along `axis`, or of two vectors. Otherwise, `matmul`.
  # :call-seq: dot(NDArray other, ?axis: Integer?) -> (NDArray | Integer | ::Float)
  def dot() end
  # The matrix product, by NumPy's rules. The last two axes are a matrix's, and the others are broadcast. A vector
  # is a row on the left and a column on the right, and its axis is dropped: two of them give a Ruby number.
  # :call-seq: matmul(NDArray other) -> (NDArray | Integer | ::Float)
  def matmul() end
end

# Arrays of random numbers, from the counter-based generator in kernels/random.cl.
module OpenCL::NDArray::Randoms
  # Floats or doubles, `:uniform` in [0, 1) or standard `:normal`. An element depends only on the seed (its low 64
  # bits) and on its place in row-major order. Uniform ones are the same on every device; normal ones may differ in
  # their last bits. With no seed, one is drawn from Ruby's default generator, which `srand` repeats.
  # :call-seq: random(Integer | Array[Integer] shape, ?type: Symbol, ?seed: Integer?, ?distribution: Symbol, ?context: Context?) -> NDArray
  def random() end
end

# Reductions, into which a pending expression is fused. Each gives a Ruby number for the whole array, or an array
# for an `axis:`; `keepdims:` leaves what was reduced as axes of size 1.
module OpenCL::NDArray::Reductions
  # The first position of the greatest element, counted as by `argmin`.
  # :call-seq:
  #   argmax(?axis: nil, ?keepdims: false) -> Integer
  #   argmax(?axis: Integer?, ?keepdims: bool) -> NDArray
  def argmax() end
  # The first position of the least element, counted along the axis or through the whole array.
  # :call-seq:
  #   argmin(?axis: nil, ?keepdims: false) -> Integer
  #   argmin(?axis: Integer?, ?keepdims: bool) -> NDArray
  def argmin() end
  # The greatest element, or NaN if there is one.
  # :call-seq:
  #   max(?axis: nil, ?keepdims: false) -> element
  #   max(?axis: Integer?, ?keepdims: bool) -> NDArray
  def max() end
  # The arithmetic mean. That of integers is :double, where the device has doubles.
  # :call-seq:
  #   mean(?axis: nil, ?keepdims: false) -> ::Float
  #   mean(?axis: Integer?, ?keepdims: bool) -> NDArray
  def mean() end
  # The least element, or NaN if there is one.
  # :call-seq:
  #   min(?axis: nil, ?keepdims: false) -> element
  #   min(?axis: Integer?, ?keepdims: bool) -> NDArray
  def min() end
  # The sum of the elements. That of integers is :long or :ulong, and wraps.
  # :call-seq:
  #   sum(?axis: nil, ?keepdims: false) -> element
  #   sum(?axis: Integer?, ?keepdims: bool) -> NDArray
  def sum() end
end

# What is made of prefix scans: running sums, and selection by a mask.
module OpenCL::NDArray::Scanning
  # The running sums along an axis, or else over all the elements in row-major order, in an array of the same
  # shape. Integers are summed as :long or :ulong.
  # :call-seq: cumsum(?axis: Integer?) -> NDArray
  def cumsum() end
end

# Stable sorts, with NaNs last. Without an axis they take all the elements in row-major order, and keep the shape.
module OpenCL::NDArray::Sorting
  # The :long positions that `sort` would take its elements from: along the axis, or else in the flattened array.
  # :call-seq: argsort(?axis: Integer?) -> NDArray
  def argsort() end
  # A new array with the elements in ascending order.
  # :call-seq: sort(?axis: Integer?) -> NDArray
  def sort() end
  # The same as `argsort`.
  # The :long positions that `sort` would take its elements from: along the axis, or else in the flattened array.
  # :call-seq: sort_index(?axis: Integer?) -> NDArray
  def sort_index() end
end

# An extension, a language or a feature, with its version.
class OpenCL::NameVersion
  # Takes a name and its Version.
  # :call-seq: new(String name, Version version)
  def self.new() end
  # :call-seq: ==(top other) -> bool
  def ==() end
  # :call-seq: inspect -> String
  def inspect() end
  # Such as "cl_khr_fp64".
  # :call-seq: name -> String
  def name() end
  # :call-seq: to_s -> String
  def to_s() end
  # A Version.
  # :call-seq: version -> Version
  def version() end
end

# Page-locked host memory, which a device reads and writes at the full speed of its bus.
class OpenCL::PinnedMemory
  include ::OpenCL::View
  # `element` is the ElementType of what it holds, if that is known.
  # :call-seq: new(Region region, ?ElementType? element)
  def self.new() end
  # Gives the memory up. It is freed once its slices and the commands that use it have gone too.
  # :call-seq: release -> nil
  def release() end
  # Whether #release has been called.
  # :call-seq: released? -> bool
  def released?() end
  # A pointer to the memory, which keeps it alive.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: to_ptr -> FFI::Pointer
  def to_ptr() end
end

# A queue of packets between kernels.
class OpenCL::Pipe < ::OpenCL::Mem
  # The property CL_PIPE_MAX_PACKETS. It needs OpenCL 2.0.
  # :call-seq: max_packets -> Integer
  def max_packets() end
  # The property CL_PIPE_PACKET_SIZE. It needs OpenCL 2.0.
  # :call-seq: packet_size -> Integer
  def packet_size() end
  # The property CL_PIPE_PROPERTIES. It needs OpenCL 3.0.
  # :call-seq: properties -> Array[Integer]
  def properties() end
end

# An installed OpenCL implementation.
class OpenCL::Platform
  include ::OpenCL::Handle
  # Every platform. Unlike `OpenCL.platforms`, it raises if there is no loader.
  # :call-seq: all -> Array[Platform]
  def self.all() end
  # The type of a pointer that comes back as an object of the class.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: by_ref -> FFI::Type::Mapped
  def self.by_ref() end
  # Finds the constants of the tables that are read on first use.
  # :call-seq: const_missing(Symbol name) -> untyped
  def self.const_missing() end
  # The same as `by_ref`.
  # The type of a pointer that comes back as an object of the class.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: ptr -> FFI::Type::Mapped
  def self.ptr() end
  # The driver's handle, as an Integer.
  # :call-seq: address -> Integer
  def address() end
  # A context of all this platform's devices of a `Device::Type`.
  # :call-seq: create_context_from_type(flags type, ?properties: context_properties?, ?user_data: untyped) ?{ (String message, nil, Integer, untyped user_data) -> void } -> Context
  def create_context_from_type() end
  # The devices of a `Device::Type`. Raises `Error::DEVICE_NOT_FOUND` if there are none.
  # :call-seq: devices(?flags type) -> Array[Device]
  def devices() end
  # Whether it has the extension `name`, such as "cl_khr_icd".
  # :call-seq: extension?(String name) -> bool
  def extension?() end
  # The property CL_PLATFORM_EXTENSIONS.
  # :call-seq: extensions -> Array[String]
  def extensions() end
  # The property CL_PLATFORM_EXTENSIONS_WITH_VERSION. It needs OpenCL 3.0.
  # :call-seq: extensions_with_version -> Array[NameVersion]
  def extensions_with_version() end
  # The property CL_PLATFORM_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR. It needs `cl_khr_external_memory`.
  # :call-seq: external_memory_import_handle_types_khr -> Array[ExternalMemoryHandleTypeKHR]
  def external_memory_import_handle_types_khr() end
  # The property CL_PLATFORM_HOST_TIMER_RESOLUTION. It needs OpenCL 2.1.
  # :call-seq: host_timer_resolution -> Integer
  def host_timer_resolution() end
  # The property CL_PLATFORM_ICD_SUFFIX_KHR. It needs `cl_khr_icd`.
  # :call-seq: icd_suffix_khr -> String
  def icd_suffix_khr() end
  # The property CL_PLATFORM_MAX_KEYS_AMD. It needs `cl_amd_object_metadata`.
  # :call-seq: max_keys_amd -> Integer
  def max_keys_amd() end
  # The property CL_PLATFORM_NAME.
  # :call-seq: name -> String
  def name() end
  # The property CL_PLATFORM_NUMERIC_VERSION. It needs OpenCL 3.0.
  # :call-seq: numeric_version -> Version
  def numeric_version() end
  # The platform itself.
  # :call-seq: platform -> Platform
  def platform() end
  # The property CL_PLATFORM_PROFILE.
  # :call-seq: profile -> String
  def profile() end
  # Lets go of the driver's object now, as the collector otherwise would. Any later use raises ReleasedError, but
  # commands that are in flight keep what they need.
  # :call-seq: release -> nil
  def release() end
  # Whether #release has been called.
  # :call-seq: released? -> bool
  def released?() end
  # The property CL_PLATFORM_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR. It needs `cl_khr_external_semaphore`.
  # :call-seq: semaphore_export_handle_types_khr -> Array[SemaphoreHandleTypeKHR]
  def semaphore_export_handle_types_khr() end
  # The property CL_PLATFORM_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR. It needs `cl_khr_external_semaphore`.
  # :call-seq: semaphore_import_handle_types_khr -> Array[SemaphoreHandleTypeKHR]
  def semaphore_import_handle_types_khr() end
  # The property CL_PLATFORM_SEMAPHORE_TYPES_KHR. It needs `cl_khr_semaphore`.
  # :call-seq: semaphore_types_khr -> Array[SemaphoreTypeKHR]
  def semaphore_types_khr() end
  # :call-seq: to_s -> String
  def to_s() end
  # Hints that the compiler's memory may be freed.
  # :call-seq: unload_compiler -> self
  def unload_compiler() end
  # The property CL_PLATFORM_VENDOR.
  # :call-seq: vendor -> String
  def vendor() end
  # The property CL_PLATFORM_VERSION.
  # :call-seq: version -> String
  def version() end
  # The OpenCL version, such as 3.0.
  # :call-seq: version_number -> ::Float
  def version_number() end
end

# Kernels' source or binaries. Once built, each kernel is a method:
# `program.saxpy(queue, global_work_size, *arguments, options)`.
class OpenCL::Program
  include ::OpenCL::Handle
  # The type of a pointer that comes back as an object of the class.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: by_ref -> FFI::Type::Mapped
  def self.by_ref() end
  # The same as `by_ref`.
  # The type of a pointer that comes back as an object of the class.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: ptr -> FFI::Type::Mapped
  def self.ptr() end
  # The kernel of that name, made once.
  # :call-seq: [](Symbol | String name) -> Kernel
  def []() end
  # The driver's handle, as an Integer.
  # :call-seq: address -> Integer
  def address() end
  # Each device with its binary.
  # :call-seq: binaries -> Array[[Device, String]]
  def binaries() end
  # The size in bytes of each device's binary.
  # :call-seq: binary_sizes -> Array[Integer]
  def binary_sizes() end
  # The property CL_PROGRAM_BINARY_TYPE. It needs OpenCL 1.2.
  # :call-seq: binary_type(?device_list? devices) -> Array[[Device, Program::BinaryType]]
  def binary_type() end
  # Builds with `options:` for the `device_list:`, or for all. A block is called afterwards, as
  # `|program, user_data|`.
  # :call-seq: build(?options: compiler_options?, ?device_list: device_list?, ?user_data: untyped) ?{ (Program, untyped user_data) -> void } -> self
  def build() end
  # The property CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE. It needs OpenCL 2.0.
  # :call-seq: build_global_variable_total_size(?device_list? devices) -> Array[[Device, Integer]]
  def build_global_variable_total_size() end
  # The property CL_PROGRAM_BUILD_LOG.
  # :call-seq: build_log(?device_list? devices) -> Array[[Device, String]]
  def build_log() end
  # The property CL_PROGRAM_BUILD_OPTIONS.
  # :call-seq: build_options(?device_list? devices) -> Array[[Device, String]]
  def build_options() end
  # The property CL_PROGRAM_BUILD_STATUS.
  # :call-seq: build_status(?device_list? devices) -> Array[[Device, BuildStatus]]
  def build_status() end
  # Compiles without linking. `input_headers:` maps the names that `#include` uses to programs with source.
  # :call-seq: compile(?options: compiler_options?, ?device_list: device_list?, ?input_headers: headers?, ?user_data: untyped) ?{ (Program, untyped user_data) -> void } -> self
  def compile() end
  # The property CL_PROGRAM_CONTEXT.
  # :call-seq: context -> Context
  def context() end
  # A new kernel, with arguments of its own.
  # :call-seq: create_kernel(Symbol | String name) -> Kernel
  def create_kernel() end
  # The property CL_PROGRAM_DEVICES.
  # :call-seq: devices -> Array[Device]
  def devices() end
  # The property CL_PROGRAM_IL. It needs OpenCL 2.1.
  # :call-seq: il -> String?
  def il() end
  # Every property that the object has, by the name of its accessor.
  # :call-seq: info -> Hash[Symbol, untyped]
  def info() end
  # The property CL_PROGRAM_KERNEL_NAMES. It needs OpenCL 1.2.
  # :call-seq: kernel_names -> Array[String]
  def kernel_names() end
  # A new kernel for each that it has.
  # :call-seq: kernels -> Array[Kernel]
  def kernels() end
  # Launches the kernel of that name.
  # :call-seq: method_missing(Symbol name, CommandQueue queue, extent global_work_size, *kernel_argument arguments, ?local_work_size: extent?, ?global_work_offset: extent?, ?event_wait_list: wait_list) -> Event
  def method_missing() end
  # The property CL_PROGRAM_NUM_DEVICES.
  # :call-seq: num_devices -> Integer
  def num_devices() end
  # The property CL_PROGRAM_NUM_KERNELS. It needs OpenCL 1.2.
  # :call-seq: num_kernels -> Integer
  def num_kernels() end
  # The property CL_PROGRAM_REFERENCE_COUNT.
  # :call-seq: reference_count -> Integer
  def reference_count() end
  # Lets go of the driver's object now, as the collector otherwise would. Any later use raises ReleasedError, but
  # commands that are in flight keep what they need.
  # :call-seq: release -> nil
  def release() end
  # Whether #release has been called.
  # :call-seq: released? -> bool
  def released?() end
  # The property CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT, as 0 or 1. It needs OpenCL 2.2.
  # :call-seq: scope_global_ctors_present -> Integer
  def scope_global_ctors_present() end
  # Whether CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT is true. It needs OpenCL 2.2.
  # :call-seq: scope_global_ctors_present? -> bool
  def scope_global_ctors_present?() end
  # The property CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT, as 0 or 1. It needs OpenCL 2.2.
  # :call-seq: scope_global_dtors_present -> Integer
  def scope_global_dtors_present() end
  # Whether CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT is true. It needs OpenCL 2.2.
  # :call-seq: scope_global_dtors_present? -> bool
  def scope_global_dtors_present?() end
  # See `Mem#set_destructor_callback`.
  # :call-seq: set_release_callback(?user_data: untyped) { (Integer address, untyped user_data) -> void } -> self
  def set_release_callback() end
  # Sets a constant of the program's IL. The value is typed or packed, and is cut to `size` bytes if that is given.
  # :call-seq: set_specialization_constant(Integer id, host_data value, ?Integer? size) -> self
  def set_specialization_constant() end
  # The property CL_PROGRAM_SOURCE.
  # :call-seq: source -> String
  def source() end
end

# Its members are NONE, COMPILED_OBJECT, LIBRARY, EXECUTABLE, INTERMEDIATE.
class OpenCL::Program::BinaryType < ::OpenCL::Enum; end

# A struct whose fields are also read and set by name, as `format[:image_channel_order]`. They start as zero.
#
# These names for types are used in signatures, whose notation is RBS:
#
#   type value = size | Mem | nil
class OpenCL::Record
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: alignment -> Integer
  def self.alignment() end
  # The type of a pointer that comes back as an object of the class.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: by_ref -> FFI::Type::Mapped
  def self.by_ref() end
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: members -> Array[Symbol]
  def self.members() end
  # Takes the fields in the specification's order.
  # :call-seq: new(*value values)
  def self.new() end
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: offset_of(Symbol member) -> Integer
  def self.offset_of() end
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: offsets -> Array[[Symbol, Integer]]
  def self.offsets() end
  # The same as `by_ref`.
  # The type of a pointer that comes back as an object of the class.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: ptr -> FFI::Type::Mapped
  def self.ptr() end
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: size -> Integer
  def self.size() end
  # :call-seq: ==(top other) -> bool
  def ==() end
  # A field, by its name in the specification.
  # :call-seq: [](Symbol name) -> value
  def []() end
  # Sets a field, by its name in the specification.
  # :call-seq: []=(Symbol name, value value)
  def []=() end
  # The same as `==`.
  # :call-seq: eql?(top other) -> bool
  def eql?() end
  # :call-seq: hash -> Integer
  def hash() end
  # :call-seq: inspect -> String
  def inspect() end
  # The FFI memory that it lives in, to which it moves on the first call.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: pointer -> FFI::Pointer
  def pointer() end
  # Every field, by its name in the specification.
  # :call-seq: to_h -> Hash[Symbol, value]
  def to_h() end
  # The same as `pointer`.
  # The FFI memory that it lives in, to which it moves on the first call.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: to_ptr -> FFI::Pointer
  def to_ptr() end
  # :call-seq: to_s -> String
  def to_s() end
end

# A kernel that maps each index `i` to a value, and reduces the values to one. `reduce` combines `a` and `b`, in any
# order and grouping, and `neutral` must change nothing. It is needed unless `reduce` is a sum.
#
#   dot = OpenCL::ReductionKernel.new(type: :float, arguments: "const float *x, const float *y", map: "x[i] * y[i]")
#   dot.call(x, y) # => a Float
class OpenCL::ReductionKernel
  # Builds the kernel. `type` is the result's. A `preamble` in two parts has what `reduce` needs in the first.
  # :call-seq: new(type: element_like | Accumulator, arguments: String, map: String, ?reduce: String, ?neutral: String | Numeric | nil, ?preamble: String | [String, String], ?context: Context?)
  def self.new() end
  # Reduces `count` indices, or the first array's or buffer's, to a Ruby number.
  # :call-seq: call(*kernel_argument arguments, ?count: size?) -> element_result
  def call() end
  # :call-seq: inspect -> String
  def inspect() end
end

# An object was used after its release.
class OpenCL::ReleasedError < ::OpenCL::Error; end

# Memory that has one address on the host and on the device.
class OpenCL::SVMPointer
  include ::OpenCL::SharedView
  include ::OpenCL::View
  # Only Context#svm_alloc makes one.
  # :call-seq: new(Region region, Context context, ?Region whole)
  def self.new() end
end

# How a kernel reads between and beyond an image's pixels.
class OpenCL::Sampler
  include ::OpenCL::Handle
  # The type of a pointer that comes back as an object of the class.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: by_ref -> FFI::Type::Mapped
  def self.by_ref() end
  # The same as `by_ref`.
  # The type of a pointer that comes back as an object of the class.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: ptr -> FFI::Type::Mapped
  def self.ptr() end
  # The driver's handle, as an Integer.
  # :call-seq: address -> Integer
  def address() end
  # The property CL_SAMPLER_ADDRESSING_MODE.
  # :call-seq: addressing_mode -> AddressingMode
  def addressing_mode() end
  # The property CL_SAMPLER_CONTEXT.
  # :call-seq: context -> Context
  def context() end
  # The property CL_SAMPLER_FILTER_MODE.
  # :call-seq: filter_mode -> FilterMode
  def filter_mode() end
  # The property CL_SAMPLER_NORMALIZED_COORDS, as 0 or 1.
  # :call-seq: normalized_coords -> Integer
  def normalized_coords() end
  # Whether CL_SAMPLER_NORMALIZED_COORDS is true.
  # :call-seq: normalized_coords? -> bool
  def normalized_coords?() end
  # The property CL_SAMPLER_REFERENCE_COUNT.
  # :call-seq: reference_count -> Integer
  def reference_count() end
  # Lets go of the driver's object now, as the collector otherwise would. Any later use raises ReleasedError, but
  # commands that are in flight keep what they need.
  # :call-seq: release -> nil
  def release() end
  # Whether #release has been called.
  # :call-seq: released? -> bool
  def released?() end
end

# A prefix scan from C text. `input` is the value of element `i`; `scan` combines an earlier `a` with a later `b`,
# and must be associative but need not be commutative; `output` is a statement that sees `i`, `item` (the scan up to
# and with that element) and `prev_item` (up to but without it).
#
#   peaks = OpenCL::ScanKernel.new(type: :float, arguments: "const float *x, float *y", input: "x[i]",
#                                  scan: "fmax(a, b)", neutral: "-INFINITY", output: "y[i] = item")
#   peaks.call(x, y)
#
# `input` may be evaluated twice for an element. It may read what `output` writes only at the same `i`.
class OpenCL::ScanKernel
  # Builds the kernel. `type` is that of the scanned values, and `neutral` is the one that changes nothing.
  # It is needed unless `scan` is a sum.
  # :call-seq: new(type: Symbol, arguments: String, input: String, output: String, ?scan: String, ?neutral: String | Numeric | nil, ?preamble: String, ?context: Context?)
  def self.new() end
  # Enqueues the scan of `count` elements, by default as many as the first array or buffer has, and returns the last
  # launch's Event, or nil if there are none.
  #
  # With `segment:`, the scan starts afresh every so many elements. With `stride:` too, that many segments are
  # interleaved: the columns of a row-major matrix are `segment: rows, stride: columns`.
  # :call-seq: call(*(kernel_argument | NDArray) arguments, ?count: Integer?, ?segment: Integer?, ?stride: Integer) -> Event?
  def call() end
  # :call-seq: inspect -> String
  def inspect() end
end

# Its members are OPAQUE_FD_KHR, OPAQUE_WIN32_KHR, OPAQUE_WIN32_KMT_KHR, SYNC_FD_KHR, D3D12_FENCE_KHR.
class OpenCL::SemaphoreHandleTypeKHR < ::OpenCL::Enum; end

# Its members are BINARY_KHR.
class OpenCL::SemaphoreTypeKHR < ::OpenCL::Enum; end

# Shapes that do not go together, or data that has none.
class OpenCL::ShapeError < ::ArgumentError; end

# What an SVMPointer is, with or without the ffi gem: a view that is also a kernel argument. Unless it is
# fine-grained, the host reaches it only while it is mapped.
module OpenCL::SharedView
  include ::OpenCL::View
  # The rest of the memory after `other` bytes.
  # :call-seq: +(size bytes) -> SVMPointer
  def +() end
  # The context that it was allocated in.
  # :call-seq: context -> Context
  def context() end
  # Frees the whole allocation, once the commands that use it have ended. The collector does it too.
  # :call-seq: free -> nil
  def free() end
  # Yields a view that the host may use until the block ends. See `Buffer#map`.
  # :call-seq: map(?access access) { (SVMPointer) -> T } -> T
  def map() end
end

class OpenCL::Short < ::OpenCL::Short1; end

class OpenCL::Short1 < ::OpenCL::Vector; end

class OpenCL::Short16 < ::OpenCL::Vector; end

class OpenCL::Short2 < ::OpenCL::Vector; end

class OpenCL::Short3 < ::OpenCL::Vector; end

class OpenCL::Short4 < ::OpenCL::Vector; end

class OpenCL::Short8 < ::OpenCL::Vector; end

class OpenCL::UChar < ::OpenCL::UChar1; end

class OpenCL::UChar1 < ::OpenCL::Vector; end

class OpenCL::UChar16 < ::OpenCL::Vector; end

class OpenCL::UChar2 < ::OpenCL::Vector; end

class OpenCL::UChar3 < ::OpenCL::Vector; end

class OpenCL::UChar4 < ::OpenCL::Vector; end

class OpenCL::UChar8 < ::OpenCL::Vector; end

class OpenCL::UInt < ::OpenCL::UInt1; end

class OpenCL::UInt1 < ::OpenCL::Vector; end

class OpenCL::UInt16 < ::OpenCL::Vector; end

class OpenCL::UInt2 < ::OpenCL::Vector; end

class OpenCL::UInt3 < ::OpenCL::Vector; end

class OpenCL::UInt4 < ::OpenCL::Vector; end

class OpenCL::UInt8 < ::OpenCL::Vector; end

class OpenCL::ULong < ::OpenCL::ULong1; end

class OpenCL::ULong1 < ::OpenCL::Vector; end

class OpenCL::ULong16 < ::OpenCL::Vector; end

class OpenCL::ULong2 < ::OpenCL::Vector; end

class OpenCL::ULong3 < ::OpenCL::Vector; end

class OpenCL::ULong4 < ::OpenCL::Vector; end

class OpenCL::ULong8 < ::OpenCL::Vector; end

class OpenCL::UShort < ::OpenCL::UShort1; end

class OpenCL::UShort1 < ::OpenCL::Vector; end

class OpenCL::UShort16 < ::OpenCL::Vector; end

class OpenCL::UShort2 < ::OpenCL::Vector; end

class OpenCL::UShort3 < ::OpenCL::Vector; end

class OpenCL::UShort4 < ::OpenCL::Vector; end

class OpenCL::UShort8 < ::OpenCL::Vector; end

# A universally unique identifier.
class OpenCL::UUID < ::OpenCL::Identifier; end

# The platform or device lacks a call or a property.
#
# The error of code -59.
class OpenCL::UnsupportedError < ::OpenCL::Error::INVALID_OPERATION; end

# A value of one of OpenCL C's types, such as `Float1`, `Int4` or `Half3`. A number that does not fit is refused.
class OpenCL::Vector
  # The same as `size`.
  # Its size in bytes, which is also its alignment.
  # :call-seq: alignment -> Integer
  def self.alignment() end
  # The type of a pointer that comes back as an object of the class.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: by_ref -> FFI::Type::Mapped
  def self.by_ref() end
  # The type of the vector itself, rather than of a pointer to it.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: by_value -> FFI::Type::Mapped
  def self.by_value() end
  # The class's ElementType.
  # :call-seq: element -> ElementType
  def self.element() end
  # The names of the class's lanes.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: members -> Array[Symbol]
  def self.members() end
  # Lanes that are not given are zero.
  # :call-seq: new(*number lanes)
  def self.new() end
  # Where a lane starts, in bytes.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: offset_of(Symbol member) -> Integer
  def self.offset_of() end
  # Each lane's name, with where it starts.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: offsets -> Array[[Symbol, Integer]]
  def self.offsets() end
  # The same as `by_ref`.
  # The type of a pointer that comes back as an object of the class.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: ptr -> FFI::Type::Mapped
  def self.ptr() end
  # Its size in bytes, which is also its alignment.
  # :call-seq: size -> Integer
  def self.size() end
  # The same as `by_value`.
  # The type of the vector itself, rather than of a pointer to it.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: val -> FFI::Type::Mapped
  def self.val() end
  # :call-seq: ==(top other) -> bool
  def ==() end
  # A lane, by its index or its name (`:s0`).
  # :call-seq: [](Integer | Symbol lane) -> (Integer | ::Float)
  def []() end
  # Sets a lane, by its index or its name.
  # :call-seq: []=(Integer | Symbol lane, number value)
  def []=() end
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: alignment(*member)
  def alignment() end
  # Its ElementType.
  # :call-seq: element -> ElementType
  def element() end
  # :call-seq: inspect -> String
  def inspect() end
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: members(*member)
  def members() end
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: offset_of(*member)
  def offset_of() end
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: offsets(*member)
  def offsets() end
  # The FFI memory that it lives in, to which it moves on the first call.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: pointer -> FFI::AbstractMemory
  def pointer() end
  # Gives lane 0.
  # :call-seq: s0
  def s0() end
  # Gives lane 0.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: s0
  def s0() end
  # Sets lane 0.
  # :call-seq: s0=(value)
  def s0=() end
  # Sets lane 0.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: s0=(value)
  def s0=() end
  # Gives lane 1, of a vector that has so many.
  # :call-seq: s1
  def s1() end
  # Gives lane 1, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: s1
  def s1() end
  # Sets lane 1, of a vector that has so many.
  # :call-seq: s1=(value)
  def s1=() end
  # Sets lane 1, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: s1=(value)
  def s1=() end
  # Gives lane 2, of a vector that has so many.
  # :call-seq: s2
  def s2() end
  # Gives lane 2, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: s2
  def s2() end
  # Sets lane 2, of a vector that has so many.
  # :call-seq: s2=(value)
  def s2=() end
  # Sets lane 2, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: s2=(value)
  def s2=() end
  # Gives lane 3, of a vector that has so many.
  # :call-seq: s3
  def s3() end
  # Gives lane 3, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: s3
  def s3() end
  # Sets lane 3, of a vector that has so many.
  # :call-seq: s3=(value)
  def s3=() end
  # Sets lane 3, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: s3=(value)
  def s3=() end
  # Gives lane 4, of a vector that has so many.
  # :call-seq: s4
  def s4() end
  # Gives lane 4, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: s4
  def s4() end
  # Sets lane 4, of a vector that has so many.
  # :call-seq: s4=(value)
  def s4=() end
  # Sets lane 4, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: s4=(value)
  def s4=() end
  # Gives lane 5, of a vector that has so many.
  # :call-seq: s5
  def s5() end
  # Gives lane 5, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: s5
  def s5() end
  # Sets lane 5, of a vector that has so many.
  # :call-seq: s5=(value)
  def s5=() end
  # Sets lane 5, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: s5=(value)
  def s5=() end
  # Gives lane 6, of a vector that has so many.
  # :call-seq: s6
  def s6() end
  # Gives lane 6, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: s6
  def s6() end
  # Sets lane 6, of a vector that has so many.
  # :call-seq: s6=(value)
  def s6=() end
  # Sets lane 6, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: s6=(value)
  def s6=() end
  # Gives lane 7, of a vector that has so many.
  # :call-seq: s7
  def s7() end
  # Gives lane 7, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: s7
  def s7() end
  # Sets lane 7, of a vector that has so many.
  # :call-seq: s7=(value)
  def s7=() end
  # Sets lane 7, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: s7=(value)
  def s7=() end
  # Gives lane 8, of a vector that has so many.
  # :call-seq: s8
  def s8() end
  # Gives lane 8, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: s8
  def s8() end
  # Sets lane 8, of a vector that has so many.
  # :call-seq: s8=(value)
  def s8=() end
  # Sets lane 8, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: s8=(value)
  def s8=() end
  # Gives lane 9, of a vector that has so many.
  # :call-seq: s9
  def s9() end
  # Gives lane 9, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: s9
  def s9() end
  # Sets lane 9, of a vector that has so many.
  # :call-seq: s9=(value)
  def s9=() end
  # Sets lane 9, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: s9=(value)
  def s9=() end
  # Gives lane 10, of a vector that has so many.
  # :call-seq: sa
  def sa() end
  # Gives lane 10, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: sa
  def sa() end
  # Sets lane 10, of a vector that has so many.
  # :call-seq: sa=(value)
  def sa=() end
  # Sets lane 10, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: sa=(value)
  def sa=() end
  # Gives lane 11, of a vector that has so many.
  # :call-seq: sb
  def sb() end
  # Gives lane 11, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: sb
  def sb() end
  # Sets lane 11, of a vector that has so many.
  # :call-seq: sb=(value)
  def sb=() end
  # Sets lane 11, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: sb=(value)
  def sb=() end
  # Gives lane 12, of a vector that has so many.
  # :call-seq: sc
  def sc() end
  # Gives lane 12, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: sc
  def sc() end
  # Sets lane 12, of a vector that has so many.
  # :call-seq: sc=(value)
  def sc=() end
  # Sets lane 12, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: sc=(value)
  def sc=() end
  # Gives lane 13, of a vector that has so many.
  # :call-seq: sd
  def sd() end
  # Gives lane 13, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: sd
  def sd() end
  # Sets lane 13, of a vector that has so many.
  # :call-seq: sd=(value)
  def sd=() end
  # Sets lane 13, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: sd=(value)
  def sd=() end
  # Gives lane 14, of a vector that has so many.
  # :call-seq: se
  def se() end
  # Gives lane 14, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: se
  def se() end
  # Sets lane 14, of a vector that has so many.
  # :call-seq: se=(value)
  def se=() end
  # Sets lane 14, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: se=(value)
  def se=() end
  # Gives lane 15, of a vector that has so many.
  # :call-seq: sf
  def sf() end
  # Gives lane 15, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: sf
  def sf() end
  # Sets lane 15, of a vector that has so many.
  # :call-seq: sf=(value)
  def sf=() end
  # Sets lane 15, of a vector that has so many.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: sf=(value)
  def sf=() end
  # Its size in bytes.
  # :call-seq: size -> Integer
  def size() end
  # Takes its lanes from packed bytes.
  # :call-seq: store_binary(String bytes) -> self
  def store_binary() end
  # The lanes as numbers.
  # :call-seq: to_a -> (Array[Integer] | Array[::Float])
  def to_a() end
  # The packed bytes.
  # :call-seq: to_binary -> String
  def to_binary() end
  # The same as `pointer`.
  # The FFI memory that it lives in, to which it moves on the first call.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: to_ptr -> FFI::AbstractMemory
  def to_ptr() end
  # :call-seq: to_s -> String
  def to_s() end
  # The lanes as numbers.
  # Only after `require "opencl_ruby_ffi"`.
  # :call-seq: values
  def values() end
end

# A version as OpenCL 3.0 packs it into 32 bits.
class OpenCL::Version
  include ::Comparable
  # The Version that a packed one stands for.
  # :call-seq: from_int(Integer packed) -> Version
  def self.from_int() end
  # The major number of a packed version.
  # :call-seq: major(Integer packed) -> Integer
  def self.major() end
  # Packs the three numbers into one Integer.
  # :call-seq: make(Integer major, ?Integer minor, ?Integer patch) -> Integer
  def self.make() end
  # The minor number of a packed version.
  # :call-seq: minor(Integer packed) -> Integer
  def self.minor() end
  # Takes its three numbers.
  # :call-seq: new(Integer major, ?Integer minor, ?Integer patch)
  def self.new() end
  # The patch number of a packed version.
  # :call-seq: patch(Integer packed) -> Integer
  def self.patch() end
  # Compares by major, minor and then patch number.
  # :call-seq:
  #   <=>(Version other) -> Integer
  #   <=>(top other) -> Integer?
  def <=>() end
  # :call-seq: inspect -> String
  def inspect() end
  # One of its three numbers.
  # :call-seq: major -> Integer
  def major() end
  # One of its three numbers.
  # :call-seq: minor -> Integer
  def minor() end
  # One of its three numbers.
  # :call-seq: patch -> Integer
  def patch() end
  # The three numbers, packed into one Integer.
  # :call-seq: to_i -> Integer
  def to_i() end
  # The same as `to_i`.
  # The three numbers, packed into one Integer.
  # :call-seq: to_int -> Integer
  def to_int() end
  # :call-seq: to_s -> String
  def to_s() end
end

# Host memory that a driver owns. Every access is checked, and it can stand wherever host data can.
module OpenCL::View
  # Where it starts, for a library that takes raw addresses.
  # :call-seq: address -> Integer
  def address() end
  # :call-seq: inspect -> String
  def inspect() end
  # A binary String of `size` bytes from `offset`, or of all the rest.
  # :call-seq: read(?offset: size?, ?size: size?) -> String
  def read() end
  # The size in bytes.
  # :call-seq: size -> Integer
  def size() end
  # A view of a part of the same memory.
  # :call-seq: slice(size offset, size size) -> self
  def slice() end
  # The contents as elements of `type`.
  # :call-seq: to_a(?element_like type) -> Array[element_result]
  def to_a() end
  # Copies host data to `offset`. An Array is packed as `type`.
  # :call-seq: write(host_data data, ?offset: size?, ?type: element_like?) -> self
  def write() end
end
