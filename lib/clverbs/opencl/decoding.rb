# frozen_string_literal: true

module OpenCL
  # Turns the bytes of a driver's answer into the type that its row in a table names.
  module Decoding # :nodoc: all
    NUMBERS = { "uint" => "L", "ulong" => "Q", "size" => "J" }.freeze
    LISTS = { "uints" => "L*", "ulongs" => "Q*", "sizes" => "J*" }.freeze

    class << self
      # A type is a number, a list of them, an enum or bit field class, a list of those in brackets, or a method here.
      def decode(type, bytes)
        return padded(bytes).unpack1(NUMBERS[type]) if NUMBERS.key?(type)
        return bytes.unpack(LISTS[type]) if LISTS.key?(type)

        type.match?(/\A[a-z]/) ? public_send(type, bytes) : coded(type, bytes)
      end

      def bool(bytes) = padded(bytes).unpack1("L").clamp(0, 1)
      def string(bytes) = bytes.unpack1("Z*").force_encoding(Encoding::UTF_8).scrub
      def words(bytes) = string(bytes).split
      def names(bytes) = string(bytes).split(";")
      def binary(bytes) = (bytes unless bytes.empty?)
      def address(bytes) = padded(bytes).unpack1("J").nonzero?
      def version(bytes) = Version.from_int(padded(bytes).unpack1("L"))
      def image_format(bytes) = ImageFormat.new(*padded(bytes).unpack("L2"))
      def uuid(bytes) = UUID.new(padded(bytes, 16))
      def luid(bytes) = LUID.new(padded(bytes))
      def partitions(bytes, enum = Device::Partition) = (bytes.unpack("j*") - [0]).map { |code| enum.new(code) }
      def partitions_ext(bytes) = partitions(bytes, Device::PartitionEXT)
      def partitioning_ext(bytes) = partitioning(bytes, Device::PartitionEXT)
      def addresses(bytes) = bytes.unpack("J*")
      def memory_handle_types(bytes) = members(bytes, ExternalMemoryHandleTypeKHR)
      def semaphore_types(bytes) = members(bytes, SemaphoreTypeKHR)
      def semaphore_handle_types(bytes) = members(bytes, SemaphoreHandleTypeKHR)
      def pci_bus_info(bytes) = %i[domain bus device function].zip(padded(bytes, 16).unpack("L4")).to_h

      # The groups of APIs that one context can share with.
      def interops(bytes) = members(bytes, Context::Interop).chunk { |api| api.to_i.zero? ? nil : true }.map(&:last)

      def name_versions(bytes)
        structs(bytes, 68, "LZ64").map { |packed, name| NameVersion.new(string(name), Version.from_int(packed)) }
      end

      def queue_families(bytes)
        structs(bytes, 88, "QQLZ64").map do |properties, capabilities, count, name|
          { name: string(name), count:, properties: CommandQueue::Properties.new(properties),
            capabilities: CommandQueue::CapabilitiesINTEL.new(capabilities) }
        end
      end

      def topology(bytes)
        type, *place = padded(bytes, 24).unpack("Lx17C3")
        { type:, pcie: { type:, **%i[bus device function].zip(place).to_h } }
      end

      # The scheme that made a sub-device, then its numbers.
      def partitioning(bytes, enum = Device::Partition)
        scheme, *numbers = bytes.unpack("j*")
        scheme ? [enum.new(scheme), *numbers] : []
      end

      private

      # Some drivers answer with fewer bytes than the type has.
      def padded(bytes, size = 8) = bytes.ljust(size, "\0")

      def structs(bytes, size, layout) = Array.new(bytes.bytesize / size) { bytes.unpack(layout, offset: _1 * size) }

      def coded(type, bytes)
        coded = OpenCL.const_get(type.delete("[]"))
        return bytes.unpack("Q*").map { |value| coded.new(value) } if type.start_with?("[")

        coded.new(padded(bytes).unpack1(bytes.bytesize == 4 && coded < Enum ? "l" : "Q"))
      end

      def members(bytes, enum) = bytes.unpack("L*").map { |code| enum.new(code) }
    end
  end
end
