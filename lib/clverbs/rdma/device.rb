# frozen_string_literal: true

require_relative "probe/attribute_table"
require_relative "probe/sysfs"

module RDMA
  # An RDMA adapter, as libibverbs lists it. It holds no handle, so it stays valid in a forked child.
  class Device
    extend AttributeTable

    Description = Struct.new(:transport, :struct, :ports, :num_comp_vectors)
    PCI_ADDRESS = /\h{4,}:\h\h:\h\h\.\h/
    private_constant :Description, :PCI_ADDRESS

    attribute_table "device"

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
      @guid = AttributeType["guid"].decode(guid)
    end

    # The ports as they are now.
    def ports = describe.ports.map.with_index(1) { |struct, number| Port.new(self, number, struct) }

    # The Port of that number, from 1.
    def port(number)
      all = ports
      all.find { |port| port.number == number } or
        raise Error, "#{name} has no port #{number.inspect}; its ports are: #{all.map(&:number).join(", ")}"
    end

    # Whether any of its ports is active now.
    def active? = ports.any?(&:active?)

    # Its family of protocols, such as :infiniband (which RoCE is too) or :iwarp.
    def transport = AttributeType["transport"].decode(description.transport)

    # Whether it carries RDMA over TCP. Its queue pairs can then be connected only by address, as RDMA.connect does.
    def iwarp? = transport == :iwarp

    # How many interrupt vectors it has for completions.
    def num_comp_vectors = description.num_comp_vectors

    # The vendor's name for the board, or nil.
    def board_id = sysfs.read("board_id")

    # How it describes itself to the fabric, or nil.
    def node_desc = sysfs.read("node_desc")

    # Such as "0000:3b:00.0", or nil for a device on no PCI bus.
    def pci_address = sysfs["device"].real_path&.scan(PCI_ADDRESS)&.last

    # The NUMA node that it is attached to. Nil where the machine has none.
    def numa_node = Clverbs::NUMA.node_of(sysfs["device"])

    # Its attributes and its ports', with Strings in place of Symbols.
    def to_h = { **attribute_values, ports: ports.map(&:to_h) }

    def ==(other) = other.is_a?(Device) && name == other.name && guid == other.guid
    alias eql? ==
    def hash = [name, guid].hash
    def inspect = "#<#{self.class} #{name} #{guid}>"

    private

    def sysfs = Sysfs.device(name)
    def struct = description.struct
    def description = @description || describe

    def describe
      check_permission
      @description = Description.new(*Native.describe(name))
    end

    # When libibverbs is refused it tries another path, and reports that one's error: "No such file or directory".
    def check_permission
      file = Sysfs.device_file(name)
      return if file.nil? || !File.exist?(file) || (File.readable?(file) && File.writable?(file))

      raise PermissionError.new("this user may not open #{file}, the device file of #{name}",
                                "Install rdma-core, whose udev rules open it to all, or run `chmod 666 #{file}`.")
    end
  end
end
