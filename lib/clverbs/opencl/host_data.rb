# frozen_string_literal: true

# The host's side of a transfer.
module OpenCL
  # Turns whatever a script has data in into something whose memory the extension can pin: in place where the type
  # allows it, and through a copy where it does not.
  module HostData
    NARRAY_TYPES = {
      1 => :uchar, 2 => :short, 3 => :int, 4 => :float, 5 => :double, 6 => :float2, 7 => :double2
    }.freeze
    NUMO_TYPES = {
      "Int8" => :char, "UInt8" => :uchar, "Int16" => :short, "UInt16" => :ushort, "Int32" => :int, "UInt32" => :uint,
      "Int64" => :long, "UInt64" => :ulong, "SFloat" => :float, "DFloat" => :double, "SComplex" => :float2,
      "DComplex" => :double2
    }.transform_keys { |name| "Numo::#{name}" }.freeze

    class << self
      # Data for a driver to read. An Array is packed as `element`s.
      def source(data, element = nil)
        return data if data.is_a?(String)

        in_place(data) || HostCopy.pending_bytes(data) || snapshot(data, element)
      end

      # Data for a driver to write to.
      def target(data, element = nil)
        return data if data.is_a?(String)

        in_place(data) || copy_of(data, element)
      end

      # Data for a memory object to start from or, with USE_HOST_PTR among its flags, to live in.
      def initial(data, flags, element = nil)
        return if data.nil?

        flags.anybits?(Mem::USE_HOST_PTR) ? backing(data, flags) : data && source(data, element)
      end

      # The bytes of one value, such as a fill pattern: a typed one, packed data, or a plain one of type `element`.
      def value(data, element, size = nil)
        data = typed(element).pack_one(data) if data.is_a?(Numeric) || data.is_a?(Array)
        check_element(data, element)
        data = source(data)
        blank(size || size_of(data)).tap { |bytes| lend { copy(bytes, data, bytes.bytesize) } }
      end

      # The ElementType that `data` knows itself to have, if any.
      def element_of(data)
        return data.element if data.is_a?(Vector)

        name = narray?(data) ? NARRAY_TYPES[data.typecode] : NUMO_TYPES[data.class.name]
        name && ElementType[name]
      end

      # Reports data that knows its elements to be of another scalar type than `element`. Bytes stand for anything.
      def check_element(data, element)
        own = element_of(data)
        return unless own && element && own.scalar != element.scalar && own.size > 1 && element.size > 1

        Mistakes.report(TypeError, "this #{data.class} holds #{own}, but the buffer holds #{element}")
      end

      # Ruby takes zeroed pages from the system for this, so it costs nothing until they are touched.
      def blank(size) = "\0".b * size

      # Runs a native call that borrows host data. However that ends, what stays held will be let go in time.
      def lend
        yield
      ensure
        Dispatcher.attend
      end

      private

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

      # What is not recognised is left to the extension, which tries the MemoryView protocol.
      def foreign_in_place(data)
        return narray_memory(data) if narray?(data)

        data unless data.respond_to?(:to_binary)
      end

      def copy_of(data, element)
        raise FrozenError.new("can't read into a frozen #{data.class}", receiver: data) if read_only?(data)

        store = storer(data, element)
        bytes = HostCopy.pending_bytes(data)
        bytes ||= data.is_a?(Array) && data.none? ? blank(data.size * typed(element).size) : snapshot(data, element).dup
        HostCopy.new(data, bytes, &store)
      end

      def read_only?(data) = data.frozen? || (data.is_a?(IO::Buffer) && data.readonly?)

      def snapshot(data, element)
        case data
        when Array then typed(element).pack(data)
        when IO::Buffer then data.empty? ? "".b : data.get_string
        else numo_objects?(data) ? refuse_objects(data) : data.to_binary
        end
      end

      def storer(data, element)
        case data
        when Array then ->(bytes) { data.replace(element.unpack(bytes)) }
        when IO::Buffer then ->(bytes) { data.set_string(bytes) }
        else foreign_storer(data)
        end
      end

      # Numo's `store_binary` writes a view's bytes to the start of its parent.
      def foreign_storer(data)
        raise TypeError, "can't read into a #{data.class}" unless data.respond_to?(:store_binary)
        return data.method(:store_binary) unless data.respond_to?(:contiguous?)

        ->(bytes) { data.store(data.class.from_binary(bytes, data.shape)) }
      end

      def typed(element)
        element or raise TypeError, "plain numbers need a type: make the buffer with `type:`, or pass packed data"
      end

      def narray?(data) = defined?(::NArray) && data.is_a?(::NArray)
      def numo_objects?(data) = defined?(::Numo::RObject) && data.instance_of?(::Numo::RObject)

      def narray_memory(narray)
        refuse_objects(narray) unless element_of(narray)
        RawMemory.new(narray, narray_address(narray), narray.total * narray.element_size)
      end

      def refuse_objects(data) = raise(TypeError, "this #{data.class} holds Ruby objects, which a device cannot use")
    end
  end

  private_constant :HostData, :Region
end
