# frozen_string_literal: true

module Clverbs
  module Doctor
    # All the findings of one run.
    class Report
      # Every Finding, in the order of the checks.
      attr_reader :findings

      # Doctor.run makes one.
      def initialize(findings)
        @findings = findings.freeze
      end

      # The findings that make the node unhealthy.
      def failures = findings.select(&:failure?)

      # The findings that need a look, but leave the node healthy.
      def warnings = findings.select(&:warning?)

      # Whether nothing failed.
      def healthy? = failures.empty?

      # The report as `clverbs doctor --json` has it.
      def to_h = { healthy: healthy?, findings: findings.map(&:to_h) }

      def inspect = "#<#{self.class} #{self}>"

      def to_s
        counts = { "failure" => failures.size, "warning" => warnings.size }.filter_map do |noun, count|
          "#{count} #{noun}#{"s" if count > 1}" if count.positive?
        end
        [healthy? ? "healthy" : "not healthy", *counts].join(", ")
      end
    end
  end
end
