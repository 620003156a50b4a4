# frozen_string_literal: true

module Clverbs
  module MPI
    # Ruby's numbers as bytes, and their reduction where 64 bits will not do.
    module Numbers
      class << self
        # Gives its kind and its bytes.
        def dump(number)
          case number
          when Integer then [:integer, number.to_s]
          when Rational then [:rational, number.to_s]
          when Float then [:float, [number].pack("d")]
          when Complex then [:complex, number.rect.map(&:to_f).pack("d2")]
          else raise TypeError, "MPI takes an Integer, a Rational, a Float or a Complex, not #{number.class}"
          end
        end

        def load(kind, bytes)
          case kind
          when :integer then Integer(bytes)
          when :rational then Rational(bytes)
          when :float then bytes.unpack1("d")
          else Complex(*bytes.unpack("d2"))
          end
        end

        def reduce(numbers, operation)
          return numbers.reduce(operation == :sum ? :+ : :*) if %i[sum prod].include?(operation)
          raise TypeError, "complex numbers have no #{operation}" if numbers.any?(Complex)

          numbers.find { |number| number.is_a?(Float) && number.nan? } || numbers.public_send(operation)
        end
      end
    end
  end
end
