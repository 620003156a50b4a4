# frozen_string_literal: true

require_relative "banner"
require_relative "columns"

module Clverbs
  module CLI
    module Perftest
      # What perftest prints, each part as soon as it is known.
      class TextReport
        RULE = ("-" * 87).freeze
        WAITING = "* Waiting for client to connect... *"

        def initialize(run, out, histogram:)
          @run = run
          @out = out
          @histogram = histogram
          @columns = Columns.for(run)
        end

        def listening = @out.puts("", "*" * WAITING.size, WAITING, "*" * WAITING.size)

        def connected(setup)
          banner = Banner.new(@run, setup)
          @out.puts(RULE, *banner.lines, RULE, *banner.address_lines)
          heading if @run.results?
        end

        def measured(result)
          list(result.histogram) if @histogram
          @out.puts(@columns.row(result))
        end

        def finished(outcome)
          @out.puts(RULE)
          @out.puts(" Data verified") if outcome.verified?
        end

        private

        def heading = @out.puts(RULE, @columns.heading)

        # What perftest calls a histogram is every sample, sorted and numbered.
        def list(histogram)
          samples = histogram.lazy.flat_map { |microseconds, count| (1..count).lazy.map { format("%g", microseconds) } }
          @out.puts("#, usec")
          samples.with_index(1).map { |sample, rank| "#{rank}, #{sample}" }.each_slice(1024) { @out.puts(*_1) }
          heading
        end
      end
    end
  end
end
