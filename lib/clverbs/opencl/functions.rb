# frozen_string_literal: true

# The specification's functions, which take their object as the first argument.
module OpenCL
  # Each function's class, and the method's name there where that differs.
  FUNCTIONS = {
    Platform => [%i[unload_platform_compiler unload_compiler]],
    Device => %i[create_sub_devices create_sub_devices_ext get_device_and_host_timer get_host_timer],
    Context => [*Context.instance_methods.grep(/\A(create|svm)_/), :link_program,
                :set_default_device_command_queue, %i[set_context_destructor_callback set_destructor_callback]],
    CommandQueue => [*CommandQueue.instance_methods.grep(/\Aenqueue_/), :finish, :flush],
    Mem => [%i[set_mem_object_destructor_callback set_destructor_callback]],
    Buffer => %i[create_sub_buffer],
    Program => [:create_kernel, %i[build_program build], %i[compile_program compile],
                %i[create_kernels_in_program kernels], %i[set_program_release_callback set_release_callback],
                %i[set_program_specialization_constant set_specialization_constant]],
    Kernel => [%i[set_kernel_arg set_arg], %i[set_kernel_arg_svm_pointer set_arg_svm_pointer], %i[clone_kernel clone]],
    Event => %i[set_event_callback set_user_event_status]
  }.freeze
  private_constant :FUNCTIONS

  FUNCTIONS.each do |home, functions|
    functions.each do |function, method|
      define_singleton_method(function) do |object, *arguments, &block|
        raise TypeError, "#{function} takes an #{home} first, not #{object.class}" unless object.is_a?(home)

        object.public_send(method || function, *arguments, &block)
      end
    end
  end

  class << self
    # Every platform; [] if there is none, or no loader.
    def platforms
      Platform.all
    rescue Error::PLATFORM_NOT_FOUND_KHR
      []
    end
    alias get_platforms platforms

    # The ICD loader; nil if there is none, or it does not describe itself.
    def loader
      Loader.new.tap(&:name)
    rescue UnsupportedError, Error::PLATFORM_NOT_FOUND_KHR
      nil
    end

    # A context of one or more devices. A block hears the driver's error reports, as
    # `|message, private_info, size, user_data|`.
    def create_context(devices, options = nil, &) = Context.__send__(:create, devices, options, &)

    # A context of the devices of a `Device::Type`, on the platform among the `properties:` or the first that has any.
    def create_context_from_type(type, options = nil, &)
      chosen = Array(Options.check(options, Options::CONTEXT)[:properties]).grep(Platform).first
      chosen ||= devices.find { |device| device.type.to_i.anybits?(Options.flags(type)) }&.platform || device.platform
      chosen.create_context_from_type(type, options, &)
    end

    # Hints to every platform that can be told that its compiler's memory may be freed.
    def unload_compiler
      platforms.each { |platform| platform.unload_compiler if platform.version_number >= 1.2 }
      nil
    end

    # Raises UnsupportedError, since OpenGL sharing is not supported.
    def get_gl_context_info_khr(_properties, _name)
      raise UnsupportedError, "get_gl_context_info_khr: OpenGL sharing is not supported"
    end

    # Waits for all the events, then raises if any has failed.
    def wait_for_events(event_list)
      failures = [event_list].flatten.filter_map do |event|
        Check.typed(event, Event).wait && nil
      rescue Error::EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, HostCopy::StoreFailure => e
        e
      end
      raise failures.first if failures.any?
    end
  end
end
