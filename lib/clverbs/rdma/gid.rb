# frozen_string_literal: true

module RDMA
  # An entry of a port's GID table: one of the port's addresses.
  class Gid
    IPV4_PREFIX = "0000:0000:0000:0000:0000:ffff:"
    private_constant :IPV4_PREFIX

    # Its place in the port's table, which `gid_index:` takes.
    attr_reader :index

    # :roce_v2, :roce_v1, :ib or :iwarp. That of an iWARP port is its MAC address, followed by zeros.
    attr_reader :type

    # The network interface that a RoCE or iWARP address belongs to.
    attr_reader :netdev

    # The `address` is eight groups of four hexadecimal digits.
    def initialize(index, address, type, netdev) # :nodoc:
      @index = index
      @address = address.freeze
      @type = type
      @netdev = netdev.freeze
    end

    # Whether it stands for an IPv4 address.
    def ipv4? = @address.start_with?(IPV4_PREFIX)

    # Whether it is a link-local address, which crosses no router.
    def link_local? = @address.start_with?("fe80:", "#{IPV4_PREFIX}a9fe:")

    # The address in IPv6 notation.
    def to_s = ipv4? ? "::ffff:#{[@address.delete(":")].pack("H*").bytes.last(4).join(".")}" : @address

    # Its index, address, type and netdev, ready for JSON.
    def to_h = { index:, address: to_s, type: type.name, netdev: }

    def ==(other) = other.is_a?(Gid) && to_h == other.to_h
    alias eql? ==
    def hash = to_h.hash
    def inspect = "#<#{self.class} #{[index, self, type, *netdev].join(" ")}>"
  end
end
