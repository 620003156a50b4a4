# frozen_string_literal: true

module OpenCL
  class NDArray
    # Evenly spaced numbers, for `arange` and `linspace`.
    class Sequence
      class << self
        # From `start`, up to but not including `stop`.
        def up_to(start, stop, step)
          unless [start, stop, step].all? { |number| number.is_a?(Numeric) && number.finite? } && !step.zero?
            raise ArgumentError, "arange takes finite numbers and a step that is not zero: #{[start, stop, step]}"
          end

          count = count_before(start, stop, step)
          new(start, step, start + (step * [count - 1, 0].max), count, exact: [start, stop, step].all?(Integer))
        end

        # From `start` to `stop` inclusive.
        def between(start, stop, count, integers:)
          exact = integers && [start, stop].all?(Integer)
          return new(start, 0, start, count, exact:) unless count > 1

          step, rest = (stop - start).divmod(count - 1) if exact
          return new(start, step, stop, count, exact:) if rest&.zero?

          new(start, (stop - start).fdiv(count - 1), stop, count, exact: false)
        end

        private

        # A number that only the rounding of Floats tells from `stop` is `stop`, and is left out.
        def count_before(start, stop, step)
          steps = (stop - start).quo(step)
          return 0 unless steps.positive?

          error = steps.is_a?(::Float) ? (start.abs + stop.abs).quo(step.abs) * 2 * ::Float::EPSILON : 0
          [(steps - [error, Rational(1, 2)].min).ceil, 1].max
        end
      end

      attr_reader :shape

      # An `exact` one is computed in integers.
      def initialize(first, step, last, count, exact:)
        @first = first
        @step = step
        @last = last
        @count = count
        @exact = exact
        @shape = Shapes.check(count)
      end

      def natural_type(engine) = @exact ? Types.natural([@first, @last], engine) : Types.widest_real(engine)

      # A new buffer from the pool, with the numbers as `type`. The ends are given, so that rounding cannot miss them.
      def enqueue(engine, type)
        buffer = engine.allocate(@count, Types.stored(type))
        return buffer if @count.zero?

        ends = [@first, @last].map { |number| Scalars.element(number, type) }
        working = working_type(engine)
        terms = [@first, @step].map { |term| Types.float?(working) ? Scalars.operand(term, working) : term % (2**64) }
        kernel(engine, working, type).call(buffer, *ends, *terms, @count - 1, count: @count)
        buffer
      end

      private

      def working_type(engine)
        type = natural_type(engine)
        @exact && [@first, @last].all?(Types::RANGES[type]) ? type : Types.widest_real(engine)
      end

      # Integers are stepped as unsigned ones, which wrap.
      def kernel(engine, working, type)
        engine.cached([Sequence, working, type]) do
          element = Types.stored(type)
          term = Types.float?(working) ? working : :ulong
          arguments = "#{element} *out, #{element} first, #{element} last, #{term} start, #{term} step, long end"
          ElementwiseKernel.new(arguments, <<~C, context: engine.context)
            const #{working} x = start + step * i;
            const #{element} between = #{Operation.cast(working, type).code(["x"])};
            out[i] = i == 0 ? first : i == end ? last : between;
          C
        end
      end
    end

    private_constant :Sequence
  end
end
