# frozen_string_literal: true

module Clverbs
  # The machine's NUMA nodes.
  module NUMA # :nodoc: all
    class << self
      # The node of a device's folder in sysfs. Nil where the firmware does not say, for which the kernel has -1.
      def node_of(folder) = folder.integer("numa_node")&.then { |node| node unless node.negative? }

      # How the firmware rates the way between two nodes, or nil. On a machine with one, they need not be known.
      def distance(from, to)
        nodes = Sysfs.root["devices/system/node"]
        online = nodes.children.grep(/\Anode\d+\z/).map { |name| name.delete_prefix("node").to_i }.sort
        from = to = online.first if online.one?
        # A row has a distance for each node that is online, whatever their numbers.
        online.zip(nodes.read("node#{from}/distance").to_s.split).to_h[to]&.to_i
      end
    end
  end
end
