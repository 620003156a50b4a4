# frozen_string_literal: true

module Clverbs
  module CLI
    module Info
      # Asks devices the one question that takes a kernel. Building it is the slowest step of a listing, and leaves the
      # GVL, so it can go on while the rest of the command is loaded.
      class Probes
        SOURCE = File.join(__dir__, "probe.cl")

        # With `ahead`, it starts on every device that has a compiler as soon as the thread `after` has ended.
        def initialize(ahead:, after:)
          @answers = Thread.new do
            after.join
            (ahead ? compiling_devices : []).to_h { |device| [device, ask(device)] }
          end
        end

        # The preferred work-group size multiple as a driver's bytes, or an OpenCL::Error.
        def [](device) = @answers.value.fetch(device) { ask(device) }

        private

        def compiling_devices
          OpenCL.devices.select(&:compiler_available?)
        rescue OpenCL::Error
          # The listing meets the same refusal, and reports it.
          []
        end

        def ask(device)
          context = OpenCL.create_context(device)
          program = context.build(File.read(SOURCE))
          [program[:probe].preferred_work_group_size_multiple(device)].pack("J")
        rescue OpenCL::Error => e
          e
        ensure
          # A context can hold much of a GPU's memory, and a node has many GPUs.
          [program, context].compact.each(&:release)
        end
      end
    end
  end
end
