# frozen_string_literal: true

module OpenCL
  class NDArray
    # Finds the bytes, the shape and the type of host data.
    module Import
      class << self
        def read(data, type, engine)
          return nested(data, type, engine) if data.is_a?(Array) || data.is_a?(Numeric)
          raise TypeError, Scalars.stray_truth(data, "an array") if Scalars.truth?(data)

          own = type_of(data)
          shape = own && shape_of(data)
          shape ? [data, shape, Types.check(own, engine)] : packed(data, type)
        end

        # The shape of nested Arrays, and their values in row-major order.
        def flatten(data)
          shape = outline(data)
          values = shape.each_with_index.reduce([data]) do |rows, (length, axis)|
            odd = rows.index { |row| !row.is_a?(Array) || row.size != length }
            raise ragged(shape, axis, rows[odd]) if odd

            rows.flatten(1)
          end
          raise ragged(shape, shape.size, values.grep(Array).first) if values.any?(Array)

          [shape, values]
        end

        private

        def type_of(data)
          own = HostData.contents_of(data) unless data.is_a?(View)
          raise TypeError, "this #{data.class} holds #{own}, which an array cannot" if own.is_a?(MemoryView)

          own.is_a?(ElementType) ? Types.holding(own.name) : own
        end

        def shape_of(data)
          # NArray's first axis is the one that varies fastest.
          return Shapes.check(data.empty? ? 0 : data.shape.reverse) if HostData.narray?(data)
          return Shapes.check(data.empty? && data.shape.empty? ? 0 : data.shape) if HostData.numo?(data)

          MemoryView.of(data)&.then { |view| Shapes.check(view.shape) }
        end

        def packed(data, type)
          bytes = HostData.size_of(HostData.source(data))
          raise ArgumentError, "packed data needs `type:`, such as :float or :int" unless type
          raise ShapeError, "#{bytes} bytes are not a whole number of #{type}s" unless (bytes % Types.size(type)).zero?

          [data, [bytes / Types.size(type)].freeze, type == :bool ? :uchar : type]
        end

        def nested(data, type, engine)
          shape, values = flatten(data)
          type ||= Types.natural(values, engine)
          [Scalars.pack(values, type), shape, type]
        end

        # The shape that the first element at each depth suggests.
        def outline(data)
          path = []
          while data.is_a?(Array)
            is_cycle = path.any? { |outer| outer.equal?(data) }
            raise ShapeError, "the Array contains itself, below the shape #{path.map(&:size)}" if is_cycle

            Shapes.check((path << data).map(&:size))
            data = data.first
          end
          path.map(&:size).freeze
        end

        def ragged(shape, axis, found)
          ShapeError.new("the Arrays are ragged: they start as the shape #{shape}, but at depth #{axis} there is " \
                         "#{found.is_a?(Array) ? "an Array of shape [#{found.size}]" : found.inspect}")
        end
      end
    end

    private_constant :Import
  end
end
