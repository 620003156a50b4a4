# frozen_string_literal: true

require "open3"
require_relative "../../lib/clverbs/clock"

# Runs Rake tasks side by side, each in a process of its own, and goes on past a failure.
module Stages
  class << self
    # Each stage is a rake command line. The longest should come first, so that the workers end together.
    def run(stages, workers: 2)
      waiting = Thread::Queue.new(stages).close
      failed = Array.new(workers) { Thread.new { work_through(waiting) } }.flat_map(&:value)
      abort failed.map { |stage| "Failed: rake #{stage}" }.join("\n") if failed.any?
    end

    private

    # Gives the stages that failed.
    def work_through(waiting)
      failed = []
      while (stage = waiting.pop)
        failed << stage unless run_stage(stage)
      end
      failed
    end

    # A stage's output is printed in one piece, once it has ended.
    def run_stage(stage)
      output = status = nil
      seconds = Clverbs::Clock.measure { output, status = Open3.capture2e(*Tasks.rake_command, *stage.split) }
      $stdout.write("== rake #{stage}: #{status.success? ? "passed" : "FAILED"} in #{seconds.round} s\n#{output}\n")
      $stdout.flush
      status.success?
    end
  end
end
