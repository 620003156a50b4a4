# frozen_string_literal: true

module RDMA
  # The way from a local port to a peer's endpoint.
  class Path
    OPTIONS = { grh: nil, gid_index: nil, sl: 0, traffic_class: 0, flow_label: 0, hop_limit: 64 }.freeze

    def self.endpoint(value, required) = Check.record(value, "a queue pair's endpoint", required)

    # The Gid that a port is known by.
    def self.gid_of(port, index) = index ? port.gid(index) : port.default_gid

    def initialize(port, peer, options)
      @port = port
      @lid = peer.fetch(:lid, 0)
      @gid = peer[:gid] && Attributes.gid(peer[:gid])
      @options = options
    end

    # As the `ah_attr` of `QueuePair#modify`.
    def to_h
      local = { port_num: @port.number, dlid: @lid, sl: @options[:sl] }
      grh? ? local.merge(grh) : local
    end

    def to_s
      "from port #{@port.number} (#{@port.state}, #{@port.link_layer}, LID #{@port.lid}, GID #{source}) " \
        "to LID #{@lid}, GID #{@gid || "none"}, #{grh? ? "with" : "without"} a GRH"
    end

    private

    def source = @source ||= Path.gid_of(@port, @options[:gid_index])
    def roce? = @port.link_layer == :ethernet

    def grh?
      return @options[:grh] unless @options[:grh].nil?

      roce? || @port.grh_required? || @lid.zero? || (@gid && @gid.mask(64) != Attributes.gid(source).mask(64))
    end

    def grh
      raise ArgumentError, "the endpoint has no gid, which a path with a GRH needs" unless @gid

      if roce? && source.ipv4? != @gid.ipv4_mapped?
        raise Error.new("the local GID #{source} and the peer's #{@gid} are of different IP versions",
                        "Give both queue pairs a gid_index: of one kind; `clverbs rdma` lists them.")
      end

      { is_global: true, dgid: @gid, sgid_index: source.index,
        **@options.slice(:traffic_class, :flow_label, :hop_limit) }
    end
  end
  private_constant :Path
end
