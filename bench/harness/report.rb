# frozen_string_literal: true

require_relative "implementation"

module Bench
  # The results from one machine, as Markdown to read or a Hash to keep.
  class Report
    def self.measure(machine, suites, only:, quick:)
      new(machine, suites.flat_map { |suite| suite.run(machine, only:, quick:) }, quick:)
    end

    def initialize(machine, results, quick:)
      @machine = machine
      @results = results
      @quick = quick
    end

    def to_markdown
      header = ["Work", *implementations.map(&:title), "Target"]
      alignment = ["---", *implementations.map { "--:" }, "---"]
      table = [header, alignment, *@results.map { |result| cells(result) }].map { |cells| "| #{cells.join(" | ")} |" }
      [caption, "", *legend, "", *table].join("\n")
    end

    def to_h
      { **@machine.to_h, quick: @quick, implementations: descriptions, rows: @results.map { row_to_h(_1) } }
    end

    private

    def judged?(result) = !@quick && @machine.judges?(result.row)

    def descriptions = @results.map(&:descriptions).reduce(:merge)

    def implementations = Bench.implementations.values.select { |each| descriptions.key?(each.name) }

    def caption
      return "A quick check on #{@machine.description}: these figures mean nothing." if @quick

      ["Medians on #{@machine.description}.", *@machine.caveat(@results.map(&:row))].join(" ")
    end

    def legend = implementations.map { |each| "- #{each.title}: #{descriptions[each.name]}" }

    def cells(result)
      figures = implementations.map { |each| figure(result, each.name) }
      ["#{result.row.title}, #{result.row.unit}", *figures, outcomes(result).map { |each| phrase(**each) }.join("; ")]
    end

    def figure(result, name)
      median = result.medians[name]
      return format(median.abs < 10 && result.row.sized ? "%.3f" : "%.1f", median) if median

      result.descriptions.key?(name) ? "absent" : ""
    end

    def outcomes(result)
      result.row.targets.map do |target|
        value = result.value_for(target)
        { target: target.describe(result.row.unit), value:, met: (target.met_by?(value) if value && judged?(result)) }
      end
    end

    def phrase(target:, value:, met:)
      return "#{target}: peer absent" unless value

      verdict = { true => ", met", false => ", **missed**" }[met]
      "#{target}: #{format("%.2f", value)}#{verdict}"
    end

    def row_to_h(result)
      result.row.to_h.slice(:name, :title, :unit, :amount)
            .merge(medians: result.medians, samples: result.samples, targets: outcomes(result))
            .merge(first_step: result.first_step&.medians).compact
    end
  end
end
