# frozen_string_literal: true

require "clverbs"
require_relative "more_programs"
require_relative "programs"
require_relative "serving"

module Bench
  # The suites of whole programs in clverbs. See harness/worker.rb for the protocol.
  class ProgramsWorker
    include Serving

    SAMPLE_SECONDS = 0.06
    MAX_STEPS = 200

    def serve = answer_requests(Clverbs::VERSION, OpenCL.device.name)

    [Programs, MorePrograms].each do |set|
      set.names.each do |name|
        define_method(:"#{name}_checksum") { |scale| start { set.new(scale).public_send(name) } }
        define_method(:"#{name}_first_step") { |_scale| @first_step_seconds }
        define_method(name) { |_scale| sample }
      end
    end

    private

    # The checksum is asked for first, and is that of a first step on new inputs.
    def start
      @step = @step_seconds = nil
      GC.start
      @step = yield
      OpenCL.queue.finish
      results = nil
      @first_step_seconds = seconds { results = OpenCL.evaluate(*@step.call).each(&:wait) }
      results.sum { |result| result.cast_to(:double).sum }
    end

    # Each sample tells how many steps the next needs, since the earliest steps may still be building kernels.
    def sample
      @step_seconds ||= Array.new(2) { time_steps(2) }.last
      @step_seconds = time_steps((SAMPLE_SECONDS / @step_seconds).ceil.clamp(1, MAX_STEPS))
    end

    def time_steps(count)
      seconds do
        count.times { OpenCL.evaluate(*@step.call) }
        OpenCL.queue.finish
      end / count
    end
  end
end

Bench::ProgramsWorker.new.serve
