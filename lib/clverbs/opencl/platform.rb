# frozen_string_literal: true

module OpenCL
  # An installed OpenCL implementation.
  class Platform
    include Handle

    info_table "platform", "PLATFORM_"

    # Every platform. Unlike `OpenCL.platforms`, it raises if there is no loader.
    def self.all
      # Each device comes from a platform, so this is the last moment to read the remaining tables.
      require_relative "extensions"
      native_all
    end

    # The platform itself.
    def platform = self

    # Whether it has the extension `name`, such as "cl_khr_icd".
    def extension?(name) = extensions.include?(name)

    def to_s = name

    # The OpenCL version, such as 3.0.
    def version_number = number_in(version)

    # The devices of a `Device::Type`. Raises `Error::DEVICE_NOT_FOUND` if there are none.
    def devices(type = Device::Type::ALL) = native_devices(Options.flags(type))

    # A context of all this platform's devices of a `Device::Type`.
    def create_context_from_type(type, options = nil, &)
      options = Options.check(options, Options::CONTEXT)
      properties = [Context::PLATFORM, self, *options[:properties]]
      OpenCL.create_context(devices(type), options.merge(properties:), &)
    end

    # Hints that the compiler's memory may be freed.
    def unload_compiler
      native_unload_compiler
      self
    end

    private

    def inspect_summary = name
  end
end
