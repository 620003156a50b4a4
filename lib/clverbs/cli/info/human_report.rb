# frozen_string_literal: true

require_relative "null_behaviour"
require_relative "text_report"

module Clverbs
  module CLI
    module Info
      # The default output: labels, units and short lines.
      class HumanReport < TextReport
        VALUE_WIDTH = 70

        def initialize(listing, out)
          super(listing)
          @out = out
        end

        def lines = [*(columns("Host", Text.one_line(Identity.host)) if selection.everything?), *super]

        private

        def platform_count_title = "Number of platforms"
        def device_count_title(kind) = kind == :offline ? "Number of offline devices" : "Number of devices"
        def name_line(platform) = columns("  Platform Name", @out.paint(platform.name, :bold))

        def line(field, value)
          first, *rest = wrap(value.human)
          first = @out.paint(first, :bold) if first && field.name == :name
          [columns("  #{field.label}", first || "(n/a)"), *rest.map { |text| columns("", text) }]
        end

        # A sentence stays on one line, to be found by grep. A list is broken between its items.
        def wrap(human)
          return human if human.is_a?(Array)

          human.strip.split(/(?<=,) (?=[a-z])| (?=cl_)/).each_with_object([]) do |item, lines|
            fits = lines.any? && lines.last.size + item.size < VALUE_WIDTH
            lines << (fits ? "#{lines.pop} #{item}" : item)
          end
        end

        def closing_lines = selection.everything? ? [*null_lines, *loader_lines] : []

        def null_lines
          return [] if listing.platforms.empty?

          outcomes = NullBehaviour.new(listing.platforms).outcomes
          ["NULL platform behavior", *outcomes.map { |call, outcome| columns("  #{call}", outcome) }, ""]
        end

        def loader_lines
          listing.loader ? ["ICD loader properties", *property_lines(listing.loader), *old_loader_warning] : []
        end

        def old_loader_warning
          has = listing.loader.object.detected_version
          newest = listing.platforms.map { |platform| platform.target.version }.max
          # No version is detected beyond 3.0.
          return unless newest && has.to_f < [newest, 3.0].min

          @out.paint("  The loader has only the calls of OpenCL #{has}, but a platform has #{newest}.", :yellow)
        end
      end
    end
  end
end
