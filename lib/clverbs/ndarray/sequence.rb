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

      # An `exact` one is computed in integers.
      def initialize(first, step, last, count, exact:)
        @first = first
        @step = step
        @last = last
        @count = Shapes.check(count).first
        @exact = exact
      end

      def natural_type(engine) = @exact ? Types.natural([@first, @last], engine) : Types.widest_real(engine)

      # The numbers as `type`. The ends are given, so that rounding cannot miss them.
      def to_array(engine, type)
        places = engine.core.iota(@count)
        return places.cast_to(type) if @count.zero?

        first, last = [@first, @last].map { |number| NDArray.full([], number, type:, context: engine.context) }
        working = working_type(engine)
        return integers(places, working).cast_to(type) unless Types.float?(working)

        between = ((places.cast_to(working) * @step) + @first).cast_to(type)
        places.eq(0).where(first, places.eq(@count - 1).where(last, between))
      end

      private

      def working_type(engine)
        type = natural_type(engine)
        @exact && [@first, @last].all?(Types::RANGES[type]) ? type : Types.widest_real(engine)
      end

      # They are stepped as unsigned ones, which wrap.
      def integers(places, type)
        return places if @first.zero? && @step == 1

        ((places.cast_to(:ulong) * (@step % (2**64))) + (@first % (2**64))).cast_to(type)
      end
    end

    private_constant :Sequence
  end
end
