# frozen_string_literal: true

require_relative "../probe/sysfs"

module RDMA
  module Perftest
    # The entry of a port's table of partition keys that the queue pairs use.
    class Partition
      # The bit of a key that is set for a full member. The others name the partition.
      FULL = 0x8000

      def initialize(port, index)
        @port = port
        @index = index
        @table = Sysfs.device(port.device.name)["ports/#{port.number}/pkeys"]
      end

      # Index 0 is passed even to a device that has no table.
      def check
        return if @index.zero?

        if @index >= @port.pkey_tbl_len
          raise Error.new("pkey_index #{@index} is beyond #{@port}'s table of #{@port.pkey_tbl_len}", way_out)
        end
        raise Error.new("#{@port} has no partition key at pkey_index #{@index}", way_out) if key&.nobits?(~FULL)
      end

      # What to add to a failure's message, or nil. A limited member does reach a full one, so it is not refused.
      def advice
        return unless key&.nobits?(FULL)

        "The partition key at pkey_index #{@index}, #{hex(key)}, has limited membership, and two limited members " \
          "cannot reach each other. #{way_out}"
      end

      private

      def key(index = @index) = @table.read(index.to_s)&.hex
      def hex(key) = format("0x%04x", key)

      def way_out
        full = @table.children.map(&:to_i).sort.select { |index| key(index).to_i > FULL }
        return "The port is a full member of no partition: the subnet manager must make it one." if full.empty?

        choices = full.map { |index| "#{index} (#{hex(key(index))})" }
        "Give each end the pkey_index of a partition that they share. Full membership here: #{choices.join(", ")}."
      end
    end
    private_constant :Partition
  end
end
