# frozen_string_literal: true

module Clverbs
  class Health
    # What NVIDIA's management library says of a GPU, in our units.
    class NVML
      VENDOR = 0x10DE
      FOREIGN = "only NVIDIA's GPUs are asked, through NVML"
      # The GT/s of each PCIe generation.
      SPEEDS = [nil, 2.5, 5.0, 8.0, 16.0, 32.0, 64.0, 128.0].freeze
      # By their bits, from the lowest.
      THROTTLE_REASONS = %i[idle application_clocks power_cap hardware_slowdown sync_boost software_thermal
                            hardware_thermal power_brake display_clocks].freeze

      def initialize(device)
        @answers = device.vendor_id == VENDOR ? Native.nvml(device.uuid, device.pci_address) : { obstacle: FOREIGN }
      end

      # Why it could not be asked, or nil.
      def obstacle = @answers[:obstacle]

      # Its reason for calling the GPU broken, or nil.
      def fault = @answers[:fault]

      def figures
        { pcie_replays: @answers[:pcie_replays], firmware: @answers[:vbios],
          **as_given(:temperature, :slowdown_temperature),
          **%i[power power_limit default_power_limit].to_h { |name| [name, @answers[name]&.fdiv(1000)] },
          throttle_reasons:, ecc_enabled: flag(:ecc_enabled),
          **as_given(:corrected_errors, :uncorrected_errors, :lifetime_corrected_errors, :lifetime_uncorrected_errors),
          remapped_rows:, remapping_pending: flag(:remapping_pending, :retirement_pending),
          remapping_failed: flag(:remapping_failed) }
      end

      # For a sandbox whose sysfs has no PCI bus. NVML's highest generation allows for the slot, but its greatest
      # width may be the card's, so only a link that is too slow is surely at fault.
      def link
        width, max_width = @answers.values_at(:pcie_width, :pcie_max_width)
        speed, max_speed = @answers.values_at(:pcie_generation, :pcie_max_generation).map { SPEEDS[_1.to_i] }
        return unless [width, max_width, speed, max_speed].all? { _1&.positive? }

        Link.new(width:, speed:, max_width:, max_speed:, card_width: max_width, card_speed: max_speed,
                 slot_hidden: speed >= max_speed)
      end

      private

      def as_given(*names) = names.to_h { |name| [name, @answers[name]] }

      # The first that is known. GPUs before Ampere retire pages, where later ones remap rows.
      def flag(*names) = @answers.values_at(*names).compact.first&.positive?

      def throttle_reasons
        @answers[:throttle_reasons]&.then { |bits| THROTTLE_REASONS.select.with_index { |_, bit| bits[bit] == 1 } }
      end

      def remapped_rows = @answers.values_at(:corrected_rows, :uncorrected_rows).then { _1.sum if _1.all? }
    end
  end
end
