# frozen_string_literal: true

module Clverbs
  # The clock for every timeout and measurement. Setting the time of day does not move it.
  module Clock # :nodoc: all
    def self.now = Process.clock_gettime(Process::CLOCK_MONOTONIC)

    # The seconds that the block takes.
    def self.measure
      start = now
      yield
      now - start
    end
  end
end
