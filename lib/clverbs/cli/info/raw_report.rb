# frozen_string_literal: true

require_relative "text_report"

module Clverbs
  module CLI
    module Info
      # `--raw`: the specification's names, with each device's lines tagged as in "[POCL/0]".
      class RawReport < TextReport
        private

        def platform_count_title = "#PLATFORMS"
        def device_count_title(kind) = kind == :offline ? "#OFFDEVICES" : "#DEVICES"
        def name_line(platform) = columns("  CL_PLATFORM_NAME", platform.name)
        def line(field, value) = columns("  #{field.symbol}", value.raw)

        def tagged(lines, platform, mark)
          tag = "[#{platform.suffix}/#{mark}]".ljust(tag_width)
          lines.map { |line| tag + line }
        end

        def closing_lines = listing.loader ? property_lines(listing.loader).map { |line| "[OCLICD/*] #{line}" } : []

        def tag_width
          @tag_width ||= listing.platforms.map { "[#{_1.suffix}/#{_1.groups[:online].total}]".size }.max + 2
        end
      end
    end
  end
end
