# frozen_string_literal: true

require_relative "heartbeat"
require_relative "peers"
require_relative "schedule"
require_relative "link_test"

module Clverbs
  module Fabric
    # One rank's way through a run. Each rail has its own rounds. A round has two steps, one for each direction, and a
    # rank waits only for its partner, so a delay holds up no more of the others than it must.
    class Participant
      def initialize(run, rank, gauge, timeout:)
        @run = run
        @rank = rank
        @gauge = gauge
        @timeout = timeout
        @schedule = Schedule.new(run.size)
        @heartbeat = Heartbeat.new(run.heartbeats, rank, timeout:)
        @peers = Peers.new(run, rank, @heartbeat, timeout:)
      end

      # When all have ended, one rank runs the block and gives its value. The lowest that came calls `progress`.
      def take_part(progress = nil, &)
        progress = nil unless @rank == @run.present.first
        rounds.times do |round|
          break if @run.lost?(@rank)

          progress&.call(round, rounds, @run.folder.path)
          run_round(round)
        end
        @run.log(@rank, finished: true)
        @heartbeat.show(step: last_step)
        conclude(&) if await_turn_to_report
      end

      private

      def rounds = @run.rails.size * @schedule.rounds
      def last_step = 2 * rounds

      def run_round(round)
        rail, round_on_rail = round.divmod(@schedule.rounds)
        partner = @schedule.partner(@rank, round_on_rail) or return
        route = @run.rails.route(rail, @rank, partner)

        [@rank, partner].sort.permutation.with_index(2 * round) do |(from, to), step|
          link_test = LinkTest.new(step, partner, heartbeat: @heartbeat, peers: @peers, timeout: @timeout)
          outcome = link_test.take(@gauge, @run.contact(partner), route, sending: from == @rank)
          @run.log(@rank, rail:, from:, to:, **outcome) if outcome
        end
      end

      # The others stay until the report is made, so that the next can step in.
      def await_turn_to_report
        @rank.times.none? { |lower| @peers.await(lower) { |state| state[:reported] } } && !@run.lost?(@rank)
      end

      def conclude(&)
        (@rank + 1...@run.size).each { |other| @peers.await(other) { |state| state[:step] == last_step } }
        @heartbeat.during(&).tap { @heartbeat.show(step: last_step, reported: true) }
      end
    end
    private_constant :Participant
  end
end
