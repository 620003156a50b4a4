# frozen_string_literal: true

module OpenCL
  class NDArray
    # Bringing the elements to the host. Each of these waits for them.
    module Export
      # How many elements `inspect` shows at most.
      SHOWN = 24
      SHOWN_DIGITS = { half: 4, float: 7 }.freeze
      # The types that NArray lacks, as the nearest that it has.
      FOR_NARRAY = { bool: :uchar, char: :short, ushort: :int, uint: :double, long: :double, ulong: :double,
                     half: :float }.freeze
      private_constant :SHOWN, :SHOWN_DIGITS, :FOR_NARRAY

      # The elements in row-major order, as a binary String.
      def to_binary
        return dup.to_binary unless contiguous?

        with_buffer { |buffer, offset| buffer.read(offset:, size: size * element_size) }
      end

      # Nested Arrays; for an array without dimensions, its number.
      def to_a = nest(elements, shape)

      %i[to_i to_f to_c].each do |name|
        define_method(name) { only_element(name).public_send(name) }
      end

      # The number of an array without dimensions, and any other array itself.
      def extract = ndim.zero? ? to_a : self

      # An NArray, whose shape is this one's reversed. The script must have required narray. NArray has no 64-bit
      # integers, so those become doubles, and one that no double equals raises RangeError.
      def to_narray
        type = FOR_NARRAY.fetch(element_type, element_type)
        code = HostData::NARRAY_TYPES.key(Types.stored(type))
        return ::NArray.new(code, 0) if empty?

        ::NArray.to_na(exact_binary(type), code, *(ndim.zero? ? 1 : shape.reverse))
      end

      # A Numo::NArray, which for a mask is a Numo::Bit, and for halves an SFloat. The script must have required
      # numo/narray.
      def to_numo
        return as(:float).to_numo if element_type == :half

        NumoData.build(element_type == :bool ? :bool : c_type, to_binary, shape)
      end

      def inspect
        "#<#{self.class.name}: #{element_type}#{shape} #{preview}>"
      rescue Error => e
        "#<#{self.class.name}: #{element_type}#{shape} (#{e.name})>"
      end
      alias to_s inspect

      protected

      # The first element of a new result, which no other queue has touched.
      def number = with_buffer { |buffer, _| Scalars.unpack(engine.fetch(buffer, element_size), element_type).first }

      private

      def elements = Scalars.unpack(to_binary, element_type)

      def only_element(method)
        size == 1 ? elements.first : raise(TypeError, "#{method} needs one element, not an array of shape #{shape}")
      end

      def with_buffer
        buffer, offset = native_buffer
        yield buffer, offset
      ensure
        buffer&.release
      end

      # Doubles are made on the host, since the device may have none.
      def exact_binary(type)
        return cast_to(type).to_binary if type != :double || element_type == :double

        integers = elements
        lost = integers.find { |integer| integer.to_f.to_i != integer }
        raise RangeError, "#{lost} has no equal among NArray's doubles: use `to_a` or `to_numo`" if lost

        integers.pack("d*")
      end

      def nest(values, sizes)
        return values.first if sizes.empty?

        sizes.each_index.drop(1).reverse_each.reduce(values) do |rows, axis|
          sizes[axis].zero? ? Array.new(Shapes.count(sizes.take(axis))) { [] } : rows.each_slice(sizes[axis]).to_a
        end
      end

      def preview
        return "[]" if empty?

        most = size <= SHOWN ? SHOWN : (SHOWN**(1.0 / ndim)).floor.clamp(1, 8)
        evaluate
        show(peek([0...most] * ndim, &:to_a), shape)
      end

      def show(values, sizes)
        return show_number(values) if sizes.empty?

        "[#{[*values.map { |value| show(value, sizes.drop(1)) }, *("..." if values.size < sizes.first)].join(", ")}]"
      end

      def show_number(value) = (value.real? ? shortened(value) : Complex(*value.rect.map { shortened(_1) })).to_s

      def shortened(real)
        digits = SHOWN_DIGITS[Types.part(element_type)]
        digits && real.finite? ? format("%.#{digits}g", real).to_f : real
      end
    end
  end
end
