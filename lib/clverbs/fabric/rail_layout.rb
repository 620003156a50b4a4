# frozen_string_literal: true

module Clverbs
  module Fabric
    # Which port of each rank is on which rail. Every rank works out the same from the roster.
    class RailLayout
      # What one rank needs to measure a link: the rail's number and name, its own port and its partner's.
      Route = Struct.new(:rail, :name, :local, :remote)

      # Each rail's name, which is that of its usual port. A run that recorded no ports has one rail, named nil.
      attr_reader :names

      def self.name_of(port) = port.values_at(:device, :port).compact.join(":")

      # `ports` has a list for each rank, which is empty if it has none or never came.
      def initialize(ports)
        @names = usual_names(ports.reject(&:empty?).map { |own| own.map { RailLayout.name_of(_1) } }) || [nil]
        @ports = ports.map { arrange(_1) }
      end

      def size = names.size

      # Each rank's port on a rail, or nil.
      def ports(rail) = @ports.map { _1[rail] }

      def route(rail, rank, partner) = Route.new(rail, names[rail], @ports[rank][rail], @ports[partner][rail])

      private

      # A spare adapter in one node of many makes no rail. Of two nodes, the other may as well have lost one.
      def usual_names(lists)
        count = lists.map(&:size).max(lists.size > 2 ? 2 : 1).last
        lists.select { _1.size == count }.tally.max_by(&:last)&.first
      end

      # Nodes may name their adapters differently. But where a port is down, order would put a spare in its place.
      def arrange(own)
        by_name = own.to_h { [RailLayout.name_of(_1), _1] }.values_at(*names)
        by_name.none? ? own.first(size) : by_name
      end
    end
    private_constant :RailLayout
  end
end
