# frozen_string_literal: true

require_relative "../columns"
require_relative "../text"

module Clverbs
  module Testing
    # The table by device that ends a run, and what failed on each.
    class Summary
      COLUMNS = { "Passed" => :passed, "Failed" => :failed, "Errors" => :error, "Skipped" => :skipped }.freeze
      SHOWN = 10

      # `out` is the Output that the lines are for.
      def initialize(runs, out)
        @runs = runs
        @out = out
      end

      def lines = [*@runs.reject(&:passed?).flat_map { |run| faults(run) }, *table]

      private

      def table
        rows = @runs.map do |run|
          [run.title, *COLUMNS.values.map { |status| run.count(status) }, format("%.1f", run.seconds), "", verdict(run)]
        end
        heading, *lines = Columns.lines([["Device", *COLUMNS.keys, "Seconds", "", "Result"], *rows],
                                        gap: " ", right: 1..5, widths: [0, *[7] * 5])
        [@out.paint(heading, :bold), *lines]
      end

      def verdict(run)
        return @out.paint("FAILED", :red) unless run.passed?

        run.count(:passed).zero? ? @out.paint("skipped", :yellow) : @out.paint("ok", :green)
      end

      def faults(run)
        failed = run.results.select { |result| result.bad? && result.message != run.problem }
        notes = failed.first(SHOWN).map { |result| "#{result}: #{account(result, run)}" }
        notes << "and #{failed.size - SHOWN} more" if failed.size > SHOWN
        [@out.paint(run.title, :red), *[*notes, *run.problem].map { |note| Text.printable(note).gsub(/^/, "  ") }, ""]
      end

      # Minitest has told of each failure in full, unless its process did not get that far.
      def account(result, run) = run.problem ? result.message.gsub("\n", "\n  ") : result.message[/.*/].chomp(":")
    end
  end
end
