# frozen_string_literal: true

module OpenCL
  # A GPU, a CPU, an accelerator, or a part of one.
  class Device
    include Handle

    info_table "device", "DEVICE_"

    def extension?(name) = extensions.include?(name)
    def to_s = name
    def gpu? = type.include?(Type::GPU)
    def cpu? = type.include?(Type::CPU)

    # The OpenCL version, such as 3.0.
    def version_number = number_in(version)
    def opencl_c_version_number = number_in(opencl_c_version)

    def parent_device_ext = parent_device
    def il_version_number = number_in(il_version)
    def spir_versions_number = spir_versions.map { |version| number_in(version) }

    # In the Array that opencl_ruby_ffi has it in.
    def subgroup_independent_forward_progress = [sub_group_independent_forward_progress]

    private

    def inspect_summary
      gibibytes = (global_mem_size / (2.0**30)).round(1)
      "#{name} (#{type & ~Type::DEFAULT}, #{max_compute_units} compute units, #{gibibytes} GiB)"
    end
  end
end
