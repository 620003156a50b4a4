# frozen_string_literal: true

module OpenCL
  # One of a program's kernels. `call(queue, global_work_size, *arguments, options)` converts plain Ruby values by its
  # signature and launches it; the options are `local_work_size:`, `global_work_offset:` and `event_wait_list:`.
  class Kernel
    include Handle

    info_table "kernel", "KERNEL_"
    info_table "kernel_work_group", "KERNEL_", via: :work_group

    alias name function_name
    alias to_s function_name

    # Its parameters.
    def args = Array.new(num_args) { |index| Arg.new(self, index) }

    # Sets an argument for `CommandQueue#enqueue_ndrange_kernel`, and holds it until it is replaced. With a `size`,
    # nil is local memory and other data is cut to that many bytes.
    def set_arg(index, value, size = nil)
      native_set_arg(index, size ? Arguments.sized(value, size) : value)
      self
    end

    # Sets an argument to a pointer into shared virtual memory.
    def set_arg_svm_pointer(index, pointer) = set_arg(index, SVM.find(pointer))

    # Declares, and holds, the SVM that the kernel reaches through pointers in memory.
    def set_svm_ptrs(pointers) # rubocop:disable Naming/AccessorMethodName -- opencl_ruby_ffi's name
      native_set_indirect_svm([pointers].flatten.map { |pointer| SVM.region_of(pointer) })
      self
    end

    # Declares whether the kernel reaches ordinary host memory through pointers.
    def set_svm_fine_grain_system(flag) # rubocop:disable Naming/AccessorMethodName -- opencl_ruby_ffi's name
      native_set_fine_grain_system(![nil, false, OpenCL::FALSE].include?(flag))
      self
    end

    # The most sub-groups that a work-group can have. As for all sub-group queries, the device is by default the
    # program's first.
    def max_num_sub_groups(device = nil) = sub_group(device, MAX_NUM_SUB_GROUPS).first

    # The number of sub-groups that its source demands, or 0.
    def compile_num_sub_groups(device = nil) = sub_group(device, COMPILE_NUM_SUB_GROUPS).first

    # A local work size that gives so many sub-groups.
    def local_size_for_sub_group_count(count, device = nil)
      sub_group(device, LOCAL_SIZE_FOR_SUB_GROUP_COUNT, count, 3)
    end

    # The largest sub-group at this local work size.
    def max_sub_group_size_for_ndrange(local, device = nil)
      sub_group(device, MAX_SUB_GROUP_SIZE_FOR_NDRANGE, local).first
    end

    # The number of sub-groups in a work-group of this local work size.
    def sub_groups_count_for_ndrange(local, device = nil) = sub_group(device, SUB_GROUP_COUNT_FOR_NDRANGE, local).first
    alias max_sub_group_size_for_ndrange_khr max_sub_group_size_for_ndrange
    alias sub_groups_count_for_ndrange_khr sub_groups_count_for_ndrange

    # Sets every argument. See #set_arg.
    def set_args(*arguments)
      if arguments.size != num_args
        raise ArgumentError, "kernel #{signature} takes #{num_args} arguments (given #{arguments.size})"
      end

      arguments.each_with_index { |value, index| native_set_arg(index, value) }
      self
    end

    private

    def sub_group(device, property, input = nil, count = 1)
      sizes = Array(input).map { |size| Options.size(size, :size) }
      native_query_sub_group(device || program.devices.first, property, sizes, count)
    end

    def read_work_group(row, device = program.devices.first)
      row.read(self) { |id| native_query_work_group(device, id) }
    end

    def inspect_summary = signature
  end
end
