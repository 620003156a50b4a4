# frozen_string_literal: true

require_relative "loader"

# The tables of the rarer properties. `require` leaves them out: listing the platforms or naming a constant loads them.
module OpenCL
  Table.sections("extension_enums").each { |heading, *members| Constants.define_enum(heading, members) }

  # With its extensions' properties.
  class Platform
    info_table "platform_extensions", "PLATFORM_"
  end

  # With its extensions' properties.
  class Device
    info_table "device_extensions", "DEVICE_"

    private

    def answer(id) = id == P2P_DEVICES_AMD ? native_peers : super
  end
end
