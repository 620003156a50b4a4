# frozen_string_literal: true

require_relative "text"
require_relative "version"

module Clverbs
  # What a report says of the node and the devices that it is about, so that it can be told from a thousand others.
  module Identity # :nodoc: all
    class << self
      # Etc would tell it too, but a recorded script must find no gem loaded.
      def host = Text.utf8(File.binread("/proc/sys/kernel/hostname").chomp)

      # The fields that a command's JSON begins with.
      def of_report(command) = { command:, host:, clverbs: VERSION }

      def of_device(device)
        { name: device.name.strip, platform: device.platform.name, driver: device.driver_version, uuid: device.uuid,
          pci_address: device.pci_address }.transform_values { _1 && Text.utf8(_1) }
      end

      # Those fields, or the same with a `place`, as a heading.
      def label(device)
        whereabouts = device.values_at(:pci_address, :uuid).compact
        Text.one_line([*device[:place], device[:name], *("(#{whereabouts.join(", ")})" if whereabouts.any?)].join(" "))
      end
    end
  end
end
