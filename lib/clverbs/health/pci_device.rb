# frozen_string_literal: true

require_relative "link"

module Clverbs
  class Health
    # A function on the PCI bus, as sysfs describes it for any vendor.
    class PCIDevice
      ADDRESS = /\A\h{4,}:\h\h:\h\h\.\h\z/
      # The kernel gives 0 or 255 lanes where there is no link.
      WIDTHS = (1..32)
      # No real slot has so many lanes, but QEMU's made-up ones claim to.
      MADE_UP_WIDTH = 32

      # Nil if sysfs has no such function of that `vendor`, as in a sandbox. With `any_domain` the address's own is
      # not trusted, and it is nil too if several domains have one.
      def self.at(address, vendor: nil, any_domain: false)
        return unless address

        bus = Sysfs.root["bus/pci/devices"]
        names = bus.children.select { |name| any_domain ? name.end_with?(address[/:.*/]) : name == address }
        folders = names.map { bus[_1] }.select { _1.real_path && [nil, _1.read("vendor")&.hex].include?(vendor) }
        new(folders.first) if folders.one?
      end

      def initialize(folder)
        @folder = folder
      end

      def numa_node = NUMA.node_of(@folder)

      # Its own link, unless one nearer to the CPU is worse off. An AMD GPU's own ends at a switch on its board.
      def link
        own, *upper = route.each_slice(2).with_index.map { |(card, slot), hops| read_link(card, slot, hops.positive?) }
        [own, *upper.compact.select { _1.hinders?(own) }].min_by(&:merit) if own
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

        limit = slot_rating(slot, now)
        max_width, max_speed = best.zip(limit || best).map(&:min)
        Link.new(width:, speed:, max_width:, max_speed:, card_width:, card_speed:,
                 bridge: (File.basename(card) if is_bridge), slot_hidden: limit.nil?)
      end

      # Nil for a hypervisor's made-up bridge, which may also claim less than the link is seen to do.
      def slot_rating(slot, now)
        limit = slot && rating(slot, "max")
        limit if limit && limit.first != MADE_UP_WIDTH && limit.zip(now).all? { |most, seen| most >= seen }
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
