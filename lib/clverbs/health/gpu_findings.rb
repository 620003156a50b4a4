# frozen_string_literal: true

module Clverbs
  class Health
    # What NVML's figures mean.
    class GPUFindings
      # Degrees below the slowdown temperature, from which a GPU is called hot.
      HOT_MARGIN = 5
      # Any other reason is how a healthy GPU keeps to its settings, or saves power.
      HARMFUL = { software_thermal: :thermal, hardware_thermal: :thermal, power_brake: :power_brake }.freeze
      RESET = "Drain the node, and reset the GPU with `nvidia-smi --gpu-reset` or a reboot."
      FIXES = {
        fault: "Look for Xid errors in `dmesg`, check the GPU's power cables, and turn the node off and on.",
        ecc_off: "Run `nvidia-smi --ecc-config=1` as root, and reboot.",
        uncorrected_errors: "Trust no recent result of this GPU. #{RESET} If the errors return, replace it.",
        remapping_pending: RESET,
        remapping_failed: "Replace the GPU.",
        thermal: "Check the fans, the airflow or the coolant, and the GPU's heat sink.",
        power_brake: "Check the power supplies, and the GPU's power cables.",
        power_capped: "If that is not meant, raise it with `nvidia-smi --power-limit`."
      }.freeze

      def initialize(subject, health, nvml)
        @subject = subject
        @health = health
        @nvml = nvml
      end

      def to_a
        return [fault || unasked] if @nvml.obstacle

        [fault, ecc, remapping, temperature, power, throttling].compact
      end

      private

      attr_reader :health

      def fault = @nvml.fault&.then { failure(:nvml, :fault, "NVML says: #{_1}") }

      def unasked
        Finding.unknown(:nvml, @subject,
                        "memory errors, temperature, power and throttling are unknown: #{@nvml.obstacle}",
                        fix: "On an NVIDIA GPU, install the libnvidia-ml.so.1 that matches its driver. " \
                             "On another, use its vendor's tool.")
      end

      def ecc
        return warning(:ecc, :ecc_off, "ECC is off, so memory errors go unseen") if health.ecc_enabled == false

        uncorrected = health.uncorrected_errors or return unknown(:ecc, "ECC errors are")
        message = "ECC errors since the driver was loaded: #{uncorrected} uncorrected, " \
                  "#{health.corrected_errors || "an unknown number"} corrected"
        uncorrected.zero? ? ok(:ecc, message) : failure(:ecc, :uncorrected_errors, message)
      end

      def remapping
        if health.remapping_failed
          failure(:remapping, :remapping_failed, "a bad row of its memory could not be replaced by a spare")
        elsif health.remapping_pending
          failure(:remapping, :remapping_pending, "a bad part of its memory stays in use until a reset")
        elsif [health.remapped_rows, health.remapping_failed, health.remapping_pending].include?(nil)
          unknown(:remapping, "remapped rows are")
        else
          ok(:remapping, "remapped rows: #{health.remapped_rows}")
        end
      end

      def temperature
        degrees = health.temperature or return unknown(:temperature, "temperature is")
        limit = health.slowdown_temperature or return unknown(:temperature, "limit for its #{degrees} °C is")
        message = "#{degrees} °C, and slows down at #{limit}"
        return failure(:temperature, :thermal, message) if degrees >= limit

        degrees >= limit - HOT_MARGIN ? warning(:temperature, :thermal, message) : ok(:temperature, message)
      end

      def power
        drawn, limit, default = [health.power, health.power_limit, health.default_power_limit].map { _1&.round }
        return unknown(:power, "power, or its limit, is") unless drawn && limit && default
        return ok(:power, "draws #{drawn} W of #{limit}") if limit >= default

        warning(:power, :power_capped, "its power is limited to #{limit} W, below the default of #{default}")
      end

      # NVML may also report a bare hardware slowdown while the clocks change.
      def throttling
        reasons = health.throttle_reasons or return unknown(:throttling, "throttling is")
        message = "its clocks are held down by: #{reasons.join(", ").tr("_", " ")}"
        harm = HARMFUL.values_at(*reasons).compact.first
        return failure(:throttling, harm, message) if harm
        return ok(:throttling, "no harmful throttling") unless reasons.include?(:hardware_slowdown)

        Finding.warning(:throttling, @subject, message,
                        kind: :hardware_slowdown, fix: "If it lasts, check the GPU's cooling and power supply.")
      end

      def ok(check, message) = Finding.ok(check, @subject, message)
      def warning(check, kind, message) = Finding.warning(check, @subject, message, kind:, fix: FIXES.fetch(kind))
      def failure(check, kind, message) = Finding.failure(check, @subject, message, kind:, fix: FIXES.fetch(kind))

      def unknown(check, what)
        Finding.unknown(check, @subject, "its #{what} unknown", fix: "See whether `nvidia-smi -q` tells it to root.")
      end
    end
  end
end
