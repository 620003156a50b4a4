# frozen_string_literal: true

module OpenCL
  # Devices that share memory objects and programs.
  class Context
    include Handle

    info_table "context", "CONTEXT_"

    QUEUE_LOCK = Mutex.new
    private_constant :QUEUE_LOCK

    class << self
      private

      # See `OpenCL.create_context`.
      def create(devices, options, &block)
        options = Options.check(options, Options::CONTEXT)
        properties = pairs(options[:properties]).flatten.map do |item|
          item.respond_to?(:address) ? item.address : Integer(item)
        end
        ask_oclgrind_for_races
        return native_create(devices, properties, nil) unless block

        listener = ->(message) { block.call(message, nil, 0, options[:user_data]) }
        Dispatcher.register(listener, lasting: true) { |token| native_create(devices, properties, token) }
      end

      # The oclgrind command is run to find faults, but looks for races only if it is told to.
      def ask_oclgrind_for_races
        ENV["OCLGRIND_DATA_RACES"] ||= "1" if ENV.fetch("LD_PRELOAD", "").b.include?("liboclgrind")
      end

      # The list may end in a zero, as it does in C.
      def pairs(properties) = Array(properties).each_slice(2).take_while { |name, _| name != 0 }.uniq(&:first)
    end

    # The platform of its devices.
    def platform = devices.first.platform

    # The context itself.
    def context = self

    def num_devices = devices.size

    # The properties that it was made with, as in C: names and values by turns, and a zero after them.
    def properties
      native_query(PROPERTIES).unpack("j*").each_slice(2).flat_map do |name, value|
        next 0 if name.zero?

        [Properties.new(name), name == PLATFORM ? platform : value]
      end
    end

    # A new queue. The `properties:` are flags such as `CommandQueue::PROFILING_ENABLE`, and a queue on the device may
    # have a `size:`.
    def create_command_queue(device, options = nil)
      options = Options.check(options, %i[properties size])
      more = options[:size] ? [CommandQueue::SIZE, Options.size(options[:size], :size)] : []
      properties = Options.flags(options[:properties])
      queue = native_create_queue(device, properties, more)
      properties.anybits?(CommandQueue::ON_DEVICE) ? DEVICE_QUEUES[queue.address] = queue : queue
    end

    # This object's own queue, on its first device.
    def queue
      known = @queue
      return known if known && !known.released? && !released?

      QUEUE_LOCK.synchronize { @queue.equal?(known) ? @queue = create_command_queue(devices.first) : @queue }
    end

    # A buffer of `size` bytes, whose contents are undefined unless it has a `host_ptr`.
    def create_buffer(size, options = nil)
      options = Options.check(options, %i[flags host_ptr properties type])
      flags = memory_flags(options)
      element = options[:type] && ElementType[options[:type]]
      host = HostData.initial(options[:host_ptr], flags, element)
      HostData.lend { native_create_buffer(Options.size(size, "a buffer's size"), flags, host, element) }
    end

    # A typed buffer that holds `data`, or else `count` zeros.
    def buffer(data = nil, options = nil) = NewBuffer.create(self, *(data.is_a?(Hash) ? [nil, data] : [data, options]))

    # Zeroed host memory that this context's devices reach at full speed.
    def pinned_memory(bytes) = PinnedMemory.new(native_pin(Options.size(bytes, "the size of pinned memory")))

    # Shared virtual memory, of undefined contents. The options are `flags:` and `alignment:`.
    def svm_alloc(size, options = nil)
      options = Options.check(options, %i[flags alignment])
      flags = Options.flags(options[:flags])
      flags |= Mem::READ_WRITE if flags.nobits?(Mem::READ_ONLY | Mem::WRITE_ONLY)
      region = native_allocate_svm(flags, Options.size(size, "the size of SVM"), Options.size_at(options, :alignment))
      # A second object for this context, which releasing this one leaves usable.
      SVMPointer.new(region, native_new_reference)
    end

    # Frees the whole allocation, once the commands that use it have ended.
    def svm_free(pointer) = SVM.find(pointer).free

    # A pipe that holds `max_packets` packets of `packet_size` bytes. It needs OpenCL 2.0.
    def create_pipe(packet_size, max_packets, options = nil)
      native_create_pipe(memory_flags(Options.check(options, %i[flags properties])), packet_size, max_packets)
    end

    # Makes a queue that lives on the device its default one. It needs OpenCL 2.1.
    def set_default_device_command_queue(device, queue)
      native_set_default_queue(device, queue)
      self
    end

    # See `Mem#set_destructor_callback`.
    def set_destructor_callback(options = nil, &block) = register_destructor(options, block)

    OPENGL = %i[create_event_from_glsync_khr create_event_from_GLsync_KHR get_gl_info_khr].freeze
    private_constant :OPENGL

    OPENGL.each do |name|
      define_method(name) { |_| raise UnsupportedError, "#{name}: OpenGL sharing is not supported" }
    end

    private

    # Memory objects have properties only for sharing them with other APIs.
    def memory_flags(options)
      properties = Array(options[:properties]) - [0]
      raise Error.for(INVALID_PROPERTY, "memory objects take no properties") unless properties.empty?

      Options.flags(options[:flags])
    end

    def inspect_summary = devices.map(&:name).join(", ")
  end
end
