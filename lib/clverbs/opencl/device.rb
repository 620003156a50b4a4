# frozen_string_literal: true

module OpenCL
  # A GPU, a CPU, an accelerator, or a part of one.
  class Device
    include Handle

    info_table "device", "DEVICE_"

    # Whether it has the extension `name`, such as "cl_khr_fp64".
    def extension?(name) = extensions.include?(name)

    def to_s = name

    # Whether its type includes GPU.
    def gpu? = type.include?(Type::GPU)

    # Whether its type includes CPU.
    def cpu? = type.include?(Type::CPU)

    # Its Clverbs::Health::Device, as it is now. A PCIe link that is below its best may only be saving power, so it is
    # then given traffic for up to three seconds, unless `wake` is false.
    def health(wake: true) = Clverbs::Health::Device.new(self, wake:)

    # The OpenCL version, such as 3.0.
    def version_number = number_in(version)

    # The version of OpenCL C, such as 1.2.
    def opencl_c_version_number = number_in(opencl_c_version)

    def parent_device_ext = parent_device

    # The version of its first intermediate language, or 0.0 if it has none.
    def il_version_number = number_in(il_version)

    # The versions of SPIR that it takes, as numbers.
    def spir_versions_number = spir_versions.map { |version| number_in(version) }

    # #sub_group_independent_forward_progress, in an Array as opencl_ruby_ffi has it.
    def subgroup_independent_forward_progress = [sub_group_independent_forward_progress]

    private

    def inspect_summary
      gibibytes = (global_mem_size / (2.0**30)).round(1)
      "#{name} (#{type & ~Type::DEFAULT}, #{max_compute_units} compute units, #{gibibytes} GiB)"
    end
  end
end
