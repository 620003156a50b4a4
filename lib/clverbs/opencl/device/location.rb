# frozen_string_literal: true

module OpenCL
  # Telling a device from others of its model.
  class Device
    # Such as "5b1d6f0e-7c3a-41d2-9f10-3a6c8e2b7d44", or nil. nvidia-smi shows the same after "GPU-".
    def uuid = (uuid_khr.to_s if extension?("cl_khr_device_uuid"))

    # Such as "0000:3b:00.0", or nil if the driver does not tell it.
    def pci_address = pci_location&.then { format("%<domain>04x:%<bus>02x:%<device>02x.%<function>x", _1) }

    private

    def pci_location
      return pci_bus_info_khr if extension?("cl_khr_pci_bus_info")
      return nvidia_pci_location if extension?("cl_nv_device_attribute_query")
      return unless extension?("cl_amd_device_attribute_query") && gpu?

      topology_amd.then { |found| { domain: 0, **found[:pcie] } if found[:type] == DEVICE_TOPOLOGY_TYPE_PCIE_AMD }
    rescue Error::INVALID_VALUE
      nil
    end

    def nvidia_pci_location
      device, function = pci_slot_id_nv.divmod(8)
      { domain: pci_domain_id_nv, bus: pci_bus_id_nv, device:, function: }
    end
  end
end
