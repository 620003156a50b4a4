# frozen_string_literal: true

require "clverbs"

# Faults for a child process that runs `clverbs burn`. They stand between the burn and the OpenCL classes, and spoil
# the real buffers and kernels.
module BurnFaults
  Launch = Struct.new(:name, :queue, :arguments) do
    def pass = arguments.last
    def origin = arguments[-2]
    def memory = arguments[-3]
    def on_last_device? = queue.device == queue.device.platform.devices.last
  end

  class << self
    def flip_bit(offset:, bit:, pass:)
      before_launch do |launch|
        next unless launch.name == "check_pattern" && launch.pass == pass && launch.origin.zero?

        word = launch.memory.read(offset:, size: 4).unpack1("L")
        launch.memory.write([word ^ (1 << bit)].pack("L"), offset:)
      end
    end

    def lose_writes(pass:)
      before_launch { |launch| launch.arguments[-1] -= 1 if launch.name == "write_pattern" && launch.pass == pass }
    end

    # Reads and writes alike reach the same cell with that bit of their address set or clear.
    def break_address_line(bit)
      edit_source(/memory\[(index|vector_index\(turn\))\]/, "memory[(\\1) & ~((1ul << #{bit}) / sizeof(WORDS))]")
    end

    # Buffers are 1 MiB at most, and those of that size are all the same memory.
    def overlap_buffers
      limit_buffers
      OpenCL::Context.prepend(Module.new do
        def create_buffer(size, ...) = size == 1 << 20 ? @overlapped ||= super : super
      end)
    end

    def limit_buffers = OpenCL::Device.prepend(Module.new { def max_mem_alloc_size = 1 << 20 })

    # One multiply-add of each launch, early in its chain, is off by one in its last bit.
    def miscalculate(work_item:)
      edit_source("REALS operand = values[CHAINS];", <<~CL)
        \\0
        values[2] += (float)((step == 0) & (round == 1) & (get_global_id(0) == #{work_item}));
      CL
    end

    def edit_source(old, new)
      OpenCL::Context.prepend(Module.new { define_method(:build) { |text, *rest| super(text.gsub(old, new), *rest) } })
    end

    def refuse(code, &condition)
      before_launch { |launch| raise OpenCL::Error.for(code, "clEnqueueNDRangeKernel") if condition.call(launch) }
    end

    # The last device's queue waits for a user event that is never set. Only that device's silence is counted fast.
    def hang
      before_launch do |launch|
        next unless launch.pass == 2 && launch.on_last_device?

        launch.queue.enqueue_barrier([@never ||= launch.queue.context.create_user_event])
        Thread.current[:has_hung] = true
      end
      Clverbs::Burn.const_get(:Worker).prepend(Module.new do
        def count_silence(seconds) = super(@thread[:has_hung] ? 200 * seconds : seconds)
      end)
    end

    # By the device's clock every launch takes a second, and from that pass on the arithmetic takes two.
    def slow_down(pass:)
      tune(Clverbs::Burn.const_get(:Load), LEAST_PASSES: 2 * pass, ARITHMETIC_RATIO: 0)
      clock = 0
      after_launch do |launch, event|
        start = clock
        finish = clock += launch.name == "solve" && launch.pass >= pass ? 2 * (10**9) : 10**9
        event.define_singleton_method(:profiling_command_start) { start }
        event.define_singleton_method(:profiling_command_end) { finish }
      end
    end

    def interrupt(pass:)
      before_launch { |launch| @interrupt ||= Process.kill(:INT, Process.pid) if launch.pass == pass }
    end

    # The kernels take the shapes that they have on a GPU, with fewer work-items.
    def pose_as_gpu
      OpenCL::Device.prepend(Module.new { def cpu? = false })
      tune(Clverbs::Burn.const_get(:Arithmetic), GPU_ITEMS: 256)
    end

    private

    def tune(owner, **constants)
      constants.each do |name, value|
        owner.__send__(:remove_const, name)
        owner.const_set(name, value)
      end
    end

    def before_launch(&hook) = intercept(before: hook)
    def after_launch(&hook) = intercept(after: hook)

    def intercept(before: nil, after: nil)
      OpenCL::Kernel.prepend(Module.new do
        define_method(:call) do |queue, items, *arguments, **options|
          launch = Launch.new(name, queue, arguments)
          before&.call(launch)
          super(queue, items, *launch.arguments, **options).tap { |event| after&.call(launch, event) }
        end
      end)
    end
  end
end
