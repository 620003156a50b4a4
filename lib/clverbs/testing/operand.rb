# frozen_string_literal: true

module Clverbs
  module Testing
    # One side of a Comparison, on the host.
    class Operand
      # The numbers, flat and in row-major order.
      attr_reader :numbers

      # Nil for a buffer or an image, whose numbers suit any shape of their count.
      attr_reader :shape

      # `role` names it in errors.
      def initialize(data, role)
        @role = role
        @single = data.respond_to?(:element_type) && data.element_type.to_s.start_with?("float")
        nested = contents(data)
        @numbers = [nested].flatten
        check_numbers
        @shape = data.is_a?(OpenCL::NDArray) ? data.shape : (shape_of(nested) unless data.is_a?(OpenCL::Mem))
      end

      def size = numbers.size

      # A number, without the digits that a float only gained by becoming a Float.
      def show(index)
        number = numbers[index]
        return number.to_s unless @single && number.finite?

        (6..9).map { |digits| format("%.#{digits}g", number).to_f }.find { [_1].pack("f") == [number].pack("f") }.to_s
      end

      private

      def contents(data)
        return data if data.is_a?(Numeric)
        return data.to_a if data.respond_to?(:to_a) && !data.nil?

        raise TypeError, "#{@role} must be a buffer, an NDArray, an Array or a number, not #{data.class}"
      end

      def check_numbers
        index = @numbers.index { |number| !number.is_a?(Numeric) }
        raise TypeError, "#{@role} has #{@numbers[index].inspect}, which is no number, at flat index #{index}" if index
      end

      def shape_of(nested)
        return [] unless nested.is_a?(Array)
        return [nested.size] if nested.none?(Array)

        inner = nested.map { |row| shape_of(row) }.uniq
        raise ArgumentError, "#{@role} has rows of different shapes: #{inner[0]} and #{inner[1]}" if inner.size > 1

        [nested.size, *inner.first]
      end
    end
  end
end
