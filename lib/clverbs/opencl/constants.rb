# frozen_string_literal: true

module OpenCL
  # Its enums are nested in it before its methods are defined.
  Kernel::Arg = Class.new

  # Derives every constant from the tables. Each exists under its name in the specification less `CL_`, and in the
  # class that it concerns less that class's prefix too: `OpenCL::DEVICE_TYPE_GPU`, `Device::TYPE_GPU`,
  # `Device::Type::GPU`.
  module Constants
    HOMES = {
      "PLATFORM_" => Platform, "DEVICE_" => Device, "CONTEXT_" => Context, "QUEUE_" => CommandQueue, "MEM_" => Mem,
      "MEM_OBJECT_" => Mem, "PROGRAM_" => Program, "KERNEL_" => Kernel, "KERNEL_ARG_" => Kernel::Arg, "EVENT_" => Event,
      "IMAGE_" => Image, "PIPE_" => Pipe, "SAMPLER_" => Sampler
    }.group_by { |prefix, _| prefix.getbyte(0) }.freeze

    class << self
      def define(name, value)
        symbol = name.to_sym
        return if OpenCL.const_defined?(symbol, false)

        OpenCL.const_set(symbol, value)
        HOMES[name.getbyte(0)]&.each do |prefix, home|
          home.const_set(name.delete_prefix(prefix), value) if name.start_with?(prefix)
        end
      end

      def define_enum((path, kind, prefix), members)
        *outer, name = path.split("::")
        home = outer.reduce(OpenCL) { |scope, inner| scope.const_get(inner, false) }
        enum = home.const_set(name, Class.new(kind == "bitfield" ? Bitfield : Enum))
        enum.prefix = prefix
        members.each do |member, value, own_name|
          define_member(enum, member, Integer(value), own_name || "#{prefix}#{member}")
        end
      end

      private

      def define_member(enum, name, value, full_name)
        enum.codes[value] ||= name
        # A name such as sRGB cannot be a constant's.
        return [enum, OpenCL].each { |home| home.define_singleton_method(name) { value } } if name.start_with?("s")

        enum.const_set(name, value)
        define(full_name, value) unless full_name == "-"
      end
    end

    # The errors came before this module, and images have two.
    %w[FORMAT_MISMATCH FORMAT_NOT_SUPPORTED].each { |name| Image.const_set(name, OpenCL.const_get("IMAGE_#{name}")) }
    Table.rows("constants").each { |name, value| define(name, Integer(value)) }
    Table.sections("enums").each { |heading, *members| define_enum(heading, members) }
  end

  private_constant :Constants
end
