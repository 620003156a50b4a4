# frozen_string_literal: true

module OpenCL
  # Makes a buffer of Ruby's values, or of zeros.
  module NewBuffer
    class << self
      # See `Context#buffer`.
      def create(context, data, options)
        options = Options.check(options, %i[type count flags])
        raise ArgumentError, "a buffer takes either data or `count:`" if data.nil? == options[:count].nil?

        element = element_for(data, options[:type])
        source = data && HostData.source(data, element)
        size = size_for(source, options[:count], element)
        flags = Options.flags(options[:flags])
        return from_host(context, data || HostData.blank(size), size, flags, element) if flags.anybits?(host_flags)

        buffer = context.create_buffer(size, flags:, type: element)
        source ? buffer.write(source) : buffer.fill("\0" * element.size)
      end

      private

      # The flags with which the first contents cannot be, or are not to be, written afterwards.
      def host_flags = Mem::HOST_READ_ONLY | Mem::HOST_NO_ACCESS | Mem::COPY_HOST_PTR | Mem::USE_HOST_PTR

      def from_host(context, data, size, flags, element)
        flags |= Mem::COPY_HOST_PTR if flags.nobits?(Mem::USE_HOST_PTR)
        context.create_buffer(size, flags:, type: element, host_ptr: data)
      end

      def element_for(data, type)
        return ElementType[type].tap { |element| check_type(data, element) } if type
        raise ArgumentError, "an Array needs `type:`, such as :float or :int" if data.is_a?(Array)

        HostData.element_of(data) || ElementType[:uchar]
      end

      # Here `type:` reads as a conversion, so not even an array of bytes stands for another type.
      def check_type(data, element)
        own = HostData.element_of(data)
        return HostData.check_element(data, element) if own.nil? || own.scalar == element.scalar

        raise TypeError, "this #{data.class} holds #{own}, not #{element}: convert it, or reinterpret with `Buffer#as`"
      end

      def size_for(source, count, element)
        return Options.size(count, :count) * element.size unless source

        size = HostData.size_of(source)
        (size % element.size).zero? ? size : raise(ArgumentError, "#{size} bytes are not a whole number of #{element}s")
      end
    end
  end
end
