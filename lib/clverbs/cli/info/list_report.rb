# frozen_string_literal: true

module Clverbs
  module CLI
    module Info
      # `-l`: only the names, as a tree or, if `raw`, after their numbers.
      class ListReport
        def initialize(listing, raw:)
          @listing = listing
          @raw = raw
        end

        def lines
          @listing.platforms.flat_map do |platform|
            ["#{"Platform #" unless @raw}#{platform.number}: #{platform.target.name}",
             *platform.groups.flat_map do |kind, group|
               group.devices.map { |number, device| "#{title(platform, kind, number)}: #{device.name}" }
             end]
          end
        end

        private

        def title(platform, kind, number)
          return "#{platform.number}#{kind == :offline ? "*" : "."}#{number}" if @raw

          last = kind == platform.groups.keys.last && number == platform.groups[kind].total - 1
          " #{last ? "`" : "+"}-- #{"Offline " if kind == :offline}Device ##{number}"
        end
      end
    end
  end
end
