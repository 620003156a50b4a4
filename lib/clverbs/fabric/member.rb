# frozen_string_literal: true

require_relative "beacon"
require_relative "peers"
require_relative "schedule"
require_relative "turn"

module Clverbs
  module Fabric
    # One rank's way through a run. A round has two steps, one for each direction, and a rank waits only for its
    # partner, so a delay holds up no more of the others than it must.
    class Member
      def initialize(run, rank, gauge, timeout:)
        @run = run
        @rank = rank
        @gauge = gauge
        @timeout = timeout
        @schedule = Schedule.new(run.size)
        @beacon = Beacon.new(run.beacons, rank, patience: timeout)
        @peers = Peers.new(run, rank, @beacon, timeout:)
      end

      # When all have ended, one rank runs the block and gives its value. The lowest that came calls `progress`.
      def take_part(progress = nil, &)
        progress = nil unless @rank == @run.present.first
        @schedule.rounds.times do |round|
          break if @run.lost?(@rank)

          progress&.call(round, @schedule.rounds, @run.folder.path)
          play(round)
        end
        @run.log(@rank, finished: true)
        @beacon.show(step: last_step)
        conclude(&) if reporter?
      end

      private

      def last_step = 2 * @schedule.rounds

      def play(round)
        partner = @schedule.partner(@rank, round) or return

        [@rank, partner].sort.permutation.with_index(2 * round) do |(from, to), step|
          turn = Turn.new(step, partner, beacon: @beacon, peers: @peers, timeout: @timeout)
          outcome = turn.take(@gauge, @run.card(partner), sending: from == @rank)
          @run.log(@rank, from:, to:, **outcome) if outcome
        end
      end

      # The others stay until the report is made, so that the next can step in.
      def reporter?
        @rank.times.none? { |lower| @peers.await(lower) { |state| state[:reported] } } && !@run.lost?(@rank)
      end

      def conclude(&)
        (@rank + 1...@run.size).each { |other| @peers.await(other) { |state| state[:step] == last_step } }
        @beacon.during(&).tap { @beacon.show(step: last_step, reported: true) }
      end
    end
    private_constant :Member
  end
end
