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
      # The bits of a real's significand.
      DIGITS = { float: 24, double: 53 }.freeze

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
          Check.known("type", type, SIZES.keys)
          raise UnsupportedError, "#{engine.device} has no doubles: use :float" if available(type, engine) != type

          type
        end

        # The type for Ruby's values, where none is asked for.
        def natural(values, engine)
          return widest_real(engine) if values.empty?
          return values.max >= 2**63 && values.min >= 0 ? :ulong : :long if values.all?(Integer)

          values.all? { |value| Scalars.truth?(value) } ? :bool : widest_real(engine)
        end

        # The least type that holds every value of both, or else :double.
        def promote(one, other)
          return one if one == other || other == :bool
          return other if one == :bool

          float?(one) || float?(other) ? promote_real(one, other) : promote_integer(one, other)
        end

        # Whether `common`, which `type` was promoted to, has each of its values.
        def holds?(common, type) = !float?(common) || float?(type) || 8 * size(type) <= DIGITS[common]

        # The type of an array's operation with a Ruby number, which changes it only to another kind.
        def with_number(type, number)
          return type if float?(type) || Scalars.truth?(number)
          return :double unless number.is_a?(Integer)

          type == :bool ? :long : type
        end

        private

        def promote_integer(one, other)
          return [one, other].max_by { |type| size(type) } if signed?(one) == signed?(other)

          signed, unsigned = signed?(one) ? [one, other] : [other, one]
          SIGNED.fetch([size(signed), 2 * size(unsigned)].max, :double)
        end

        def promote_real(*types) = types.all? { |type| type == :float || size(type) <= 2 } ? :float : :double
      end
    end

    private_constant :Types
  end
end
