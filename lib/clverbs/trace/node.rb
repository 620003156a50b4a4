# frozen_string_literal: true

module Clverbs
  module Trace
    # The visits to one call path on one location. Times are nanoseconds.
    class Node
      # Its process, one of Recording#processes.
      attr_reader :process

      # Its thread, fiber or queue, one of the process's `locations`.
      attr_reader :location

      # The Node that it was called from, or nil.
      attr_reader :parent

      # What was visited, one of Recording#regions.
      attr_reader :region

      # The Nodes that were called from it.
      attr_reader :children

      # How often it was visited.
      attr_reader :visits

      # The bytes that its visits moved.
      attr_reader :bytes

      # The time of all its visits, with the children's.
      attr_reader :time

      # Each counter's total by its name, with the children's.
      attr_reader :counters

      # The device's time for the commands that were caused here, without the children's.
      attr_reader :own_device_time

      def initialize(fields, process:, location:, parent:, region:) # :nodoc:
        @process = process
        @location = location
        @parent = parent
        @region = region
        @visits, @time, @bytes = fields.values_at(:visits, :time, :bytes)
        @counters = process[:counters].zip(fields.fetch(:counters, [])).to_h
        @own_device_time = fields.fetch(:device_time, 0)
        @children = []
        parent&.children&.push(self)
      end

      # Its time less the children's.
      def own_time = time - children.sum(&:time)

      # The same with the children's.
      def device_time = @device_time ||= own_device_time + children.sum(&:device_time)

      # The name of its thread, or nil on a device and in a recording of version 1.
      def thread = location[:thread]&.then { process.dig(:threads, _1, :name) }

      # The Nodes above it, from its parent up.
      def callers = Enumerator.produce(parent, &:parent).take_while(&:itself)

      # Whether none of its callers is the same region, whose time would have this one's already.
      def outermost? = callers.none? { |other| other.region.equal?(region) }

      # Whether it is a command on a device's queue, and no visit on the host.
      def on_device? = location[:place].is_a?(Hash)

      def inspect = "#<#{self.class} #{region[:name]} on #{location[:name]}, #{visits} visits>"
    end
  end
end
