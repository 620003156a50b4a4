# frozen_string_literal: true

module OpenCL
  # Dividing a device into sub-devices.
  class Device
    # Divides the device. The properties are a `Partition` scheme and its numbers.
    def create_sub_devices(properties) = native_partition(Array(properties).map { |number| Integer(number) })

    # The same as #create_sub_devices, with `PartitionEXT`. A device that has only the core's schemes is given those.
    def create_sub_devices_ext(properties)
      scheme, *numbers = Array(properties).map { |number| Integer(number) }
      fission = extension?("cl_ext_device_fission") || platform.version_number < 1.2
      return native_partition_ext([*scheme, *numbers]) if fission

      if scheme == PartitionEXT::BY_AFFINITY_DOMAIN_EXT
        numbers = numbers.map { |domain| in_core(domain, AffinityDomainEXT, AffinityDomain) }
      end
      native_partition([*in_core(scheme, PartitionEXT, Partition), *numbers])
    end

    # As many sub-devices as fit, each of so many compute units.
    def partition_equally(units = 1) = create_sub_devices([Partition::EQUALLY, units])

    # The same as #partition_equally, through #create_sub_devices_ext.
    def partition_equally_ext(units = 1) = create_sub_devices_ext([PartitionEXT::EQUALLY_EXT, units])

    # A sub-device for each count of compute units.
    def partition_by_counts(*counts) = create_sub_devices([Partition::BY_COUNTS, *listed(counts, 1), 0])

    # The same as #partition_by_counts, through #create_sub_devices_ext.
    def partition_by_counts_ext(*counts) = create_sub_devices_ext([PartitionEXT::BY_COUNTS_EXT, *listed(counts, 1), 0])

    # One sub-device, of the compute units with these numbers.
    def partition_by_names_intel(*names) = create_sub_devices([Partition::BY_NAMES_INTEL, *listed(names, 0), -1])

    # The same as #partition_by_names_intel, through #create_sub_devices_ext.
    def partition_by_names_ext(*names) = create_sub_devices_ext([PartitionEXT::BY_NAMES_EXT, *listed(names, 0), -1])

    # A sub-device for each cache or NUMA node of an `AffinityDomain`.
    def partition_by_affinity_domain(domain = AffinityDomain::NEXT_PARTITIONABLE)
      create_sub_devices([Partition::BY_AFFINITY_DOMAIN, domain])
    end

    # The same as #partition_by_affinity_domain, with an `AffinityDomainEXT`.
    def partition_by_affinity_domain_ext(domain = AffinityDomainEXT::NEXT_FISSIONABLE_EXT)
      create_sub_devices_ext([PartitionEXT::BY_AFFINITY_DOMAIN_EXT, domain])
    end

    private

    def listed(numbers, default) = numbers.empty? ? [default] : numbers.flatten

    def in_core(value, extension, core)
      core.codes.key(extension.codes[value].to_s.delete_suffix("_EXT").sub("FISSIONABLE", "PARTITIONABLE")) || value
    end
  end
end
