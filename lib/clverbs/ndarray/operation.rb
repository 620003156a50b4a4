# frozen_string_literal: true

module OpenCL
  class NDArray
    # One step of an expression, for one type of operand: the C that computes it from `A`, `B` and `C`.
    class Operation
      REAL_FUNCTIONS = %i[sqrt cbrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh
                          asinh acosh atanh erf erfc].freeze
      ROUNDINGS = %i[floor ceil round rint trunc].freeze
      COMPARISONS = { eq: "==", ne: "!=", gt: ">", ge: ">=", lt: "<", le: "<=" }.freeze

      # For integers and for reals, in which T is the type, U its unsigned partner of at least 32 bits, and W its
      # width. A call of `name_T` needs kernels/operations.cl to define it.
      CODE = {
        "+": ["(U)A + (U)B", "A + B"], "-": ["(U)A - (U)B", "A - B"], "*": ["(U)A * (U)B", "A * B"],
        "/": ["divide_T(A, B)", "A / B"], "%": ["modulo_T(A, B)"] * 2, "**": ["power_T(A, B)"] * 2,
        "-@": ["0 - (U)A", "-A"], abs: ["abs(A)", "fabs(A)"], sign: ["(A > 0) - (A < 0)", "A > 0 ? 1 : A < 0 ? -1 : A"],
        "&": ["A & B"], "|": ["A | B"], "^": ["A ^ B"], "~": ["~A"],
        "<<": ["(ulong)B < W ? (U)A << B : 0"], ">>": ["(ulong)B < W ? A >> B : A < 0 ? -1 : 0"],
        maximum: ["max(A, B)", "A > B || isnan(A) ? A : B"], minimum: ["min(A, B)", "A < B || isnan(A) ? A : B"],
        atan2: [nil, "atan2(A, B)"], hypot: [nil, "hypot(A, B)"], where: ["A ? B : C"] * 2,
        isnan: ["0", "isnan(A)"], isinf: ["0", "isinf(A)"], isfinite: ["1", "isfinite(A)"],
        other_bits: ["A != B", "PASTE(as_, U)(A) != PASTE(as_, U)(B)"], masked: %w[B B],
        **REAL_FUNCTIONS.to_h { |name| [name, [nil, "#{name}(A)"]] },
        **ROUNDINGS.to_h { |name| [name, ["A", "#{name}(A)"]] },
        **COMPARISONS.transform_values { |sign| ["A #{sign} B"] * 2 }
      }.freeze
      PREDICATES = [:isnan, :isinf, :isfinite, :other_bits, *COMPARISONS.keys].freeze

      @known = Hash.new { |by_name, name| by_name[name] = {} }

      class << self
        def for(name, type)
          @known[name][type] ||= begin
            code = CODE.fetch(name)[Types.float?(type) ? 1 : 0] or raise TypeError, "#{name} is not for #{type} arrays"
            new(code, type, PREDICATES.include?(name) ? :bool : type)
          end
        end

        # The Operation for each type that needs no conversion and has one, and nil for the rest.
        def by_type(name)
          Hash.new do |known, type|
            known[type] = (self.for(name, type) if type != :bool && CODE[name][Types.float?(type) ? 1 : 0])
          end
        end

        # Compares an integer with a real, or a signed one with a :ulong, where no type holds both.
        def mixed_comparison(name, integer, other)
          @known[[name, integer]][other] ||= new(mixed_code(COMPARISONS[name], integer, other), integer, :bool)
        end

        # Between integers a cast wraps. From a real it cuts towards zero and saturates, and NaN becomes 0.
        def cast(from, to)
          @known[from][to] ||= begin
            code = Types.float?(from) && !Types.float?(to) ? "isnan(A) ? 0 : convert_#{to}_sat(A)" : "A"
            new(to == :bool ? "A != 0" : code, from, to)
          end
        end

        private

        # Rounding keeps the order, so only a tie needs the integers. The greatest of those round to a real above all.
        def mixed_code(sign, integer, other)
          return "A < 0 ? 0 #{sign} 1 : (ulong)A #{sign} B" if other == :ulong

          top = "0x1p#{Types::RANGES[integer].max.bit_length}f"
          "(#{other})A != B ? (#{other})A #{sign} B : B >= #{top} ? 0 #{sign} 1 : A #{sign} (#{integer})B"
        end
      end

      # Of its result.
      attr_reader :type
      # The line of C that defines the function it calls, if any.
      attr_reader :definition

      def initialize(code, operand_type, type)
        @type = type
        stored = Types.stored(operand_type)
        wide = Types.size(stored) == 8 ? "ulong" : "uint"
        @code = code.sub("_T(", "_#{stored}(").gsub(/\b[UW]\b/, "U" => wide, "W" => 8 * Types.size(stored))
        @definition = code[/(\w+)_T\(/, 1]&.then do |name|
          "DEFINE_#{name}_#{Types.float?(stored) ? "real" : "integer"}(#{stored}, #{wide})"
        end
      end

      # Whether its result, `B`, is to be stored only where `A` is set.
      def masked? = @code == "B"

      # The C expression, given the names of the operands.
      def code(names) = @code.gsub(/\b[ABC]\b/) { |letter| names[letter.ord - "A".ord] }
    end

    private_constant :Operation
  end
end
