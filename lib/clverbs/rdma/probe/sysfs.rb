# frozen_string_literal: true

module RDMA
  # Where sysfs keeps what concerns RDMA.
  class Sysfs < Clverbs::Sysfs
    class << self
      # The names of the devices that the kernel has, whether or not libibverbs lists them.
      def device_names = root["class/infiniband"].children

      def device(name) = root["class/infiniband/#{name}"]

      # The names of the network interfaces that have a MAC address, which is twelve hexadecimal digits.
      def interfaces(mac)
        net = root["class/net"]
        net.children.select { |name| net[name].read("address")&.delete(":") == mac }
      end

      # The file through which a process uses the device, or nil if the kernel offers none.
      def device_file(name)
        verbs = root["class/infiniband_verbs"]
        entry = verbs.children.find { |child| verbs[child].read("ibdev") == name }
        entry && "/dev/infiniband/#{entry}"
      end
    end
  end

  private_constant :Sysfs
end
