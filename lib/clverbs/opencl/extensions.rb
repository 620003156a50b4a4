# frozen_string_literal: true

# The properties and enums of extensions.
module OpenCL
  Table.sections("extension_enums").each { |heading, *members| Constants.define_enum(heading, members) }

  # With its extensions' properties.
  class Platform
    info_table "platform_extensions", "PLATFORM_"
  end

  # With its extensions' properties.
  class Device
    info_table "device_extensions", "DEVICE_"

    def query_bytes(id) = id == P2P_DEVICES_AMD ? native_peers : super # :nodoc:
  end
end
