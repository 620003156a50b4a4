# frozen_string_literal: true

require_relative "beacon"
require_relative "run"
require_relative "watch"

module Clverbs
  module Fabric
    # Where the ranks meet. Each shows a token that it has just made up. The lowest that is alive lists the tokens of
    # the living in a roster, and a rank believes only a roster with its own token. So nothing that an earlier run
    # left can mislead, whether or not the launcher names its jobs.
    class Lobby
      ROSTER = "roster.json"

      def initialize(shared, rank, wait:, timeout:)
        @shared = shared
        @place = rank
        @wait = wait
        @timeout = timeout
        @folder = shared["lobby"][[rank.size, *rank.job].join("-").b.gsub(/[^\w.-]/, "_")[0, 200]]
        @watch = Watch.new(@folder, timeout:)
        @token = "#{Time.now.utc.strftime("%Y%m%d-%H%M%S")}-#{Random.urandom(4).unpack1("H*")}"
      end

      # Gives the Run. `card` is what the others are to know of this rank, and `terms` what the run is to record.
      def meet(card, **terms)
        @card = { **card, token: @token }
        @waited = Stopwatch.new
        beacon = Beacon.new(@folder, rank, patience: [@wait, @timeout].min)
        beacon.show(**@card)
        beacon.await { invitation || convene(terms) }
      ensure
        beacon&.remove
      end

      private

      def rank = @place.rank

      def invitation
        roster = @folder.read(ROSTER)
        return unless Run.roster?(roster)

        run = Run.new(@shared[roster[:id]], roster)
        return run if run.card(rank)&.fetch(:token) == @token
        return unless run.card(rank).nil? && under_way?(run)

        raise LateError, "#{@place} came after the others had begun; a longer --wait would let it take part"
      end

      def under_way?(run)
        watch = (@run_watches ||= {})[run.id] ||= Watch.new(run.beacons, timeout: @timeout)
        run.present.any? { |other| watch.alive(other) }
      end

      def convene(terms)
        return unless lowest_alive?

        cards = Array.new(@place.size) { |other| other == rank ? @card : @watch.alive(other)&.except(:beat) }
        return unless cards.all? || @waited.past?(@wait)
        raise Error, loneliness if cards.one?

        # Should two ranks convene at once, the highest rank's token makes it the same run.
        roster = { id: cards.compact.last[:token], job: @place.job, **terms, cards: }
        Run.create(@shared, roster).tap { @folder.write(ROSTER, roster) }
      end

      # Watching everyone is costly, so the others leave it to rank 0 for as long as they can.
      def lowest_alive? = rank.zero? || (@waited.past?(@wait / 2.0) && rank.times.none? { @watch.alive(_1) })

      def loneliness
        "#{@place} met no other in #{format("%g", @wait)} s; check that they started, and share #{@shared.path}"
      end
    end
    private_constant :Lobby
  end
end
