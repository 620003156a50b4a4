# frozen_string_literal: true

module Clverbs
  module Fabric
    # Decides where slow begins on one rail.
    class Criterion
      BANDWIDTH = Threshold.new("80%")

      # Each switch on a path adds to its latency, so healthy links differ more.
      LATENCY = Threshold.new("300%", latency: true)

      # A software adapter is as fast as the scheduler lets it be. On a busy host, its latencies and its brief
      # measurements differ fiftyfold, so only bandwidth over so many seconds is judged.
      SOFTWARE_BANDWIDTH = Threshold.new("15%")
      SOFTWARE_SECONDS = 1

      # What a good link carries at the least, as a share of its ports' rate. QDR's coding alone takes a fifth.
      EFFICIENCY = 0.75

      # Less traffic than this need not fill a port.
      FILLING_SIZE = 65_536
      FILLING_ITERS = 1000

      # `ports` has each rank's port on the rail, or nil, and `threshold` is the one that was asked for, or nil.
      def initialize(run, links, ports, threshold)
        @settings = run.settings
        @metric = run.metric
        @hosts = Array.new(run.size) { |rank| run.contact(rank)&.fetch(:host) }
        @links = links
        @ports = ports.compact
        @threshold = threshold
      end

      # The figure that the best 1% of the links reach, and at least two if there are more. No quartile would do: half
      # of the nodes have three quarters of the links.
      def good
        @good ||= fabric_figures.then { @metric.from_best(_1, _1.size > 2 ? [_1.size / 100, 1].max : 0) }
      end

      # The Gb/s of the fastest ports that can meet, if this run could have filled them. Of only two, the slower may
      # as well have come up slow.
      def port_rate
        rates = @ports.filter_map { _1[:rate] }
        rates.max(rates.size > 2 ? 2 : 1).last if filling_traffic? && !software? && !shared_hosts?
      end

      # Nil where nothing counts as slow.
      def limit = (@threshold || default)&.limit(expected)

      # Whether the limit comes from the ports' rate, which not even the good links come near.
      def by_port_rate? = (@threshold.nil? || @threshold.relative?) && expected != good

      # Whether a slow link is taken for noise, unless its node or its group is slow.
      def lenient? = @threshold.nil? && software?

      private

      def default
        return @metric.latency? ? LATENCY : BANDWIDTH unless software?

        SOFTWARE_BANDWIDTH if !@metric.latency? && good && seconds >= SOFTWARE_SECONDS
      end

      # How long a good link was measured for.
      def seconds = @settings[:duration] || (@settings[:iters].to_i * @settings[:size].to_i * 8e-9 / good)

      def expected = good && [good, *port_rate&.*(EFFICIENCY)].max
      def software? = @ports.any? && @ports.all? { _1[:software] }
      def shared_hosts? = @hosts.compact.then { _1.uniq.size < _1.size }

      def filling_traffic?
        size, iters = @settings.values_at(:size, :iters)
        !@metric.latency? && !@settings[:verify] && size.to_i >= FILLING_SIZE && (iters.nil? || iters >= FILLING_ITERS)
      end

      # Two ranks of one host meet inside its adapter, which may be faster than any cable.
      def fabric_figures
        return @links.figures unless shared_hosts?

        apart = @links.matrix.zip(@hosts).flat_map { |row, host| row.reject.with_index { |_, to| @hosts[to] == host } }
        apart.any? ? apart.compact.sort : @links.figures
      end
    end
    private_constant :Criterion
  end
end
