# frozen_string_literal: true

module OpenCL
  # An installed OpenCL implementation.
  class Platform
    include Handle

    info_table "platform", "PLATFORM_"

    # Every platform. Unlike `OpenCL.platforms`, it raises if there is no loader.
    def self.all = native_all

    # Has the loader start its drivers, while other threads go on.
    def self.start_drivers = native_wake_drivers # :nodoc:

    # The NULL platform, which a loader takes for its default one or refuses.
    def self.null = native_null # :nodoc:

    # The platform itself.
    def platform = self

    # Whether it has the extension `name`, such as "cl_khr_icd".
    def extension?(name) = extensions.include?(name)

    def to_s = name

    # The OpenCL version, such as 3.0.
    def version_number = number_in(version)

    # The devices of a `Device::Type`. Raises `Error::DEVICE_NOT_FOUND` if there are none.
    def devices(type = Device::Type::ALL) = native_devices(Options.flags(type))

    # The devices that the driver itself picks for a context of a `Device::Type`.
    def context_devices(type) = native_context_devices(type) # :nodoc:

    # The devices that AMD's driver can compile for, installed or not.
    def offline_devices = native_offline_devices # :nodoc:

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
