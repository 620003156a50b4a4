# frozen_string_literal: true

require "clverbs"
require_relative "../../text"
require_relative "criteria"

module Clverbs
  module CLI
    module Compare
      # Something that is compared: a report's field called `key`, whose values match `type`. Its `scope` is :slot if
      # it may depend on where in a node the part sits, and :node if it is the same for all the node's like parts.
      Quantity = Struct.new(:key, :label, :criterion, :type, :unit, :scope, keyword_init: true)

      # The table of them.
      class Quantity
        NUMBER = (-1e30..1e30)
        FLAG = ->(value) { [true, false].include?(value) }
        COUNTS = ->(value) { value.is_a?(Hash) && value.each_value.all? { _1.nil? || NUMBER.cover?(_1) } }

        # These count rare events, and stop at 15 or 255.
        SHORT_COUNTERS = %i[link_downed link_error_recovery local_link_integrity_errors
                            excessive_buffer_overrun_errors].freeze

        class << self
          def port_counter(name) = counter(:errors, Text.one_line(name.name), SHORT_COUNTERS.include?(name) ? 10 : 100)

          private

          def counter(key, label, allowed = 100)
            new(key:, label:, type: NUMBER, criterion: Criteria::Ceiling.new(times: 20, plus: allowed))
          end

          def version(key, scope = nil)
            new(key:, label: key.name, scope:, type: String, criterion: Criteria::Version.new)
          end

          def setting(key, label, unit)
            new(key:, label:, unit:, type: NUMBER, scope: :slot, criterion: Criteria::Setting.new)
          end

          def flag(key, label, good)
            new(key:, label:, type: FLAG, criterion: Criteria::Setting.new { _1 == good ? 1 : 0 })
          end

          def speed(key, command, tolerance = 0.1, scope: nil, **options)
            figure = Peak::FIGURES.fetch(key)
            new(key:, label: "#{figure.label.downcase} in #{command}", unit: figure.unit, type: NUMBER, scope:,
                criterion: Criteria::Speed.new(tolerance, **options))
          end
        end

        driver = version(:driver, :node)
        firmware = version(:firmware)
        pcie_width = setting(:pcie_width, "PCIe width", "lanes")
        pcie_max_speed = setting(:pcie_max_speed, "highest PCIe speed", "GT/s")

        # An idle GPU lowers its PCIe speed, so only the highest is compared.
        OF_DEVICE = {
          "doctor" => [
            driver, firmware, pcie_width, pcie_max_speed, setting(:power_limit, "power limit", "W"),
            flag(:ecc_enabled, "ECC enabled", true), flag(:remapping_pending, "row remapping pending", false),
            flag(:remapping_failed, "row remapping failed", false),
            new(key: :temperature, label: "temperature", unit: "°C", type: NUMBER,
                criterion: Criteria::Ceiling.new(plus: 25)),
            counter(:pcie_replays, "PCIe replays"), counter(:remapped_rows, "remapped rows", 8),
            counter(:corrected_errors, "corrected ECC errors"),
            counter(:uncorrected_errors, "uncorrected ECC errors", 0),
            counter(:lifetime_corrected_errors, "lifetime corrected ECC errors", 10_000),
            counter(:lifetime_uncorrected_errors, "lifetime uncorrected ECC errors", 10)
          ],
          "bench" => [
            driver, *%i[memory_bandwidth single_flops double_flops].map { speed(_1, "bench") },
            *%i[upload download].map { speed(_1, "bench", 0.3, noisy: true, scope: :slot) },
            speed(:launch_latency, "bench", 2 / 3.0, noisy: true, best: :min)
          ],
          "burn" => [driver, speed(:memory_bandwidth, "burn"), speed(:single_flops, "burn")]
        }.freeze

        # It has no criterion, since each of its counters is compared by itself.
        ERRORS = new(key: :errors, label: "error counters", type: COUNTS)

        OF_PORT = [firmware, pcie_width, setting(:pcie_speed, "PCIe speed", "GT/s"), ERRORS].freeze
        OF_ACTIVE_PORT = [*OF_PORT, setting(:rate, "rate", "Gb/s")].freeze

        def complaint(value) = type == FLAG ? "#{label} is #{value}" : "#{criterion.adjective} #{label}"
        def show(value) = [value.is_a?(Float) ? value.round(1).to_s.delete_suffix(".0") : value, *unit].join(" ")
      end
    end
  end
end
