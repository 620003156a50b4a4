# frozen_string_literal: true

module OpenCL
  # Devices that share memory objects and programs.
  class Context
    include Handle

    OPTIONS = %i[properties user_data].freeze

    info_table "context", "CONTEXT_"

    class << self
      # A context of one or more devices. A block hears the driver's error reports, as
      # `|message, private_info, size, user_data|`.
      def create(devices, options = nil, &block)
        options = Options.check(options, OPTIONS)
        properties = pairs(options[:properties]).flatten.map { |item| item.is_a?(Handle) ? item.address : item.to_int }
        return native_create(devices, properties, nil) unless block

        listener = ->(message) { block.call(message, nil, 0, options[:user_data]) }
        Dispatcher.expect(listener, lasting: true) { |token| native_create(devices, properties, token) }
      end

      private

      # The list may end in a zero, as it does in C.
      def pairs(properties) = Array(properties).each_slice(2).take_while { |name, _| name != 0 }.uniq(&:first)
    end

    def platform = devices.first.platform
    def context = self
    def num_devices = devices.size

    # The properties that it was made with, as in C: names and values by turns, and a zero after them.
    def properties
      native_query(PROPERTIES).unpack("j*").each_slice(2).flat_map do |name, value|
        next 0 if name.zero?

        [Properties.new(name), name == PLATFORM ? platform : value]
      end
    end

    def create_command_queue(device, options = nil)
      options = Options.check(options, %i[properties size])
      more = options[:size] ? [CommandQueue::SIZE, Options.size(options[:size], :size)] : []
      native_create_queue(device, Options.flags(options[:properties]), more)
    end

    # This object's own queue, on its first device.
    def queue
      @queue = create_command_queue(devices.first) if !@queue || @queue.released? || released?
      @queue
    end

    # A buffer of `size` bytes, whose contents are undefined unless it has a `host_ptr`.
    def create_buffer(size, options = nil)
      options = Options.check(options, %i[flags host_ptr properties type])
      flags = Options.flags(options[:flags])
      element = options[:type] && ElementType[options[:type]]
      host = HostData.initial(options[:host_ptr], flags, element)
      HostData.lend { native_create_buffer(Options.size(size, "a buffer's size"), flags, host, element) }
    end

    # A typed buffer that holds `data`, or else `count` zeros.
    def buffer(data = nil, options = nil) = Buffer.create(self, *(data.is_a?(Hash) ? [nil, data] : [data, options]))

    # Zeroed host memory that this context's devices reach at full speed.
    def pinned_memory(bytes) = PinnedMemory.new(native_pin(Options.size(bytes, "the size of pinned memory")))

    def create_program_with_source(strings)
      parts = [strings].flatten.compact.map { |text| String.new(text, encoding: Encoding::BINARY).delete_prefix(BOM) }
      raise Error.for(INVALID_VALUE, "a program needs some source") if parts.empty?

      native_program_from_source(parts.join)
    end

    # Returns the program, and each device with its binary's status.
    def create_program_with_binary(device_list, binaries)
      program, statuses = native_program_from_binaries(device_list, [binaries].flatten)
      [program, [device_list].flatten.zip(statuses)]
    end

    # A built program. The options are those of `Program#build`.
    def build(source, options = nil, &) = create_program_with_source(source).build(options, &)

    BOM = "\uFEFF".b.freeze
    private_constant :BOM

    private

    def inspect_summary = devices.map(&:name).join(", ")
  end
end
