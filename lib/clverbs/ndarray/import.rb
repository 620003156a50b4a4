# frozen_string_literal: true

module OpenCL
  class NDArray
    # Finds the bytes, the shape and the type of host data.
    module Import
      class << self
        def read(data, type, engine)
          return nested(data, type, engine) if data.is_a?(Array) || data.is_a?(Numeric)

          own = HostData.element_of(data)
          return packed(data, type) unless own && data.respond_to?(:shape)

          [data, shape_of(data), Types.check(own.name, engine)]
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

        def shape_of(data)
          # NArray's first axis is the one that varies fastest.
          shape = data.respond_to?(:typecode) ? data.shape.reverse : data.shape
          Shapes.check(shape.empty? && data.size.zero? ? 0 : shape)
        end

        def packed(data, type)
          bytes = HostData.size_of(HostData.source(data))
          raise ArgumentError, "packed data needs `type:`, such as :float or :int" unless type
          raise ShapeError, "#{bytes} bytes are not a whole number of #{type}s" unless (bytes % Types.size(type)).zero?

          [data, [bytes / Types.size(type)].freeze, Types.stored(type)]
        end

        def nested(data, type, engine)
          shape, values = flatten(data)
          is_logical = [true, false].include?(values.first) && (values - [true, false]).empty?
          type ||= is_logical ? :bool : natural_type(values, engine)
          values = values.map { |value| Types.value(value, type) } if is_logical || type == :bool
          [ElementType[Types.stored(type)].pack(values), shape, type]
        end

        def natural_type(values, engine) = values.all?(Integer) && !values.empty? ? :long : Types.widest_real(engine)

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
