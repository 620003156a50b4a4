# frozen_string_literal: true

require_relative "heartbeat"
require_relative "run"
require_relative "heartbeat_monitor"

module Clverbs
  module Fabric
    # Where the ranks meet. Each shows a token that it has just made up. The lowest that is alive lists the tokens of
    # the living in a roster, and a rank believes only a roster with its own token. So nothing that an earlier run
    # left can mislead, whether or not the launcher names its jobs.
    class Rendezvous
      ROSTER = "roster.json"

      def initialize(shared, rank, wait:, timeout:)
        @shared = shared
        @place = rank
        @wait = wait
        @timeout = timeout
        @folder = shared["lobby"][[rank.size, *rank.job].join("-").b.gsub(/[^\w.-]/, "_")[0, 200]]
        @monitor = HeartbeatMonitor.new(@folder, timeout:)
        @token = "#{Time.now.utc.strftime("%Y%m%d-%H%M%S")}-#{Random.urandom(4).unpack1("H*")}"
      end

      # Gives the Run. `contact` is what the others are to know of this rank, and `terms` what the run is to record.
      def meet(contact, **terms)
        @contact = { **contact, token: @token }
        @waited = Stopwatch.new
        heartbeat = Heartbeat.new(@folder, rank, timeout: [@wait, @timeout].min)
        heartbeat.show(**@contact)
        heartbeat.await { invitation || write_roster(terms) }
      ensure
        heartbeat&.remove
      end

      private

      def rank = @place.rank

      def invitation
        roster = @folder.read(ROSTER)
        return unless Run.roster?(roster)

        run = Run.new(@shared[roster[:id]], roster)
        return run if run.contact(rank)&.fetch(:token) == @token
        return unless run.contact(rank).nil? && under_way?(run)

        raise LateError, "#{@place} came after the others had begun; a longer --wait would let it take part"
      end

      def under_way?(run)
        monitor = (@run_monitors ||= {})[run.id] ||= HeartbeatMonitor.new(run.heartbeats, timeout: @timeout)
        run.present.any? { |other| monitor.alive(other) }
      end

      def write_roster(terms)
        return unless lowest_alive?

        contacts = Array.new(@place.size) { |other| other == rank ? @contact : @monitor.alive(other)&.except(:beat) }
        return unless contacts.all? || @waited.past?(@wait)
        raise Error, no_peers_message if contacts.one?

        # Should two ranks write a roster at once, the highest rank's token makes it the same run.
        roster = { id: contacts.compact.last[:token], job: @place.job, **terms, cards: contacts }
        Run.create(@shared, roster).tap { @folder.write(ROSTER, roster) }
      end

      # Watching everyone is costly, so the others leave it to rank 0 for as long as they can.
      def lowest_alive? = rank.zero? || (@waited.past?(@wait / 2.0) && rank.times.none? { @monitor.alive(_1) })

      def no_peers_message
        "#{@place} met no other in #{format("%g", @wait)} s; check that they started, and share #{@shared.path}"
      end
    end
    private_constant :Rendezvous
  end
end
