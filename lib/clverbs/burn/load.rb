# frozen_string_literal: true

require_relative "arithmetic"
require_relative "patterns"
require_relative "pipeline"
require_relative "size"

module Clverbs
  class Burn
    # What one device is given to do. A pass writes a pattern over the memory, computes while the pattern lies there,
    # and then checks it. A method's block is called whenever the device has completed something.
    class Load
      # A pattern and its inverse, so that every bit has held both values.
      LEAST_PASSES = 2
      # The time of a pass's arithmetic over that of its writing and checking.
      ARITHMETIC_RATIO = 2
      ALLOCATION_ERRORS = [OpenCL::Error::MEM_OBJECT_ALLOCATION_FAILURE, OpenCL::Error::OUT_OF_RESOURCES,
                           OpenCL::Error::OUT_OF_HOST_MEMORY].freeze

      # `host_bytes` is what the device may have of the host's memory, or nil if it has its own.
      def initialize(device, result, seconds:, memory:, host_bytes:)
        @device = device
        @result = result
        @seconds = seconds
        @memory = memory
        @host_bytes = host_bytes
      end

      def prepare(&)
        context = OpenCL.create_context([@device])
        @pipeline = Pipeline.new(context, @result)
        @arithmetic = Arithmetic.new(context)
        @patterns = Patterns.new(context, bytes)
        # Some drivers compile at the first launch, which must not count against the rate.
        @pipeline.rehearse(@arithmetic.launch(0))
        allocate(&)
        @pipeline.rehearse(@patterns.checks(0).first)
      end

      def run(&)
        deadline = Clock.now + @seconds
        1.step do |pass|
          @pipeline.submit(:write, @patterns.writes(pass), &)
          compute(pass, deadline, &)
          @pipeline.submit(:check, @patterns.checks(pass), &)
          @pipeline.on_completion { @result.passes = pass }
          break if pass >= LEAST_PASSES && Clock.now >= deadline
        end
      end

      def finish(&) = @pipeline.drain(&)
      def release = @patterns&.release

      private

      def bytes
        @result.device_bytes = @device.global_mem_size
        if @host_bytes && @host_bytes < @result.device_bytes
          @result.note("it works in the host's memory, so it may have only #{Size.text(@host_bytes)}")
        end
        [@result.device_bytes, *@host_bytes].min * @memory
      end

      # A driver allocates at the first touch, so only a launch shows whether the memory is there.
      def allocate
        touched = 0
        @patterns.allocate
        @patterns.writes(0).each do |launch|
          @pipeline.rehearse(launch)
          touched += launch.work
          yield
        end
        @result.tested_bytes = touched
      rescue *ALLOCATION_ERRORS => e
        raise e.class, "it gave only #{Size.text(touched)} of the #{Size.text(@patterns.bytes)} to be " \
                       "tested. If another program is using it, end that or test less memory (#{e.name})"
      end

      def compute(pass, deadline, &)
        seconds = ARITHMETIC_RATIO * @result.seconds_to_sweep
        [(seconds / Pipeline::BATCH_SECONDS).ceil, 1].max.times do
          @pipeline.submit(:arithmetic, Array.new(@pipeline.batch_size(:arithmetic)) { @arithmetic.launch(pass) }, &)
          break if Clock.now >= deadline
        end
      end
    end
    private_constant :Load
  end
end
