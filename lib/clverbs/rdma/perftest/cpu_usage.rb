# frozen_string_literal: true

module RDMA
  module Perftest
    # How busy the whole machine is between the margins of a timed run. As in perftest, that is the CPUs' time in user
    # code as a share of that and their idle time, so time in the kernel counts for neither.
    class CpuUsage
      def initialize(duration, margin, file = "/proc/stat")
        @moments = [margin, duration - margin]
        @file = file
        @samples = []
      end

      # To be called again and again, from the first message on. The file is read only at the two margins.
      def glance(time = Clverbs::Clock.now)
        @began ||= time
        sample if @samples.size < 2 && time - @began >= @moments[@samples.size]
      end

      # Ends the measurement, unless the second margin has.
      def percent
        sample while @samples.size < 2
        user, idle = @samples.transpose.map { |first, last| last - first }
        user.zero? ? 0.0 : 100.0 * user / (user + idle)
      end

      private

      def sample
        @samples << File.open(@file, &:gets).split.values_at(1, 4).map(&:to_i)
      rescue SystemCallError => e
        raise Error, "cpu_util needs #{@file}: #{e.message}"
      end
    end
    private_constant :CpuUsage
  end
end
