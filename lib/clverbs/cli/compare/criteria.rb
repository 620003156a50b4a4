# frozen_string_literal: true

module Clverbs
  module CLI
    module Compare
      # The ways to tell what is usual among like parts. Each one's `norm` takes their values.
      #
      # A fault makes a figure worse and never better, so the usual value is the one that the best quarter reach. The
      # median would side with the faulty parts once they are half of all, as one of two is.
      module Criteria
        # Values that match `acceptable` are no outliers. Any that match `exceptional` cast doubt on the `usual` one.
        Norm = Struct.new(:usual, :acceptable, :exceptional)

        def self.usual(from_best) = from_best[(from_best.size - 1) / 4]

        # A measured rate, or with `best: :min` a time. It may be worse by the fraction `tolerance`, and by more where
        # the better half shows that healthy parts scatter more.
        class Speed
          # The better half's median absolute deviation is 0.39 σ, so this is about 6 σ.
          DEVIATIONS = 16

          # Fewer values than this say too little of their scatter.
          SAMPLE = 16

          # No scatter excuses more than the tolerance so many times over.
          WIDEST = 4

          def initialize(tolerance, best: :max, noisy: false)
            @tolerance = tolerance
            @best = best
            @noisy = noisy
          end

          def adjective = @best == :max ? "low" : "high"

          # A tolerance that was `asked` for is exact, but does not narrow a noisy figure's.
          def norm(values, asked)
            from_best = @best == :max ? values.sort.reverse : values.sort
            usual = Criteria.usual(from_best)
            share = asked && !@noisy ? 1 - asked : [least_share(from_best, usual), 1 - asked.to_f].min
            return Norm.new(usual, Numeric) if share.zero?
            return Norm.new(usual, ..(usual / share)) if @best == :min

            Norm.new(usual, (usual * share).., (->(value) { value * share > usual } unless @noisy))
          end

          private

          # Of the usual speed.
          def least_share(from_best, usual)
            share = 1 - @tolerance
            return share if from_best.size < SAMPLE || !usual.positive?

            deviations = from_best.first(from_best.size / 2).map { (_1 - usual).abs }.sort
            Math.exp(-DEVIATIONS * deviations[deviations.size / 2].fdiv(usual)).clamp(share**WIDEST, share)
          end
        end

        # A figure that may be `times` the usual one, and `plus` more.
        class Ceiling
          def initialize(plus:, times: 1)
            @plus = plus
            @times = times
          end

          def adjective = "high"
          def norm(values, _asked) = Criteria.usual(values.sort).then { Norm.new(_1, ..((_1 * @times) + @plus)) }
        end

        # What like parts have exactly alike.
        class Setting
          # The block scores a value, with the best highest.
          def initialize(&score)
            @score = score || :itself
          end

          def adjective = "odd"

          def norm(values, _asked = nil)
            usual = Criteria.usual(values.sort_by(&@score).reverse)
            Norm.new(usual, usual)
          end
        end

        # The commonest version is the usual one, and of two as common the later.
        class Version
          def adjective = "odd"

          def norm(values, _asked)
            usual, = values.tally.max_by { |version, count| [count, version.scan(/\d+/).map(&:to_i), version] }
            Norm.new(usual, usual)
          end
        end
      end
    end
  end
end
