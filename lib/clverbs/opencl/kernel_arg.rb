# frozen_string_literal: true

module OpenCL
  class Kernel
    # One of a kernel's parameters.
    class Arg
      extend InfoTables

      info_table "kernel_arg", "KERNEL_ARG_", via: :parameter

      # The kernel that has it.
      attr_reader :kernel
      # Its place among the parameters, from 0.
      attr_reader :index

      # The parameter at `index`. Kernel#args gives them all.
      def initialize(kernel, index)
        @kernel = kernel
        @index = index
      end

      # Its kernel's platform.
      def platform = kernel.platform

      def to_s = name

      # See `Kernel#set_arg`.
      def set(value, size = nil) = kernel.set_arg(index, value, size)

      def inspect
        "#<#{self.class.name}: #{type_name} #{name}>"
      rescue Error
        "#<#{self.class.name}: #{index}>"
      end

      private

      def read_parameter(row) = row.read(self) { |id| kernel.__send__(:native_query_parameter, index, id) }
    end
  end
end
