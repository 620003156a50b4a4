# frozen_string_literal: true

module Clverbs
  class Burn
    # The rate of one kind of launch, by the device's clock. The gaps between a batch's launches count against it.
    class Meter
      # A clock's least step, so that no rate is infinite.
      RESOLUTION = 1e-9

      # `busy_seconds` leaves the gaps out. `launch_seconds` is that of a launch in the last batch.
      attr_reader :work, :seconds, :busy_seconds, :launch_seconds, :began_at, :ended_at

      def initialize
        @work = 0
        @seconds = @busy_seconds = 0.0
        @by_second = Hash.new([0, 0.0].freeze)
      end

      # Enters a batch, given the Range of seconds in which each of its launches ran.
      def add(work, spans)
        @began_at ||= spans.first.begin
        @ended_at = spans.last.end
        seconds = [ended_at - spans.first.begin, RESOLUTION].max
        @launch_seconds = seconds / spans.size
        @work += work
        @seconds += seconds
        @busy_seconds += spans.sum { |span| span.end - span.begin }
        second = (ended_at - began_at).floor
        @by_second[second] = @by_second[second].zip([work, seconds]).map(&:sum)
      end

      # In billions a second, or nil before the first batch.
      def rate = (work / seconds / 1e9 if began_at)

      # The rate in each second in which a batch ended, after the number of that second.
      def samples = @by_second.to_a.map { |second, (work, seconds)| [second, work / seconds / 1e9] }
    end
    private_constant :Meter
  end
end
