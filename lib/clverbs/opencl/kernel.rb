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

    def set_args(*arguments)
      if arguments.size != num_args
        raise ArgumentError, "kernel #{signature} takes #{num_args} arguments (given #{arguments.size})"
      end

      arguments.each_with_index { |value, index| native_set_arg(index, value) }
      self
    end

    private

    def read_work_group(row, device = program.devices.first)
      row.read(self) { |id| native_query_work_group(device, id) }
    end

    def inspect_summary = signature
  end
end
