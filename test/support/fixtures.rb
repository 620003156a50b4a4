# frozen_string_literal: true

# OpenCL objects and data for tests, all on OpenCL.device.
module Fixtures
  MIB = 1 << 20

  class << self
    def source(name) = File.read(File.join(__dir__, "kernels", "#{name}.cl"))

    # Compiling dominates the suite's time, so each program is built once per process.
    def program(name)
      (@programs ||= {})[name] ||= OpenCL.build(block_given? ? yield : source(name))
    end
  end

  def device = OpenCL.device
  def nvidia? = device.vendor_id == 0x10DE
  def doubles? = device.extension?("cl_khr_fp64")
  def pocl7? = device.platform.version.include?("PoCL 7")
  def context = OpenCL.context
  def program = Fixtures.program(:basic)
  def oclgrind? = device.platform.name == "Oclgrind"

  # Each test has its own queue, so that one left blocked by a failure holds up no other test.
  def queue = @queue ||= context.create_command_queue(device)

  def ints(*values) = OpenCL.buffer(values, type: :int)
  def zeros(count, type = :int) = OpenCL.buffer(count:, type:)
  def blank(bytes) = "\0".b * bytes

  # Seeded by minitest, so --seed repeats a failure.
  def random = @random ||= Random.new(Minitest.seed)

  # A user event: commands behind it stay in flight for exactly as long as the test wants.
  def gate
    skip "Oclgrind never returns from a flush behind an unset user event" if oclgrind?
    @gate ||= context.create_user_event
  end

  def open_gate = gate.set_status(OpenCL::COMPLETE)

  def peak_memory = File.read("/proc/self/status")[/^VmHWM:\s*(\d+) kB/, 1].to_i * 1024

  # Makes an IO::Buffer without Ruby's warning that the class is experimental.
  def io_buffer
    experimental = Warning[:experimental]
    Warning[:experimental] = false
    yield
  ensure
    Warning[:experimental] = experimental
  end

  # Ruby scans stacks conservatively. What is made on a thread that has ended is truly out of reach.
  def out_of_reach
    Thread.new do
      yield
      nil
    end.join
  end

  # Frees and moves all that can be, then overwrites the freed memory, so that a dangling pointer reads rubbish.
  def collect_garbage
    without_stress do
      2.times { GC.start }
      GC.compact
      [16, 4096, MIB].each { |bytes| Array.new(32) { "\xEE".b * bytes } }
      GC.start
    end
  end
end
