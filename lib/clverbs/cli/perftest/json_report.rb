# frozen_string_literal: true

require "json"

module Clverbs
  module CLI
    module Perftest
      # `--json`: the library's report when the test ends. A test with no end gives a line for each interval.
      class JSONReport
        def initialize(run, out, histogram:)
          @endless = run.settings.run_infinitely
          @out = out
          @histogram = histogram
        end

        def listening = nil
        def connected(_setup) = nil
        def measured(result) = (@out.puts(JSON.generate({ host: Identity.host, **result.to_h })) if @endless)

        def finished(outcome)
          return if @endless

          report = { **Identity.of_report("perftest"), **outcome.to_h }
          @out.json(@histogram ? report.merge(results: outcome.results.map { with_histogram(_1) }) : report)
        end

        private

        def with_histogram(result)
          result.to_h.merge(histogram: result.histogram.map { |microseconds, count| { microseconds:, count: } })
        end
      end
    end
  end
end
