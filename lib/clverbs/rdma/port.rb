# frozen_string_literal: true

require_relative "probe/attribute_table"
require_relative "probe/sysfs"

module RDMA
  # A port of a device. Its attributes are those of the moment when it was listed. Its rate, GIDs and counters are read
  # at each call.
  class Port
    extend AttributeTable

    attribute_table "port"

    UNUSED_GID = Array.new(8, "0000").join(":").freeze
    private_constant :UNUSED_GID

    # The Device that it belongs to.
    attr_reader :device

    # Its number on the device, from 1.
    attr_reader :number

    def initialize(device, number, struct) # :nodoc:
      @device = device
      @number = number
      @struct = struct
    end

    # Whether its state is :active.
    def active? = state == :active

    # The link's data rate in Gb/s.
    def rate = sysfs.read("rate")&.to_f

    # The entries of the GID table that are in use.
    def gids = each_gid.to_a

    # The Gid at an index of the table. Raises an Error, which lists the others, if that is not in use.
    def gid(index)
      found = read_gid(index) if index.is_a?(Integer)
      found or raise Error, "#{self} has no GID at index #{index.inspect}; #{gid_choices}"
    end

    # The GID that is most likely to reach a peer.
    def default_gid
      # A table can have a thousand entries, and the best kind is usually among the first.
      found = each_gid.find { |gid| preference(gid).zero? } || gids.min_by { |gid| preference(gid) }
      found or raise Error.new("#{self} has no GID", "Bring its network interface up, and give that an IP address.")
    end

    # The IP address that RDMA.listen takes for it: on RoCE that of the GID, and on iWARP that of the network interface.
    def ip_address(gid_index = nil)
      gid = gid_index ? gid(gid_index) : default_gid
      address = gid.type == :iwarp ? interface_address(interfaces(gid.to_s)) : roce_address(gid)
      address or raise Error.new("#{self} has no IP address that its GID #{gid.index} tells",
                                 "Give its network interface one; on InfiniBand, use that of the IPoIB interface.")
    end

    # The standard counters by name. Those of data count units of 4 bytes.
    def counters = sysfs["counters"].integers

    # The driver's own counters by name. The `lifespan` among them is a setting.
    def hw_counters = sysfs["hw_counters"].integers.except(:lifespan)

    # Its Clverbs::Health::Port, as it is now.
    def health = Clverbs::Health::Port.new(self)

    # Its attributes, GIDs and counters, with Strings in place of Symbols.
    def to_h = { **attribute_values, gids: gids.map(&:to_h), counters:, hw_counters: }

    def to_s = "#{device.name} port #{number}"
    def inspect = "#<#{self.class} #{self} #{state} #{link_layer}>"

    private

    attr_reader :struct

    def sysfs = @sysfs ||= Sysfs.device(device.name)["ports/#{number}"]
    def each_gid = gid_tbl_len.times.lazy.filter_map { |index| read_gid(index) }

    def read_gid(index)
      address = sysfs.read("gids/#{index}")
      # An unused InfiniBand entry still has the subnet's prefix.
      return if address.nil? || address.end_with?(device.iwarp? ? UNUSED_GID : UNUSED_GID[-19..])

      Gid.new(index, address, gid_type(index), sysfs.read("gid_attrs/ndevs/#{index}") || interfaces(address).first)
    end

    # An iWARP driver may not name its interface, and those of VLANs have the same MAC address.
    def interfaces(address) = device.iwarp? ? Sysfs.interfaces(address.delete(":")[0, 12]) : []

    def gid_type(index)
      return :ib if link_layer == :infiniband
      return :iwarp if device.iwarp?

      sysfs.read("gid_attrs/types/#{index}") == "RoCE v2" ? :roce_v2 : :roce_v1
    end

    # A GID's rank as a default, from 0 for the best. Only RoCE v2 crosses routers, and only with a routable address.
    def preference(gid)
      return 0 if %i[ib iwarp].include?(gid.type)

      (gid.type == :roce_v2 ? 0 : 4) + (gid.ipv4? ? 0 : 2) + (gid.link_local? ? 1 : 0)
    end

    def roce_address(gid)
      return if gid.type == :ib

      gid.ipv4? ? gid.to_s.delete_prefix("::ffff:") : [gid, *(gid.netdev if gid.link_local?)].join("%")
    end

    def interface_address(names)
      require "socket"
      addresses = Socket.getifaddrs.select { |entry| names.include?(entry.name) }.filter_map(&:addr).select(&:ip?)
      (addresses.find(&:ipv4?) || addresses.first)&.ip_address
    end

    def gid_choices
      choices = gids.map { |gid| "#{gid.index} (#{gid}, #{gid.type})" }
      choices.empty? ? "its table is empty" : "it has: #{choices.join(", ")}"
    end
  end
end
