# frozen_string_literal: true

require "rbconfig"

module Bench
  # The footprint suite. A worker gives `feature`, the name that a script requires, and all that LaunchCases needs.
  module FootprintCases
    TIMED_REQUIRE = <<~RUBY
      start = Process.clock_gettime(Process::CLOCK_MONOTONIC)
      require ARGV.first
      print Process.clock_gettime(Process::CLOCK_MONOTONIC) - start
    RUBY

    # Each fresh process is pointed at the very file that this one loaded.
    def require_time(count)
      folder = File.dirname($LOAD_PATH.resolve_feature_path(feature).last)
      Array.new(count) { Float(IO.popen([RbConfig.ruby, "-I", folder, "-e", TIMED_REQUIRE, feature], &:read)) }.sum
    end

    # How far resident memory peaks above its level after a warm-up. Nothing waits until the end.
    def memory_growth(count)
      batch = count / 10
      checking_launches(batch * 11) do |saxpy|
        levels = Array.new(11) do
          batch.times { saxpy.launch }
          resident_bytes
        end
        levels.max - levels.first
      end
    end

    private

    def resident_bytes = Integer(File.read("/proc/self/status")[/^VmRSS:\s*(\d+)/, 1]) * 1024
  end
end
