# frozen_string_literal: true

require_relative "heartbeat_monitor"

module Clverbs
  module Fabric
    # The other ranks of a run, as one of them sees them.
    class Peers
      def initialize(run, rank, heartbeat, timeout:)
        @run = run
        @rank = rank
        @heartbeat = heartbeat
        @monitor = HeartbeatMonitor.new(run.heartbeats, timeout:)
      end

      # What a rank shows now, or nil if it is gone. A rank that was itself given up has no peers left: the others no
      # longer wait for it, so its judgement of them is worthless.
      def state(other)
        return if @run.contact(other).nil? || @run.lost?(other)

        state = @monitor.unless_silent(other)
        @run.give_up(other, by: @rank) unless state || @run.lost?(@rank)
        state
      end

      # Gives a rank's state once the block accepts it, or nil if the rank is gone first. There is no other limit,
      # since a living rank may itself be waiting out a dead one.
      def await(other)
        @heartbeat.await do
          shown = state(other) or return nil
          shown if yield shown
        end
      end
    end
    private_constant :Peers
  end
end
