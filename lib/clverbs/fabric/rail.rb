# frozen_string_literal: true

require "forwardable"
require_relative "../text"
require_relative "criterion"
require_relative "fault_attribution"
require_relative "slow_groups"

module Clverbs
  module Fabric
    # What a run found on one rail, which joins one port of each node. Figures are in the Report's unit.
    class Rail
      extend Forwardable

      def_delegators :@links, :matrix, :typical, :figures, :unmeasured
      def_delegators :@criterion, :good, :port_rate, :by_port_rate?, :lenient?

      # From 0.
      attr_reader :number

      # Its usual device and port, such as "mlx5_0:1". Nil if the run recorded none.
      attr_reader :name

      # For each rank: its port's `device`, `port`, `rate` in Gb/s and whether it is `software`, or nil if it has none.
      attr_reader :ports

      # The figure past which a link is slow, or nil if none is.
      attr_reader :limit

      # Each rank's host and status, as in the Report.
      attr_reader :ranks

      attr_reader :metric # :nodoc:

      def initialize(run, number, links, ranks:, threshold:) # :nodoc:
        @number = number
        @name = run.rails.names[number]&.then { Text.one_line(_1) }
        @ports = run.rails.ports(number).map { _1&.except(:address)&.merge(device: Text.one_line(_1[:device])) }
        @links = links
        @ranks = ranks
        @metric = run.metric
        @criterion = Criterion.new(run, links, ports, threshold)
        @limit = @criterion.limit
      end

      # How many ranks the run has.
      def size = ranks.size

      # Whether a figure is past the limit.
      def slow?(figure) = !limit.nil? && metric.slower?(figure, limit)

      # Each slow link, the slowest first: its `from`, `to`, and `gbit_per_second` or `typical_usec`.
      def slow_links
        @slow_links ||= (limit ? @links.slower_than(limit) : []).map do |from, to|
          { from:, to:, metric.key => matrix[from][to] }
        end
      end

      # Each link that failed: its `from` and `to`, and the `errors` that its ends gave.
      def failed_links
        @failed_links ||= @links.errors.sort.map do |(from, to), said|
          { from:, to:, errors: said.map { |rank, message| { rank:, message: Text.printable(message) } } }
        end
      end

      # The ranks most of whose links are slow, unless they are in a slow group: each one's `rank`, `host` and
      # `directions` (:sending, :receiving).
      def slow_nodes = @slow_nodes ||= nodes(slow_ranks.except(*slow_groups.flat_map { _1[:ranks] }))

      # The sets of ranks that are fast among themselves and slow with the others: each one's `ranks`, `hosts` and
      # `directions`.
      def slow_groups
        @slow_groups ||= SlowGroups.new(slow_ranks.keys) { |from, to| fine?(from, to) }.to_a.map do |members|
          { ranks: members, hosts: members.map { ranks[_1][:host] },
            directions: %i[sending receiving] & slow_ranks.values_at(*members).flatten }
        end
      end

      # The ranks most of whose links failed, in the form of `slow_nodes`.
      def failing_nodes = @failing_nodes ||= nodes(blame(failed_links))

      # Whether every link was measured, and none is slow. Software adapters fail only by a slow node or group.
      def passed? = unmeasured.zero? && failed_links.empty? && (lenient? ? slow_ranks : slow_links).empty?

      # Its entry in the Report's `to_h`, which has the findings of all rails.
      def to_h = { rail: number, name:, passed: passed?, limit:, good:, typical:, port_rate:, ports:, matrix: }

      def inspect = "#<#{self.class} #{[number, *name].join(" ")}, #{passed? ? "passed" : "failed"}>"

      private

      def fine?(from, to) = matrix[from][to] && !slow?(matrix[from][to])
      def slow_ranks = @slow_ranks ||= blame(slow_links)
      def blame(links) = FaultAttribution.new(links.map { _1.values_at(:from, :to) }, matrix).nodes
      def nodes(blamed) = blamed.map { |rank, directions| { **ranks[rank].slice(:rank, :host), directions: } }
    end
  end
end
