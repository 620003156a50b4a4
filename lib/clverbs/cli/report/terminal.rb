# frozen_string_literal: true

require_relative "tables"

module Clverbs
  module CLI
    module Report
      # Tables as text.
      class Terminal
        include Quantities

        def initialize(tables, out)
          @tables = tables
          @out = out
        end

        # Takes the report's estimate of a trace.
        def report(score) = [summary, *@tables.to_a.map { table(_1) }, trace_size(score)].join("\n\n")

        def comparison(changes) = [summary, table(@tables.changes(changes))].join("\n\n")

        private

        def summary
          warnings = @tables.warnings.map do |word, text|
            "#{@out.paint("#{word}:", word == "Note" ? :yellow : :red)} #{text}"
          end
          [@tables.heading, *warnings].join("\n")
        end

        def table(table)
          lines = Columns.lines([table.rows.first.keys, *table.rows.map(&:values)], right: 0..)
          more = "and #{table.more} more; see --rows" if table.more.positive?
          [@out.paint(table.title, :bold), *lines, *more, *table.remark].join("\n")
        end

        def trace_size(score)
          whole, filtered, filter = score.values_at(:trace_bytes, :filtered_trace_bytes, :filter)
          advice = filter ? ", or #{size(filtered)} with this filter:\n\n#{filter.chomp}" : ". No filter is needed."
          "#{@out.paint("Trace size", :bold)}\nA trace would take about #{size(whole)}#{advice}"
        end
      end
    end
  end
end
