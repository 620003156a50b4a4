# frozen_string_literal: true

module OpenCL
  # What arrays and generated kernels need of a context: a queue, a pool, built kernels, and facts for tuning.
  class Engine
    KERNELS = File.join(__dir__, "kernels")

    # Any wrapper of one driver's context has the same engine, for as long as an array or that wrapper lives.
    BY_ADDRESS = ObjectSpace::WeakMap.new
    CREATION_LOCK = Mutex.new
    # The bytes that garbage may take between collections. A CPU's memory is the script's own, and a buffer that is
    # reused soon is still in its cache. Of a GPU's, it is this share.
    CPU_BUDGET = 64 << 20
    GPU_SHARE = 16
    STRIDING_ITEMS = 4096
    # The GPUs whose tensor cores multiply doubles as fast as their plain units do floats. No query tells them from
    # others of their generation, such as the H20, that are fifty times slower at it.
    FAST_DOUBLES = /H[12]00\b/
    private_constant :FAST_DOUBLES, :STRIDING_ITEMS, :KERNELS, :BY_ADDRESS, :CREATION_LOCK, :CPU_BUDGET, :GPU_SHARE

    class << self
      def of(context = nil)
        context = Check.typed(context || OpenCL.context, Context)
        context.instance_variable_get(:@engine) || CREATION_LOCK.synchronize do
          context.instance_variable_set(:@engine, BY_ADDRESS[context.address] ||= new(context))
        end
      end

      # The extension calls this before a launch with kept arguments, once those have been overlapping views or a mask.
      def reconcile = BY_ADDRESS.values.each { |engine| engine.core.reconcile } # rubocop:disable Style/HashEachMethods

      # How many pieces of a size it takes to cover `length`.
      def ceil_div(length, piece) = (length + piece - 1) / piece

      # The text of kernels/NAME.cl for each name.
      def source(*names)
        (@sources ||= {})[names] ||= names.map { |name| File.read(File.join(KERNELS, "#{name}.cl")) }.join("\n").freeze
      end
    end

    attr_reader :context, :device, :pool, :compute_units, :local_memory
    # The work-items in a group on a GPU: a power of two, and at most 256.
    attr_reader :group_size

    # The extension's half, which has the buffers, the plans and their kernels.
    attr_reader :core

    def initialize(context)
      @context = context
      @device = context.devices.first
      @simulated = device.platform.name == "Oclgrind"
      @elements = Hash.new { |known, type| known[type] = ElementType[type] }
      @built = {}
      @scratch = []
      read_limits
      @core = ArrayCore.new(self, context, **compiler_settings, **memory_settings)
      @pool = MemoryPool.__send__(:new, @core)
    end

    # The context's own queue, so that a script's launches there are in order with arrays' at no cost.
    def queue = @context.queue

    # Whether kernels are to be shaped for many small work-items, rather than for a few with long loops.
    def gpu? = @gpu
    def double? = @double

    # Whether the device has atomic operations on 64 bits.
    def atomics? = @atomics

    # Oclgrind sees an overrun only of a buffer of the exact size, and a race only between work-items.
    def simulated? = @simulated

    # A Buffer from the pool, of undefined contents, for at least `count` elements of a type such as `:float`.
    def allocate(count, type) = @elements[type].then { |element| @core.allocate(count * element.size, element) }

    # What the block makes, the first time that `key` is asked for.
    def cached(key) = @built.fetch(key) { @built[key] = yield }

    # Builds kernels/prelude.cl, then any C of the script's, which our macros so cannot touch, then those and `text`.
    def build(text, defines, script: "")
      macros = defines.map { |name, value| "#define #{name} #{value}\n" }
      ArrayCore.count_build
      context.build([Engine.source(:prelude), script, "\n", *macros, text], options: build_options)
    end

    # Whether the device runs each kernel of the program, as it was built, in work-groups of so many work-items.
    def runs?(program, items)
      program.kernels.all? { |kernel| kernel.work_group_size >= items && kernel.local_mem_size <= @local_memory }
    end

    # Yields `largest`, and then half as many work-items, until the program that the block builds for such groups can
    # run. Gives that size and program, or nil.
    def fit(largest)
      Enumerator.produce(largest) { |items| items / 2 }.take_while(&:positive?).each do |items|
        program = yield items
        return [items, program] if runs?(program, items)
      end
      nil
    end

    # The work-items in a group of a kernel that takes any number.
    def group_for(kernel) = [@group_size, kernel.work_group_size].min

    # The program in kernels/NAME.cl, for one name or several, with these macros. It is built once.
    def program(names, defines) = cached([names, defines]) { build(Engine.source(*names), defines) }

    # Launches `groups` work-groups of `items` work-items each.
    def launch(kernel, groups, items, *arguments)
      ArrayCore.count_launch
      kernel.call(queue, groups * items, *arguments, local_work_size: items)
    end

    # Launches at least `count` work-items of a kernel that takes groups of any size.
    def launch_items(kernel, count, *arguments)
      group = group_for(kernel)
      launch(kernel, Engine.ceil_div(count, group), group, *arguments)
    end

    # The same for a kernel whose work-items stride through `count`, and so need only fill the device.
    def launch_striding(kernel, count, *arguments)
      launch_items(kernel, [count, STRIDING_ITEMS * compute_units].min, *arguments)
    end

    # The first bytes of a buffer that only this engine's queue has written.
    def fetch(buffer, size)
      # The checked public calls would take longer here than the device does.
      pinned = @scratch.pop || context.pinned_memory(128).region
      bytes = HostData.blank(size)
      queue.__send__(:native_transfer, true, [buffer, 0], pinned, size, [nil, true])
      HostData.copy(bytes, pinned, size)
      @scratch << pinned
      bytes
    end

    private

    # Compilers print their warnings, and generated code earns harmless ones, such as for `unsigned < 0`.
    def build_options
      is_exact = device.single_fp_config.include?(FP_CORRECTLY_ROUNDED_DIVIDE_SQRT)
      is_exact ? "-w -cl-fp32-correctly-rounded-divide-sqrt" : "-w"
    end

    def compiler_settings
      { gpu: gpu?, compute_units:, group_size:, local_memory:, most_arguments: device.max_parameter_size / 8,
        tensor_cores: tensor_cores?, fast_doubles: FAST_DOUBLES.match?(device.name), prelude: Engine.source(:prelude),
        build_options: }
    end

    def tensor_cores?
      has_them = device.extension?("cl_nv_device_attribute_query") && device.compute_capability_major_nv >= 8
      setting("CLVERBS_TENSOR_CORES", "auto", "never", true) && has_them && gpu?
    end

    def memory_settings
      budget = device.cpu? ? CPU_BUDGET : device.global_mem_size / GPU_SHARE
      { pooled: setting("CLVERBS_POOL", "always", "never", !simulated?), budget:,
        capacity: [4 * budget, device.global_mem_size / 8].max, largest_buffer: device.max_mem_alloc_size }
    end

    # Mesa's CPU device runs kernels as a GPU would, and gets the matrix product that is shaped for CPUs wrong.
    def emulates_gpu? = device.name.start_with?("llvmpipe")

    def setting(variable, on, off, default)
      Clverbs::Environment.choice(variable, [on, off]).then { |word| word ? word == on : default }
    end

    def read_limits
      @compute_units = device.max_compute_units
      @local_memory = device.local_mem_size
      @group_size = [1 << (device.max_work_group_size.bit_length - 1), 256].min
      @gpu = setting("CLVERBS_TUNING", "gpu", "cpu", simulated? || emulates_gpu? || !device.cpu?)
      @atomics = device.extension?("cl_khr_int64_base_atomics")
      @double = device.extension?("cl_khr_fp64")
    end
  end
end
