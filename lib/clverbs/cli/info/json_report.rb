# frozen_string_literal: true

module Clverbs
  module CLI
    module Info
      # `--json`: the host, a list of platforms, a list of their devices in the same order, and the loader.
      class JSONReport
        def initialize(listing)
          @listing = listing
        end

        def to_h
          { host: Identity.host, platforms: @listing.platforms.map { |platform| describe(platform.target) },
            devices: @listing.platforms.map { |platform| devices(platform) }, icd_loader: loader }.compact
        end

        private

        def devices(platform)
          platform.groups.to_h { |kind, group| [kind, group.devices.values.map { |device| describe(device, kind) }] }
        end

        def loader
          @listing.loader&.then do |loader|
            describe(loader).merge("_detected_version" => loader.object.detected_version)
          end
        end

        def describe(target, kind = :online)
          return target.name if @listing.selection.brief

          @listing.values(target, kind).to_h { |field, value| [field.symbol, value.json] }
        end
      end
    end
  end
end
