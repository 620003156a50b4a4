# frozen_string_literal: true

module Clverbs
  module Doctor
    # All the findings of one run.
    class Report
      attr_reader :findings

      def initialize(findings)
        @findings = findings.freeze
      end

      def failures = findings.select(&:failure?)
      def warnings = findings.select(&:warning?)
      def healthy? = failures.empty?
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
