# frozen_string_literal: true

require_relative "../identity"
require_relative "meter"
require_relative "sag"
require_relative "size"

module Clverbs
  class Burn
    # What is known of one device so far.
    class Result # :nodoc: all
      # What the launches of each phase are called, and the unit of their rate.
      PHASES = { arithmetic: %w[arithmetic GFLOP/s], write: ["writing memory", "GB/s"],
                 check: ["checking memory", "GB/s"] }.freeze
      # A device that is busy for less of the time than this is waiting for something.
      LEAST_BUSY = 0.8

      attr_reader :meters
      attr_accessor :passes, :tested_bytes, :device_bytes, :error

      def initialize(device)
        @identity = { place: OpenCL.find_devices.key(device), **Identity.of_device(device) }
        @is_cpu = device.cpu?
        @meters = PHASES.transform_values { Meter.new }
        @findings = {}
        @notes = []
        @passes = @tested_bytes = 0
      end

      def label = Identity.label(@identity)
      def record(findings) = @findings[findings.test] = findings
      def note(text) = @notes << text
      def hung? = @is_hung == true

      def hang(seconds)
        @is_hung = true
        self.error = "it hung, and completed nothing for #{seconds} s"
      end

      # How long it takes to write all the tested memory and check it.
      def seconds_to_sweep = memory_bandwidth ? 2 * tested_bytes / (memory_bandwidth * 1e9) : 0

      def wrong_count = @findings.values.sum(&:total)
      def wrong_values = wrong.flat_map(&:listed).map { |value| describe_value(**value) }

      # A CPU's rate falls whenever the host has other work, so there a sag is only a note.
      def failures
        reasons = [*error, *wrong.map { describe_findings(_1) }, *(describe_sags unless @is_cpu)]
        reasons.map { |reason| "#{label}: #{Text.printable(reason)}" }
      end

      def notes
        return [*@notes, *describe_sags.map { "#{_1}, perhaps because the host has other work" }] if @is_cpu
        return @notes.dup unless busy && busy < LEAST_BUSY

        [*@notes, "its kernels ran for only #{(busy * 100).round}% of the time. Another program may be using it, or " \
                  "its driver may be paging the tested memory out to the host's"]
      end

      def coverage
        return "no whole pass" if passes.zero?

        "#{Size.text(tested_bytes)} of #{Size.text(device_bytes)}, in #{passes} #{passes == 1 ? "pass" : "passes"}"
      end

      def to_h
        @identity.merge(
          figures: { single_flops: meters[:arithmetic].rate, memory_bandwidth: }, write_bandwidth: meters[:write].rate,
          check_bandwidth: meters[:check].rate, busy:, tested_bytes: passes.zero? ? 0 : tested_bytes, device_bytes:,
          passes:, wrong_values: wrong_by_test, sags: sags.transform_values(&:to_h),
          error: error && Text.utf8(error), notes:
        )
      end

      private

      def wrong = @findings.values.select { |findings| findings.total.positive? }
      def wrong_by_test = wrong.to_h { |findings| [findings.test, findings.to_h.except(:test)] }
      def sags = meters.transform_values { |meter| Sag.find(meter.samples) }.compact

      def memory_bandwidth
        both = meters.values_at(:write, :check)
        both.sum(&:work) / both.sum(&:seconds) / 1e9 if both.all?(&:rate)
      end

      def busy
        used = meters.values.select(&:rate)
        seconds = used.empty? ? 0 : used.map(&:ended_at).max - used.map(&:began_at).min
        used.sum(&:busy_seconds) / seconds if seconds.positive?
      end

      def describe_findings(findings)
        text = "#{findings.total} wrong #{findings.total == 1 ? "value" : "values"} in #{findings.test}"
        findings.listed.empty? ? text : "#{text}, first #{describe_value(**findings.listed.first)}"
      end

      def describe_value(pass:, expected:, found:, offset: nil, work_item: nil)
        place = offset ? format("at offset 0x%010x", offset) : "in work-item #{work_item}"
        "#{place}, pass #{pass}: expected #{expected}, found #{found}"
      end

      def describe_sags
        sags.map do |phase, sag|
          what, unit = PHASES.fetch(phase)
          "#{what} sagged by #{(sag.loss * 100).round}% after #{sag.second} s, " \
            "from #{sag.from.round(1)} to #{sag.to.round(1)} #{unit}"
        end
      end
    end
  end
end
