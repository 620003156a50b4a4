# frozen_string_literal: true

require_relative "host_list"

module Clverbs
  module CLI
    module Compare
      # A comparison as text: a few lines for each finding, however many nodes it is about, and a verdict.
      class Summary
        LINES = 8

        def initialize(result, out)
          @result = result
          @out = out
        end

        def show
          @result[:findings].each { show_finding(_1[:message], cases_of(_1), :red) }
          @result[:notes].each { show_finding("Note: #{_1[:message]}", _1[:cases], :yellow) }
          @out.puts(@out.paint(verdict, @result[:passed] ? :green : :red))
        end

        private

        # A file that holds no report goes by its own name, even if its host is known.
        def cases_of(finding) = finding[:cases].map { finding[:kind] == :unreadable ? _1.except(:host) : _1 }

        def show_finding(message, cases, style)
          rows = rows_of(cases)
          lines = rows.first(LINES).map { |text, names| [HostList.fold(names), *text].join(": ") }
          rest = rows.drop(LINES).flat_map(&:last)
          lines << "and #{rest.size} more: #{HostList.fold(rest)}" if rest.any?
          @out.puts(@out.paint(message, style), *lines.map { "  #{_1}" }, "")
        end

        # Each text with the nodes or files of which it is true, from the worst.
        def rows_of(cases)
          worst_first = cases.sort_by.with_index { |one, index| [-distance(one), index] }
          texts = worst_first.group_by { _1[:host] || _1[:file] }.transform_values { describe(_1) }
          texts.keys.group_by(&texts).to_a
        end

        def distance(one) = one[:value].is_a?(Numeric) ? (one[:value] - one[:usual]).abs : 0

        # One node's worst case, with the parts that share it.
        def describe(cases)
          detail = cases.first[:detail] or return
          alike, others = cases.partition { _1[:detail] == detail }
          parts = alike.filter_map { _1[:part] }
          parts = ["#{parts.first} and #{parts.size - 1} more"] if parts.size > 2
          [*(parts.join(", ") if parts.any?), detail].join(": ") + (others.any? ? " (and #{others.size} more)" : "")
        end

        def verdict
          nodes, outliers, findings = @result.values_at(:nodes, :outliers, :findings)
          reports = @result[:reports].map { |command, number| "#{number} #{command}" }
          read = "Read #{count(nodes, "node")}#{" (#{reports.join(", ")})" if reports.any?}."
          return "#{read} No outliers#{", but see the notes" if @result[:notes].any?}." if findings.empty?

          "#{read} #{count(findings.size, "finding")}" +
            (outliers.any? ? ", on #{count(outliers.size, "node")}: #{HostList.fold(outliers)}" : ".")
        end

        def count(number, noun) = "#{number} #{noun}#{"s" unless number == 1}"
      end
    end
  end
end
