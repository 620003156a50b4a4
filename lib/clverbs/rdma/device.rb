# frozen_string_literal: true

module RDMA
  # An RDMA adapter, as libibverbs lists it.
  class Device
    # The kernel's name for it, such as "mlx5_0".
    attr_reader :name

    # The node GUID as ibv_devinfo prints it, such as "0c42:a103:0065:1a2e".
    attr_reader :guid

    # Like RDMA.devices, but raises UnavailableError where there is no RDMA support.
    def self.all
      unless RDMA.const_defined?(:Native, false)
        raise UnavailableError.new(
          "clverbs was built without RDMA",
          "Run `apt install cmake python3 pkg-config libibverbs-dev libnl-route-3-dev` or " \
          "`dnf install cmake python3 pkgconf rdma-core-devel libnl3-devel`, " \
          "then install the gem again with CLVERBS_RDMA=1."
        )
      end

      Native.devices.map { |name, guid| new(name, guid) }
    end

    private_class_method :new

    def initialize(name, guid)
      @name = name.freeze
      @guid = format("%016x", guid).scan(/.{4}/).join(":").freeze
    end

    def to_h = { name:, guid: }
    def ==(other) = other.is_a?(Device) && to_h == other.to_h
    alias eql? ==
    def hash = to_h.hash
    def inspect = "#<#{self.class} #{name} #{guid}>"
  end
end
