# frozen_string_literal: true

module OpenCL
  class NDArray
    # Turns Ruby's numbers into values of an element type, in one step.
    module Scalars
      # The greatest Float that rounds to a finite :float.
      LARGEST_FLOAT = 3.4028235677973362e38
      LARGEST = { half: 65_520.0.prev_float, float: LARGEST_FLOAT, double: ::Float::MAX }.freeze
      TRUTHS = { false => 0, true => 1 }.compare_by_identity.freeze

      class << self
        def truth?(value) = TRUTHS.key?(value)

        # The message for a true or false that most likely came from `array == number`.
        def stray_truth(value, role) = "#{value} is not #{role}: `==` compares whole arrays, and `eq` their elements"

        # What an array of `type` stores for the number. A fraction is cut towards zero, and what does not fit raises.
        def element(number, type)
          return Complex(*parts(number).map { |part| element(part, Types.part(type)) }) if Types.complex?(type)

          number = real(number)
          return number.zero? ? 0 : 1 if type == :bool
          raise out_of_range(number, type) unless fits?(number, type)

          Types.float?(type) ? number.to_f : number.to_i
        end

        # The same for many numbers, packed. The extension checks the ranges of those that need no other step.
        def pack(numbers, type)
          return pack(numbers.flat_map { |number| parts(number) }, Types.part(type)) if Types.complex?(type)

          is_plain = Types.float?(type) ? numbers.all?(::Float) : type != :bool && numbers.all?(Integer)
          ElementType[Types.stored(type)].pack(is_plain ? numbers : numbers.map { |number| element(number, type) })
        end

        # The numbers in packed bytes.
        def unpack(bytes, type)
          values = ElementType[Types.stored(type)].unpack(bytes)
          Types.complex?(type) ? values.map! { |parts| Complex(*parts) } : values
        end

        # The real and the imaginary part.
        def parts(number) = number.is_a?(Complex) ? number.rectangular : [real(number), 0]

        # As `element`, but for arithmetic, in which too large a real is infinite.
        def operand(number, type)
          Types.float?(type) && !fits?(real(number), type) ? (number <=> 0) * ::Float::INFINITY : element(number, type)
        end

        # A value of `type` such that no other lies between it and the number.
        def neighbour(number, type)
          return unpack(pack([operand(number, type)], type), type).first if Types.float?(type)

          real(number).is_a?(::Float) && number.nan? ? 0 : number.clamp(*Types::RANGES[type].minmax).to_i
        end

        private

        def real(number)
          return number if number.is_a?(Numeric) && number.real?

          TRUTHS.fetch(number) { raise TypeError, "#{number.class} is not a real number" }
        end

        def fits?(number, type)
          return !number.finite? || number.abs <= LARGEST[type] if Types.float?(type)

          number.finite? && Types::RANGES[type].cover?(number.to_i)
        end

        def out_of_range(number, type)
          bounds = Types::RANGES[type]&.minmax || [-1, 1].map { format("%.7g", neighbour(_1 * LARGEST[type], type)) }
          RangeError.new("#{number} is out of range for #{type} (#{bounds.join(" to ")})")
        end
      end
    end

    private_constant :Scalars
  end
end
