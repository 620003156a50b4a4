# frozen_string_literal: true

require_relative "generators/reduction_kernel"

module OpenCL
  class NDArray
    # The C of each reduction, for the type of its result and that of the elements: a ReductionKernel's
    # `type`, `reduce`, `neutral` and `preamble`, and its `map` in terms of VALUE.
    module ReductionRules
      RANKED = Accumulator.new("long2", ElementType[:long], 2)

      class << self
        # Signed integers are added as unsigned ones, which wrap.
        def sum(type, _) = plain(type, type == :long ? "(ulong)a + (ulong)b" : "a + b", "0")
        def min(type, _) = plain(type, "a < b || #{nan(type, "a")} ? a : b", limit(type, "MAX"))
        def max(type, _) = plain(type, "a > b || #{nan(type, "a")} ? a : b", limit(type, "MIN"))
        def argmin(_, type) = ranked(type, "<", limit(type, "MAX"))
        def argmax(_, type) = ranked(type, ">", limit(type, "MIN"))

        private

        def plain(type, reduce, neutral) = { type:, map: "VALUE", reduce:, neutral:, preamble: "" }

        # For an integer the compiler folds this to false. Written as that, it would earn a warning.
        def nan(type, name) = "isnan(#{"(float)" unless Types.float?(type)}#{name})"

        def limit(type, which)
          return which == "MAX" ? "INFINITY" : "-INFINITY" if Types.float?(type)

          which == "MIN" && !Types.signed?(type) ? "0" : "#{type.upcase.to_s.sub("SHORT", "SHRT")}_#{which}"
        end

        def ranked(type, sign, worst)
          macros = "#define VALUE_TYPE #{type}\n#define BEATS #{sign}\n#define IS_NAN(x) #{nan(type, "x")}\n"
          { type: RANKED, map: "ranked(VALUE, i)", reduce: "better(a, b)", neutral: "ranked(#{worst}, LONG_MAX)",
            preamble: macros + Engine.source(:ranked) }
        end
      end
    end

    private_constant :ReductionRules
  end
end
