# frozen_string_literal: true

require_relative "../text"
require_relative "stopwatch"

module Clverbs
  module Fabric
    # One rank's side of measuring one direction of a link.
    class LinkTest
      # Seconds for this side to end, with its own account of what happened, after the other has moved on.
      GRACE = 1

      # A measurement bounds each of its waits by the timeout. Past this many, it is stuck in the driver.
      TIMEOUTS = 4

      def initialize(step, partner, heartbeat:, peers:, timeout:)
        @step = step
        @partner = partner
        @heartbeat = heartbeat
        @peers = peers
        @timeout = timeout
      end

      # Gives what is to be logged: the client's figure, either side's error, or nil.
      def take(gauge, contact, route, sending:)
        @heartbeat.show(step: @step)
        limit = gauge.duration + (TIMEOUTS * @timeout)
        gauge.client?(sending:) ? call(gauge, contact, route, limit) : serve(gauge, route, limit)
      end

      private

      def call(gauge, contact, route, limit)
        port = partner_here { |state| state[:port] }&.fetch(:port) or return

        supervise(limit) { { gauge.metric.key => gauge.measure(contact, port, route:, timeout: @timeout) } }
      end

      def serve(gauge, route, limit)
        return unless partner_here { true }

        supervise(limit) do
          gauge.serve(route:, timeout: @timeout) { |port| @port = port }
          nil
        end
      end

      # The partner's state once it is at this step and the block accepts it. Nil if it is gone, or has gone on.
      def partner_here
        state = @peers.await(@partner) { |shown| beyond?(shown) || (shown[:step] == @step && yield(shown)) }
        state unless state.nil? || beyond?(state)
      end

      def beyond?(state) = state.fetch(:step, -1) > @step

      # The work has its own thread, so that this one goes on beating, and can leave when the partner has.
      def supervise(limit, &)
        elapsed = Stopwatch.new
        worker = Thread.new { attempt(&) }
        @heartbeat.await do
          announce_port
          next true if worker.join(0)

          watch_partner
          partner_gone? || elapsed.past?(limit)
        end
        return worker.value unless worker.alive?

        { error: "the measurement did not end in #{format("%g", limit)} s" } unless @alone
      ensure
        worker&.kill
      end

      def attempt
        Thread.current.report_on_exception = false
        yield
      rescue RDMA::Error, SystemCallError, SocketError => e
        { error: Text.printable(e.message) }
      end

      def announce_port
        return if @announced || !@port

        @heartbeat.show(step: @step, port: @port)
        @announced = true
      end

      def watch_partner
        state = @peers.state(@partner)
        @alone = Stopwatch.new if !@alone && (state.nil? || beyond?(state))
      end

      def partner_gone? = @alone&.past?(GRACE)
    end
    private_constant :LinkTest
  end
end
