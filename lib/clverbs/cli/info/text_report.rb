# frozen_string_literal: true

module Clverbs
  module CLI
    module Info
      # The order of the lines, which is the same for people and for scripts. A subclass words them.
      class TextReport
        VALUE_COLUMN = 50

        def initialize(listing)
          @listing = listing
          @selection = listing.selection
        end

        def lines
          [*(columns(platform_count_title, listing.total) if selection.everything?),
           *listing.platforms.flat_map { |platform| platform_lines(platform) },
           *listing.platforms.flat_map { |platform| devices_lines(platform) }, *closing_lines]
        end

        private

        attr_reader :listing, :selection

        def platform_lines(platform)
          selection.everything? || selection.names.any? ? [*property_lines(platform.target), *gap] : []
        end

        def devices_lines(platform)
          heading = tagged([name_line(platform.target)], platform, "*") if selection.names.empty?
          [*heading, *platform.groups.flat_map { |kind, group| group_lines(platform, kind, group) }]
        end

        def group_lines(platform, kind, group)
          count = tagged([columns(device_count_title(kind), group.total)], platform, "*") if selection.everything?
          devices = group.devices.flat_map do |number, device|
            [*tagged(property_lines(device, kind), platform, kind == :offline ? -number : number), *gap]
          end
          [*count, *(devices.empty? ? gap : devices)]
        end

        def property_lines(target, kind = :online) = listing.values(target, kind).flat_map { |pair| line(*pair) }
        def tagged(lines, _platform, _mark) = lines
        def gap = selection.everything? ? [""] : []
        def columns(title, value) = "#{title.ljust(VALUE_COLUMN - 2)}  #{value}"
      end
    end
  end
end
