# frozen_string_literal: true

require_relative "stopwatch"

module Clverbs
  module Fabric
    # Reads the Heartbeats in a folder. Only a change shows life: a file that is merely there may be years old.
    class HeartbeatMonitor
      LastSeen = Struct.new(:state, :unchanged, :has_changed)
      private_constant :LastSeen

      def initialize(folder, timeout:)
        @folder = folder
        @timeout = timeout
        @last_seen = {}
      end

      # What a rank shows now, if it has been seen to change within the timeout.
      def alive(rank) = look(rank).then { _1.state if _1.has_changed && !_1.unchanged.past?(@timeout) }

      # What a rank shows now, or nil once that has been the same for the whole timeout.
      def unless_silent(rank) = look(rank).then { _1.state || {} unless _1.unchanged.past?(@timeout) }

      private

      def look(rank)
        last = @last_seen[rank]
        state = @folder.read("#{rank}.json")
        return last if last && (state.nil? || state == last.state)

        # A file's appearing proves nothing, since a cache may have hidden it.
        @last_seen[rank] = LastSeen.new(state, Stopwatch.new, !last&.state.nil?)
      end
    end
    private_constant :HeartbeatMonitor
  end
end
