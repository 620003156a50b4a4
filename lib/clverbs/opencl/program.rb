# frozen_string_literal: true

module OpenCL
  # Kernels' source or binaries. Once built, each kernel is a method:
  # `program.saxpy(queue, global_work_size, *arguments, options)`.
  class Program
    include Handle

    info_table "program", "PROGRAM_"
    info_table "program_build", "PROGRAM_", via: :per_device

    # Lets a kernel have the name of a method that opencl_ruby_ffi lacks. Such a method takes no arguments, and a
    # launch always has some.
    module KernelNamePriority
      %i[info release address].each do |name|
        define_method(name) { |*arguments| arguments.empty? ? super() : method_missing(name, *arguments) }
      end
    end

    # Drops the kernels that it has made for itself along with it.
    module ClearKernelCache
      def release
        forget_kernels
        super
      end
    end

    private_constant :KernelNamePriority, :ClearKernelCache
    prepend ClearKernelCache
    prepend KernelNamePriority

    # Builds with `options:` for the `device_list:`, or for all. A block is called afterwards, as
    # `|program, user_data|`.
    def build(options = nil, &block)
      options = Options.check(options, %i[options device_list user_data])
      run_compiler(options, block) { |devices, flags| native_build(devices, flags) }
    end

    # Compiles without linking. `input_headers:` maps the names that `#include` uses to programs with source.
    def compile(options = nil, &block)
      options = Options.check(options, %i[options device_list input_headers user_data])
      headers = options[:input_headers].to_h.transform_keys { |name| Clverbs::Text.utf8(name.to_s) }
      run_compiler(options, block, headers) { |devices, flags| native_compile(devices, flags, headers.to_a) }
    end

    # Sets a constant of the program's IL. The value is typed or packed, and is cut to `size` bytes if that is given.
    def set_specialization_constant(id, value, size = nil)
      native_specialize(id, HostData.value(value, nil, size))
      self
    end

    # See `Mem#set_destructor_callback`.
    def set_release_callback(options = nil, &block) = register_destructor(options, block)

    # The kernel of that name, made once.
    def [](name)
      @kernels ||= {}
      kernel = @kernels[name.to_sym]
      kernel && !kernel.released? ? kernel : @kernels[name.to_sym] = create_kernel(name)
    end

    # A new kernel, with arguments of its own.
    def create_kernel(name)
      native_create_kernel(name.to_s)
    rescue Error::INVALID_KERNEL_NAME
      raise Error.for(INVALID_KERNEL_NAME, Clverbs::Spelling.unknown("kernel", name.to_sym, kernel_names.map(&:to_sym)))
    end

    # A new kernel for each that it has.
    def kernels = kernel_names.map { |name| create_kernel(name) }

    # Each device with its binary.
    def binaries
      all = native_binaries
      # PoCL has one for all the parts of a device.
      devices.zip(all).map { |device, binary| [device, binary || all.first] }
    end

    # The size in bytes of each device's binary.
    def binary_sizes = binaries.map { |_, binary| binary.bytesize }

    private

    def run_compiler(options, block, headers = {})
      forget_kernels
      begin
        yield options[:device_list], Options.for_compiler(options[:options])
      rescue Error => e
        raise e.log ? build_log_for(headers).explain(e) : e, cause: e.cause
      ensure
        Dispatcher.guard { block.call(self, options[:user_data]) } if block
      end
      self
    end

    def build_log_for(headers)
      BuildLog.new(source, headers.transform_values(&:source))
    rescue UnsupportedError
      BuildLog.new("")
    end

    def forget_kernels
      @kernels = nil
      native_forget_kernels
    end

    def read_per_device(row, devices = nil)
      [devices || self.devices].flatten.map do |device|
        [device, row.read(self) { |id| native_query_build(device, id) }]
      end
    end

    def built_kernel_names
      released? ? [] : kernel_names
    rescue Error
      []
    end

    def respond_to_missing?(name, _) = built_kernel_names.include?(name.to_s)

    def no_such_kernel(name)
      names = built_kernel_names.map(&:to_sym)
      reason = names.empty? ? "it has no built kernels" : Clverbs::Spelling.unknown("kernel", name, names)
      raise NoMethodError.new("undefined method `#{name}' for #{inspect}: #{reason}", name, receiver: self)
    end

    def inspect_summary = built_kernel_names.then { |names| names.empty? ? "no built kernels" : names.join(", ") }
  end
end
