# frozen_string_literal: true

module Clverbs
  class Health
    # What a PCIe link's figures mean.
    module PCIeFindings
      class << self
        # A link that may be `asleep` belongs to a GPU that was given no work, and so may be saving power.
        def of(subject, link, asleep: false)
          return unreadable(subject) unless link
          return slow_slot(subject, link) if link.slow_slot? && !link.degraded?
          return Finding.ok(:pcie, subject, present(link)) unless link.degraded?
          return idle(subject, link) if asleep

          link.slot_hidden ? doubtful(subject, link) : degraded(subject, link)
        end

        private

        def unreadable(subject)
          Finding.unknown(:pcie, subject, "its PCIe link is unknown",
                          fix: "If it is on a PCIe bus, run this on the host, where /sys/bus/pci shows the link.")
        end

        def slow_slot(subject, link)
          Finding.warning(:pcie, subject,
                          "#{present(link)}, in a slot that cannot give the card's " \
                          "#{rating(link.card_width, link.card_speed)}",
                          kind: :slow_slot, fix: "If the node has a better slot, move the card there.")
        end

        def idle(subject, link)
          Finding.unknown(:pcie, subject, "#{shortfall(link)} while idle, and unknown under load",
                          fix: "An idle GPU slows its link to save power. Look again when it can be given work.")
        end

        # Clouds give some healthy cards half of their lanes.
        def doubtful(subject, link)
          Finding.warning(:pcie, subject, "#{shortfall(link)}, unless its slot, which is hidden, can give no more",
                          kind: kind(link),
                          fix: "Compare it with other nodes of its type, or run this on the host, where " \
                               "/sys/bus/pci shows the slot.")
        end

        def degraded(subject, link)
          Finding.failure(:pcie, subject, shortfall(link),
                          kind: kind(link),
                          fix: "Reseat the card and its riser, and check the slot's settings in the BIOS. " \
                               "Look for AER errors in `dmesg`.")
        end

        def kind(link) = link.width < link.max_width ? :narrow_link : :slow_link

        def present(link)
          "PCIe #{rating(link.width, link.speed)}#{" above the bridge #{link.bridge}" if link.bridge}"
        end

        def shortfall(link) = "#{present(link)}, of a possible #{rating(link.max_width, link.max_speed)}"
        def rating(width, speed) = format("x%<width>d at %<speed>g GT/s", width:, speed:)
      end
    end
  end
end
