# frozen_string_literal: true

require_relative "../../text"

module Clverbs
  module CLI
    class Prometheus
      # Samples in Prometheus's text format, in which those of one metric must stand together.
      class Exposition
        FLAGS = { true => 1, false => 0 }.freeze

        def initialize(prefix)
          @prefix = prefix
          @samples = Hash.new { |samples, metric| samples[metric] = {} }
        end

        # An unknown value, or label, is left out.
        def add(metric, value, labels)
          number = FLAGS.fetch(value, value)
          @samples[metric][selector(labels.compact)] = number * metric.scale if number&.finite?
        end

        def to_s
          @samples.map do |metric, samples|
            name = @prefix + metric.name
            "# HELP #{name} #{metric.help}\n# TYPE #{name} #{name.end_with?("_total") ? "counter" : "gauge"}\n" +
              samples.map { |selector, number| "#{name}#{selector} #{number}\n" }.join
          end.join
        end

        private

        def selector(labels)
          labels.empty? ? "" : "{#{labels.map { |name, value| %(#{name}="#{escape(value)}") }.join(",")}}"
        end

        def escape(value) = Text.one_line(value.to_s).gsub(/["\\]/) { "\\#{_1}" }
      end
      private_constant :Exposition
    end
  end
end
