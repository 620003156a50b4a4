# frozen_string_literal: true

require_relative "filter"

module Clverbs
  module Trace
    # What a trace of the same run would take, judged from its profile.
    class Score
      # The usual bytes of a visit's events, by role. A call has its enqueue, post or message among them.
      VISIT_BYTES = Hash.new(18).update("user" => 10, "method" => 10, "rdma_call" => 24, "mpi_call" => 22).freeze
      # A region is worth leaving out if it has so many visits, each shorter than so many nanoseconds.
      OFTEN = 1000
      BRIEF = 10_000
      # It stays if more than this share of its time is in visits of a millisecond or more, and if those took longer
      # than the scheduler or the collector would have paused a brief one.
      SLOW_SHARE = 0.5
      PAUSE = 200_000_000

      def initialize(nodes)
        @nodes = nodes
      end

      def to_h
        excluded = noise
        names = excluded.map { |nodes| nodes.first.region[:name] }.uniq
        { trace_bytes: bytes(@nodes), filtered_trace_bytes: bytes(@nodes) - bytes(excluded.flatten(1)),
          excluded: names, filter: (Filter.excluding(names) if names.any?) }
      end

      private

      def bytes(nodes) = nodes.sum { |node| node.visits * VISIT_BYTES[node.region[:role]] } - untraced(nodes)
      def untraced(nodes) = nodes.map(&:region).uniq.sum { _1.fetch(:untraced_visits, 0) * VISIT_BYTES[_1[:role]] }
      def own?(node) = %w[user method wait].include?(node.region[:role])

      # As in scorep-score, a region on the way to a library's call stays, since it tells where that came from.
      def noise
        on_the_way = @nodes.reject { own?(_1) }.flat_map(&:callers).to_h { |node| [node.region[:name], true] }
        candidates = @nodes.select { |node| own?(node) && !on_the_way[node.region[:name]] }
        candidates.group_by { |node| node.region[:name] }.values.select { noisy?(_1) }.sort_by { -bytes(_1) }
      end

      def noisy?(nodes)
        visits = nodes.sum(&:visits)
        time = nodes.select(&:outermost?).sum(&:time)
        visits >= OFTEN && time < visits * BRIEF && nodes.none? { hides_time?(_1.region, time) }
      end

      # A few slow visits may be among the many brief ones. Version 1 did not time those of a throttled region.
      def hides_time?(region, time)
        region[:role] == "wait" || region.key?(:throttled_visits) ||
          region.fetch(:slow_time, 0) > [time * SLOW_SHARE, PAUSE].max
      end
    end
    private_constant :Score
  end
end
