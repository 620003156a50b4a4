# frozen_string_literal: true

require_relative "contestant"

module Bench
  # The results from one venue, as Markdown to read or a Hash to keep.
  class Report
    def self.measure(venue, suites, only:, quick:)
      new(venue, suites.flat_map { |suite| suite.run(venue, only:, quick:) }, quick:)
    end

    def initialize(venue, results, quick:)
      @venue = venue
      @results = results
      @quick = quick
    end

    def to_markdown
      header = ["Work", *contestants.map(&:title), "Target"]
      alignment = ["---", *contestants.map { "--:" }, "---"]
      table = [header, alignment, *@results.map { |result| cells(result) }].map { |cells| "| #{cells.join(" | ")} |" }
      [caption, "", *legend, "", *table].join("\n")
    end

    def to_h
      { **@venue.to_h, quick: @quick, contestants: descriptions, rows: @results.map { |result| row_to_h(result) } }
    end

    private

    def judged?(result) = !@quick && @venue.judges?(result.row)

    def descriptions = @results.map(&:descriptions).reduce(:merge)

    def contestants = Bench.contestants.values.select { |contestant| descriptions.key?(contestant.name) }

    def caption
      return "A quick check on #{@venue.description}: these figures mean nothing." if @quick

      ["Medians on #{@venue.description}.", *@venue.caveat(@results.map(&:row))].join(" ")
    end

    def legend = contestants.map { |contestant| "- #{contestant.title}: #{descriptions[contestant.name]}" }

    def cells(result)
      figures = contestants.map { |contestant| figure(result, contestant.name) }
      ["#{result.row.title}, #{result.row.unit}", *figures, outcomes(result).map { |each| phrase(**each) }.join("; ")]
    end

    def figure(result, name)
      median = result.medians[name]
      return format(median.abs < 10 && result.row.sized ? "%.3f" : "%.1f", median) if median

      result.descriptions.key?(name) ? "absent" : ""
    end

    def outcomes(result)
      result.row.targets.map do |target|
        value = target.value(result.medians)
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
    end
  end
end
