# frozen_string_literal: true

require "clverbs"
require_relative "programs"
require_relative "serving"

module Bench
  # The programs suite in clverbs. See harness/worker.rb for the protocol.
  class ProgramsWorker
    include Serving

    SAMPLE_SECONDS = 0.06
    MAX_STEPS = 200

    def serve = answer_requests(Clverbs::VERSION, OpenCL.device.name)

    Programs.public_instance_methods(false).each do |name|
      # The checksum is asked for first, and is that of a first step on new inputs.
      define_method(:"#{name}_checksum") do |scale|
        @step = @count = nil
        GC.start
        @step = Programs.new(scale).public_send(name)
        OpenCL.evaluate(*@step.call).sum { |result| result.cast_to(:double).sum }
      end

      define_method(name) { |_scale| time_steps(@count ||= (SAMPLE_SECONDS / time_steps(2)).ceil.clamp(1, MAX_STEPS)) }
    end

    private

    def time_steps(count)
      seconds do
        count.times { OpenCL.evaluate(*@step.call) }
        OpenCL.queue.finish
      end / count
    end
  end
end

Bench::ProgramsWorker.new.serve
