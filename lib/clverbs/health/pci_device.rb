# frozen_string_literal: true

require_relative "link"

module Clverbs
  class Health
    # A function on the PCI bus, as sysfs describes it for any vendor.
    class PCIDevice
      ADDRESS = /\A\h{4,}:\h\h:\h\h\.\h\z/
      # The kernel gives 0 or 255 lanes where there is no link.
      WIDTHS = (1..32)

      # Nil if sysfs has no such function, as in a sandbox. AMD's driver does not tell the domain, hence the `vendor`.
      def self.at(address, vendor: nil)
        folder = Sysfs.root["bus/pci/devices/#{address}"] if address
        new(folder) if folder&.real_path && [nil, folder.read("vendor")&.hex].include?(vendor)
      end

      def initialize(folder)
        @folder = folder
      end

      def numa_node = NUMA.node_of(@folder)

      # Its own link, unless one nearer to the CPU is worse off. An AMD GPU's own ends at a switch on its board.
      def link
        own, *upper = route.each_slice(2).with_index.map { |(card, slot), hops| read_link(card, slot, hops.positive?) }
        [own, *upper.compact].min_by(&:merit) if own
      end

      private

      # The function, then each bridge above it. A virtual function has no link, and uses its physical one's.
      def route
        path = @folder["physfn"].real_path || @folder.real_path
        Enumerator.produce(path.to_s) { File.dirname(_1) }.take_while { File.basename(_1).match?(ADDRESS) }
      end

      def read_link(card, slot, is_bridge)
        width, speed = now = rating(card, "current")
        card_width, card_speed = best = rating(card, "max")
        return unless now && best

        max_width, max_speed = [best, *slot_rating(slot, now)].transpose.map(&:min)
        Link.new(width:, speed:, max_width:, max_speed:, card_width:, card_speed:,
                 bridge: (File.basename(card) if is_bridge))
      end

      # None or one. A hypervisor's made-up bridge may claim less than the link is seen to do, and is then passed over.
      def slot_rating(slot, now)
        [slot && rating(slot, "max")].compact.select { |limit| limit.zip(now).all? { |most, seen| most >= seen } }
      end

      # The lanes and the GT/s. The latter are written as "16.0 GT/s PCIe", or "Unknown".
      def rating(path, which)
        folder = Sysfs.new(path)
        width = folder.integer("#{which}_link_width")
        speed = folder.read("#{which}_link_speed").to_f
        [width, speed] if WIDTHS.cover?(width) && speed.positive?
      end
    end
  end
end
