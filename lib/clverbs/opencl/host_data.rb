# frozen_string_literal: true

# The host's side of a transfer.
module OpenCL
  # Turns whatever a script has data in into something whose memory the extension can pin: in place where the type
  # allows it, and through a copy where it does not.
  module HostData
    NARRAY_TYPES = {
      1 => :uchar, 2 => :short, 3 => :int, 4 => :float, 5 => :double, 6 => :float2, 7 => :double2
    }.freeze
    COMPLEX_TYPES = { complex_float: :float2, complex_double: :double2 }.freeze

    class << self
      # Data for a driver to read as `element`s, which is what an Array is packed as.
      def source(data, element = nil)
        return data if data.is_a?(String)

        check_kind(data, element)
        in_place(data) || HostCopy.pending_bytes(data, element) || snapshot(data, element)
      end

      # Data for a driver to write `element`s to.
      def target(data, element = nil)
        return data if data.is_a?(String)

        check_kind(data, element)
        in_place(data) || copy_of(data, element)
      end

      # Data for a memory object to start from or, with USE_HOST_PTR among its flags, to live in.
      def initial(data, flags, element = nil)
        return if data.nil?
        return data && source(data, element) if flags.nobits?(Mem::USE_HOST_PTR)

        check_kind(data, element)
        backing(data, flags)
      end

      # The bytes of one value, such as a fill pattern: a typed one, packed data, or a plain one of type `element`.
      def value(data, element, size = nil)
        data = typed(element).pack_one(data) if data.is_a?(Numeric) || data.is_a?(Array)
        check_element(data, element)
        data = source(data)
        blank(size || size_of(data)).tap { |bytes| lend { copy(bytes, data, bytes.bytesize) } }
      end

      # What `data` knows itself to hold: an ElementType, :bool for a mask, a MemoryView of records, or nil.
      def contents_of(data)
        case data
        when String, Array, HostRange, RawMemory, IO::Buffer, nil then nil
        when Vector, View then data.__send__(:element)
        else foreign_contents(data)
        end
      end

      # The ElementType that a buffer of `data` has, if that is known. A driver's own memory is copied as bytes.
      def element_of(data)
        contents = contents_of(data) unless data.is_a?(View)
        contents == :bool ? ElementType[:uchar] : (contents if contents.is_a?(ElementType))
      end

      # Reports data that knows its elements to be of another scalar type than `element`, unless the block passes that
      # type. Bytes stand for anything, but a mask's elements are not bytes.
      def check_element(data, element)
        own = contents_of(data)
        return if !own || !element || fits?(own, element) || (block_given? && yield(own))

        Strictness.report(TypeError, "this #{data.class} holds #{own}, but the other side holds #{element}")
      end

      # Whether it is an array of the narray gem. After `include Numo`, `NArray` may name Numo's class instead.
      def narray?(data) = defined?(::NArray) && data.is_a?(::NArray) && !numo?(data)
      def numo?(data) = defined?(::Numo::NArray) && data.is_a?(::Numo::NArray)

      # Ruby takes zeroed pages from the system for this, so it costs nothing until they are touched.
      def blank(size) = "\0".b * size

      # Runs a native call that borrows host data. However that ends, what stays held will be let go in time.
      def lend
        yield
      ensure
        Dispatcher.ensure_running
      end

      # The same for a command of `queue` that may write to `host`. The block gives its event.
      def lend_to(queue, host, &) = lend(&).tap { |event| host.follow(queue, event) if host.is_a?(HostCopy) }

      private

      def fits?(own, element)
        element.size == 1 || (own.is_a?(ElementType) && (own.size == 1 || own.scalar == element.scalar))
      end

      def foreign_contents(data)
        return named(NumoData.type_of(data)) if numo?(data)
        return named(NARRAY_TYPES[data.typecode] || refuse_objects(data)) if narray?(data)
        return named(COMPLEX_TYPES.fetch(data.element_type, data.element_type)) if ndarray?(data)

        MemoryView.of(data)&.contents
      end

      # It is told by its methods, so that asking does not load the class.
      def ndarray?(data) = data.respond_to?(:element_type) && data.respond_to?(:to_binary)
      def named(type) = type == :bool ? type : ElementType[type]

      # A command, like a kernel's pointer, also takes integers of the other sign, and 16-bit ones as halves' bits:
      # NArray has no unsigned types, and no library has halves.
      def check_kind(data, element)
        check_element(data, element) do |own|
          own.is_a?(ElementType) && integer_size(own)&.then { |size| size == integer_size(element) }
        end
      end

      def integer_size(element) = (ElementType[element.scalar].size unless %i[float double].include?(element.scalar))

      def backing(data, flags)
        return data.dup if data.is_a?(String) && data.frozen? && flags.anybits?(Mem::READ_ONLY)

        in_place(data) or raise TypeError, "USE_HOST_PTR cannot use a #{data.class} in place: use COPY_HOST_PTR"
      end

      def in_place(data)
        case data
        when View then data.region
        when Array, Vector then nil
        when nil, false then raise TypeError, "#{data.inspect} is not host data"
        # Locking a slice would not keep its parent from being freed.
        when IO::Buffer then data if data.internal? || data.mapped?
        else foreign_in_place(data)
        end
      end

      # The rest is left to the extension, which knows NArray and tries the MemoryView protocol.
      def foreign_in_place(data) = (data if narray?(data) || !data.respond_to?(:to_binary))

      def copy_of(data, element)
        raise FrozenError.new("can't read into a frozen #{data.class}", receiver: data) if read_only?(data)

        store = storer(data, element)
        HostCopy.new(data, HostCopy.pending_bytes(data, element) || bytes_before_read(data, element), element, &store)
      end

      # What a partial read leaves in the rest. A fresh `Array.new(n)` or `Numo::SFloat.new(n)` has no values yet.
      def bytes_before_read(data, element)
        return blank(data.size * typed(element).size) if data.is_a?(Array) && data.none?

        data.allocate if numo?(data)
        snapshot(data, element).dup
      end

      def read_only?(data) = data.frozen? || (data.is_a?(IO::Buffer) && data.readonly?)

      def snapshot(data, element)
        case data
        when Array then typed(element).pack(data)
        when IO::Buffer then data.empty? ? "".b : data.get_string
        else numo?(data) ? NumoData.bytes(data) : data.to_binary
        end
      end

      def storer(data, element)
        case data
        when Array then ->(bytes) { data.replace(element.unpack(bytes)) }
        when IO::Buffer then ->(bytes) { data.set_string(bytes) }
        else foreign_storer(data)
        end
      end

      def foreign_storer(data)
        return ->(bytes) { NumoData.store(data, bytes) } if numo?(data)

        if data.respond_to?(:store_binary)
          data.method(:store_binary)
        else
          raise(TypeError,
                "can't read into a #{data.class}")
        end
      end

      def typed(element)
        element or raise TypeError, "plain numbers need a type: make the buffer with `type:`, or pass packed data"
      end

      def refuse_objects(data) = raise(TypeError, "this #{data.class} holds Ruby objects, which a device cannot use")
    end
  end

  private_constant :HostData, :HostRange
end
