# frozen_string_literal: true

module RDMA
  # A folder in sysfs. Drivers leave files out, or refuse to read them, so whatever cannot be read is nil.
  class Sysfs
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

      private

      # libibverbs heeds the same variable.
      def root = new(ENV.fetch("SYSFS_PATH", "/sys"))
    end

    def initialize(path)
      @path = path
    end

    def [](folder) = Sysfs.new("#{@path}/#{folder}")
    def read(file) = attempt { File.read("#{@path}/#{file}", encoding: Encoding::UTF_8).scrub.strip }
    def integer(file) = Integer(read(file).to_s, 10, exception: false)
    def children = attempt { Dir.children(@path).sort } || []
    def real_path = attempt { File.realpath(@path) }

    # Each file that holds a number, by its name.
    def integers = children.to_h { |file| [file.to_sym, integer(file)] }.compact

    private

    def attempt
      yield
    rescue SystemCallError
      nil
    end
  end

  private_constant :Sysfs
end
