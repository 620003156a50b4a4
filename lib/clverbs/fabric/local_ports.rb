# frozen_string_literal: true

require "socket"

module Clverbs
  module Fabric
    # The ports of this node that are to be measured, as the other ranks and the report are told of them.
    class LocalPorts
      # The vendor IDs of Soft-RoCE, in older and newer kernels, and of Soft-iWARP.
      SOFTWARE_VENDORS = [0, 0xFF_FFFF, 0x62_6D74].freeze

      # Each IP interface's first IPv4 address, by its name.
      def self.addresses = Socket.getifaddrs.select { _1.addr&.ipv4? }.reverse.to_h { [_1.name, _1.addr.ip_address] }

      # Without `names`, all devices count, and without a `number`, all their active ports.
      def initialize(names, number)
        @names = names
        @number = number
        @devices = RDMA.devices.to_h { [_1.name, _1] }
        @addresses = LocalPorts.addresses
      end

      # A device that was asked for is listed even if it is absent or down, so that its links fail with the cause.
      def to_a
        return @devices.keys.sort_by { natural(_1) }.flat_map { active_ports(_1) } if @names.empty?

        @names.flat_map { |name| active_ports(name).then { _1.empty? ? [unusable(name)] : _1 } }
      end

      private

      # mlx5_2 comes before mlx5_10.
      def natural(name) = name.gsub(/\d+/) { _1.rjust(8, "0") }
      def unusable(name) = { device: name, port: @number }

      def active_ports(name)
        ports = @devices[name]&.ports || []
        ports.select { |port| port.active? && [nil, port.number].include?(@number) }.map { describe(_1) }
      rescue RDMA::Error
        [unusable(name)]
      end

      def describe(port)
        { device: port.device.name, port: port.number, rate: port.rate,
          software: SOFTWARE_VENDORS.include?(port.device.vendor_id), address: address_of(port) }
      end

      # A RoCE or iWARP GID names its interface. An IPoIB interface's hardware address ends with its port's GUID.
      def address_of(port)
        gids = port.gids
        names = gids.filter_map(&:netdev)
        guids = gids.map { _1.to_s.delete(":")[-16..] }
        names = @addresses.keys.sort.select { guids.include?(hardware_address(_1)[-16..]) } if names.empty?
        @addresses.values_at(*names).compact.first
      end

      def hardware_address(interface)
        File.read("/sys/class/net/#{interface}/address").chomp.delete(":")
      rescue SystemCallError
        ""
      end
    end
    private_constant :LocalPorts
  end
end
