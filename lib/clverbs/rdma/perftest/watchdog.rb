# frozen_string_literal: true

module RDMA
  module Perftest
    # Ends a run whose peer has left, or in which nothing moves any more.
    class Watchdog
      # Seconds between looks at the control connection, which are kept rare so as not to disturb the measurement.
      GLANCE = 0.25
      # Seconds for what was under way when the peer finished.
      GRACE = 2
      # Packets a second that an idle port may see, such as the probes of a connection.
      IDLE_RATE = 10
      # How many timeouts a peer may be silent for, if the port's traffic may not be its own or cannot be counted.
      MAX_TIMEOUTS = 120

      def initialize(settings, endpoint, channel)
        @settings = settings
        @endpoint = endpoint
        @channel = channel
        @moved = @glanced = Clverbs::Clock.now
      end

      # Takes the messages that have completed so far, outbound and inbound.
      def check(counts)
        time = Clverbs::Clock.now
        @moved = time unless counts == @counts
        @counts = counts
        return if time - @glanced < GLANCE

        @glanced = time
        check_presence(time)
        check_progress(time - @moved)
      end

      # Waits for the peer's next message while its traffic goes on. Writes and reads show at this end only in the
      # port's counters.
      def await_peer
        step = @settings.timeout / 4.0
        quiet = 0
        before = nil
        began = Clverbs::Clock.now
        until @channel.wait_readable(step)
          check_timeout(Clverbs::Clock.now - began)
          packets = @endpoint.packets
          quiet = packets && before && (packets - before).abs <= IDLE_RATE * (1 + step) ? quiet + 1 : 0
          before = packets
          raise Error, "the peer has been silent for #{@settings.timeout} s, with no traffic on the port" if quiet == 4
        end
      end

      private

      def progress = "after #{@counts.first} messages out and #{@counts.last} in"

      def check_timeout(waited)
        return if @settings.run_infinitely || waited < @settings.duration.to_f + (MAX_TIMEOUTS * @settings.timeout)

        raise Error.new("the peer has been silent for #{waited.round} s",
                        "For a run that long, give this end the same duration, or a longer timeout.")
      end

      def check_presence(time)
        return unless @channel.poll_closed && time - (@ended ||= time) >= GRACE

        raise PeerClosed.new("the peer left in mid-run, #{progress}", "See the peer's output.")
      end

      def check_progress(idle)
        may_lose_messages = @settings.connection != :rc && @settings.iters
        if idle >= GRACE && may_lose_messages && @channel.wait_readable(0) && !@channel.poll_closed
          raise Error.new("the peer has finished, but the run stopped #{progress}: the rest were lost",
                          "UC and UD do not resend. Raise rx_depth, and give both ends the same iters.")
        end
        return if idle < @settings.timeout

        raise Error.new("the run has stalled for #{@settings.timeout} s, #{progress}",
                        "Check that both ends have the same options, and that their GIDs reach each other.")
      end
    end
    private_constant :Watchdog
  end
end
