# frozen_string_literal: true

module OpenCL
  class NDArray
    # The element types, and NumPy's rules for mixing them. A :bool is stored as a uchar that is 0 or 1.
    module Types
      SIGNED = { 1 => :char, 2 => :short, 4 => :int, 8 => :long }.freeze
      UNSIGNED = { 1 => :uchar, 2 => :ushort, 4 => :uint, 8 => :ulong }.freeze
      SIZES = { bool: 1, **SIGNED.invert, **UNSIGNED.invert, half: 2, float: 4, double: 8,
                complex_float: 8, complex_double: 16 }.freeze
      RANGES = {
        bool: 0..1, **SIGNED.to_h { |size, type| [type, -(1 << ((8 * size) - 1))...(1 << ((8 * size) - 1))] },
        **UNSIGNED.to_h { |size, type| [type, 0...(1 << (8 * size))] }
      }.freeze
      # The bits of a real's significand.
      DIGITS = { half: 11, float: 24, double: 53 }.freeze
      PARTS = { complex_float: :float, complex_double: :double }.freeze
      # What OpenCL C calls the types for which it has another name.
      STORED = { bool: :uchar, **HostData::COMPLEX_TYPES }.freeze
      # The type of a sum, where that is wider than its terms.
      SUMS = { bool: :long, half: :float, **SIGNED.values.to_h { [_1, :long] },
               **UNSIGNED.values.to_h { [_1, :ulong] } }.freeze
      NUMPY_NAMES = { int8: :char, uint8: :uchar, int16: :short, uint16: :ushort, int32: :int, uint32: :uint,
                      int64: :long, uint64: :ulong, float16: :half, float32: :float, float64: :double,
                      complex64: :complex_float, complex128: :complex_double }.freeze
      WITHOUT_DOUBLES = { double: :float, complex_double: :complex_float }.freeze

      class << self
        def size(type) = SIZES[type]
        def float?(type) = DIGITS.key?(type)
        def complex?(type) = PARTS.key?(type)
        def integer?(type) = RANGES.key?(type)
        def signed?(type) = SIGNED.value?(type)
        def stored(type) = STORED.fetch(type, type)
        def sum(type) = SUMS.fetch(type, type)
        def part(type) = PARTS.fetch(type, type)
        def complex(part) = PARTS.key(part) || :complex_float
        def widest_real(engine) = engine.double? ? :double : :float

        # The type that a function such as `sqrt` works in.
        def real(type, engine) = integer?(type) ? available(promote(type, :float), engine) : type

        # The type that a mean has.
        def mean(type, engine) = integer?(type) ? widest_real(engine) : sum(type)
        def available(type, engine) = engine.double? ? type : WITHOUT_DOUBLES.fetch(type, type)

        # The type as which a kernel moves the elements, since few devices have variables that are halves.
        def moved(type) = type == :half ? :ushort : stored(type)

        # The type of the arrays that hold one of OpenCL C's.
        def holding(stored) = stored == :uchar ? stored : STORED.key(stored) || stored

        def check(type, engine)
          type = type.to_sym if type.is_a?(String)
          ours = NUMPY_NAMES[type] and raise ArgumentError, "NumPy's #{type} is called #{ours.inspect} here"
          Check.known("type", type, SIZES.keys)
          usable = available(type, engine)
          usable == type ? type : raise(UnsupportedError, "#{engine.device} has no doubles: use #{usable.inspect}")
        end

        # The type for Ruby's values, where none is asked for.
        def natural(values, engine)
          return widest_real(engine) if values.empty?
          return natural_integer(*values.minmax) if values.all?(Integer)
          return :bool if values.all? { |value| Scalars.truth?(value) }

          available(values.any?(Complex) ? :complex_double : :double, engine)
        end

        # The least type that holds every value of both, or else :double.
        def promote(one, other)
          return one if one == other || other == :bool
          return other if one == :bool

          integer?(one) && integer?(other) ? promote_integer(one, other) : promote_inexact(one, other)
        end

        def common(types) = types.reduce { |one, other| promote(one, other) }

        # Whether `common`, which `type` was promoted to, has each of its values.
        def holds?(common, type) = !float?(common) || float?(type) || 8 * size(type) <= DIGITS[common]

        # The type of an array's operation with a Ruby number, which changes it only to another kind.
        def with_number(type, number)
          return complex(with_number(part(type), 0.0)) if number.is_a?(Complex)
          return type if !integer?(type) || Scalars.truth?(number)
          return :double unless number.is_a?(Integer)

          type == :bool ? :long : type
        end

        private

        def natural_integer(least, greatest) = greatest >= 2**63 && least >= 0 ? :ulong : :long

        def promote_integer(one, other)
          return [one, other].max_by { |type| size(type) } if signed?(one) == signed?(other)

          signed, unsigned = signed?(one) ? [one, other] : [other, one]
          SIGNED.fetch([size(signed), 2 * size(unsigned)].max, :double)
        end

        def promote_inexact(*types)
          bytes = types.map { |type| integer?(type) ? 2 * size(type) : size(part(type)) }.max
          real = DIGITS.each_key.find { |candidate| size(candidate) >= bytes } || :double
          types.any? { |type| complex?(type) } ? complex(real) : real
        end
      end
    end

    private_constant :Types
  end
end
