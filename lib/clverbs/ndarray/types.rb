# frozen_string_literal: true

module OpenCL
  class NDArray
    # The element types, and NumPy's rules for mixing them. A :bool is stored as a uchar that is 0 or 1.
    module Types
      SIGNED = { 1 => :char, 2 => :short, 4 => :int, 8 => :long }.freeze
      UNSIGNED = { 1 => :uchar, 2 => :ushort, 4 => :uint, 8 => :ulong }.freeze
      SIZES = { bool: 1, **SIGNED.invert, **UNSIGNED.invert, float: 4, double: 8 }.freeze
      RANGES = {
        bool: 0..1, **SIGNED.to_h { |size, type| [type, -(1 << ((8 * size) - 1))...(1 << ((8 * size) - 1))] },
        **UNSIGNED.to_h { |size, type| [type, 0...(1 << (8 * size))] }
      }.freeze
      REAL = { float: true, double: true }.freeze
      STORED = SIZES.keys.to_h { |type| [type, type] }.merge(bool: :uchar).freeze
      # The type of a sum.
      SUMS = STORED.merge([:bool, *SIGNED.values].to_h { [_1, :long] }, UNSIGNED.values.to_h { [_1, :ulong] }).freeze
      LARGEST_FLOAT = 3.4028235677973362e38
      TRUTHS = { false => 0, true => 1 }.freeze

      class << self
        def size(type) = SIZES[type]
        def float?(type) = REAL.key?(type)
        def signed?(type) = SIGNED.value?(type)
        def stored(type) = STORED[type]
        def widest_real(engine) = engine.double? ? :double : :float

        # The type that a function such as `sqrt` works in.
        def real(type, engine) = available(promote(type, :float), engine)
        def available(type, engine) = type == :double ? widest_real(engine) : type

        def check(type, engine)
          type = type.to_sym if type.is_a?(String)
          raise ArgumentError, Clverbs::Spelling.unknown("type", type, SIZES.keys) unless SIZES.key?(type)
          raise UnsupportedError, "#{engine.device} has no doubles: use :float" if available(type, engine) != type

          type
        end

        # The least type that holds every value of both, or else :double.
        def promote(one, other)
          return one if one == other || other == :bool
          return other if one == :bool

          float?(one) || float?(other) ? promote_real(one, other) : promote_integer(one, other)
        end

        # The type of an array's operation with a Ruby number, which changes it only to another kind.
        def with_number(type, number)
          return type if float?(type) || number == true || number == false
          return :double unless number.is_a?(Integer)

          type == :bool ? :long : type
        end

        # A Ruby number as a value of `type`. Floats are cut to integers only if `cut` is set.
        def value(number, type, cut: false)
          number = real_number(number)
          return real_value(number.to_f, type) if float?(type)
          return number.zero? ? 0 : 1 if type == :bool

          raise RangeError, "#{number} is out of range for #{type}" unless number.finite?

          integer_value(cut ? number.to_i : number, type)
        end

        private

        def real_number(number)
          return number if number.is_a?(Numeric) && number.real?

          TRUTHS.fetch(number) { raise TypeError, "#{number.class} is not a real number" }
        end

        def promote_integer(one, other)
          return [one, other].max_by { |type| size(type) } if signed?(one) == signed?(other)

          signed, unsigned = signed?(one) ? [one, other] : [other, one]
          SIGNED.fetch([size(signed), 2 * size(unsigned)].max, :double)
        end

        def promote_real(*types) = types.all? { |type| type == :float || size(type) <= 2 } ? :float : :double
        def real_value(real, type) = type == :float && real.abs > LARGEST_FLOAT ? real * ::Float::INFINITY : real

        def integer_value(integer, type)
          range = RANGES[type]
          return integer if range.cover?(integer)

          raise RangeError, "#{integer} is out of range for #{type} (#{range.minmax.join(" to ")})"
        end
      end
    end

    private_constant :Types
  end
end
