# frozen_string_literal: true

require "open3"
require_relative "../../lib/clverbs/clock"

# Runs Rake tasks side by side, each in a process of its own, and goes on past a failure.
module Stages
  LINES_REPEATED = 100

  class << self
    # Each stage is a rake command line. The longest should come first, so that the workers end together.
    def run(stages, workers: 2)
      waiting = Thread::Queue.new(stages).close
      failed = Array.new(workers) { Thread.new { work_through(waiting) } }.flat_map(&:value)
      abort failed.map { |stage, output| reminder(stage, output) }.join("\n") if failed.any?
    end

    private

    # A long log is often kept only from its end, so the end of each failed stage's output is printed again there.
    def reminder(stage, output) = "#{output.lines.last(LINES_REPEATED).join}Failed: rake #{stage}"

    # Gives the stages that failed, each with its output.
    def work_through(waiting)
      failed = []
      while (stage = waiting.pop)
        output, status = run_stage(stage)
        failed << [stage, output] unless status.success?
      end
      failed
    end

    # A stage's output is printed in one piece, once it has ended.
    def run_stage(stage)
      output = status = nil
      seconds = Clverbs::Clock.measure { output, status = Open3.capture2e(*Tasks.rake_command, *stage.split) }
      $stdout.write("== rake #{stage}: #{status.success? ? "passed" : "FAILED"} in #{seconds.round} s\n#{output}\n")
      $stdout.flush
      [output, status]
    end
  end
end
