# frozen_string_literal: true

require "clverbs"
require "json"
require_relative "../text"

module Clverbs
  module CLI
    # The figures that `clverbs bench --json` gave on another day, or on a node that is known to be good.
    class Baseline
      # The file is not a baseline.
      class Invalid < StandardError; end

      def self.read(path)
        text = Text.read(path) or raise Invalid, "it is larger than 1 MiB"

        new(JSON.parse(text.encode(Encoding::UTF_8, invalid: :replace).scrub, max_nesting: 10))
      rescue JSON::ParserError, Invalid => e
        raise Invalid, "#{path} is not a baseline from `clverbs bench --json`: #{e.message.lines.first.strip[0, 120]}"
      end

      def initialize(report)
        devices = fields(report)[:devices]
        raise Invalid, "it lists no devices" unless devices.is_a?(Array) && devices.any?

        @devices = devices.map { |device| fields(device) }.map { |device| [name_of(device), figures_of(device)] }
      end

      # A sentence for each of the `devices`' figures that is worse by more than the fraction `tolerance`. Each device
      # has a `name` and `figures`; several of one name are compared in order, and any more with the last of them.
      def regressions(devices, tolerance)
        devices.group_by { |device| key(device[:name]) }.flat_map do |name, alike|
          known = @devices.filter_map { |own, figures| figures if key(own) == name }
          alike.each_with_index.flat_map { |device, index| compare(device, known[index] || known.last, tolerance) }
        end
      end

      # A sentence for each of the baseline's devices that is not among these.
      def absences(devices)
        present = devices.map { |device| key(device[:name]) }.tally
        @devices.map(&:first).group_by { |name| key(name) }.filter_map do |name, alike|
          count = present.fetch(name, 0)
          "#{alike.first}: the baseline has #{alike.size}, but this node has #{count}" if count < alike.size
        end
      end

      private

      def key(name) = name.to_s.strip.downcase

      def fields(object)
        object.is_a?(Hash) ? object.transform_keys { key(_1).to_sym } : raise(Invalid, "an object is missing")
      end

      def name_of(device) = device[:name].is_a?(String) ? device[:name] : raise(Invalid, "a device has no name")

      def figures_of(device)
        figures = fields(device[:figures]).compact.each do |name, value|
          raise Invalid, Spelling.unknown("figure", name, Peak::FIGURES.keys) unless Peak::FIGURES.key?(name)
          next if value.is_a?(Numeric) && value.positive?

          raise Invalid, "#{name} is #{value.inspect}, not a positive number"
        end
        figures.empty? ? raise(Invalid, "#{device[:name]} has no figures") : figures
      end

      def compare(device, known, tolerance)
        title = "#{device[:place]} #{device[:name]}".strip
        return ["#{title}: the baseline has no such device"] unless known

        known.filter_map do |name, before|
          complaint(Peak::FIGURES[name], before.to_f, device[:figures][name], tolerance)&.then { "#{title}: #{_1}" }
        end
      end

      def complaint(figure, before, now, tolerance)
        return "#{figure.label} could not be measured" unless now

        loss = figure.unit == "µs" ? 1 - (before / now) : 1 - (now / before)
        return unless loss > tolerance

        "#{figure.label} is #{now.round(1)} #{figure.unit}, #{(loss * 100).round}% worse than #{before.round(1)}"
      end
    end

    private_constant :Baseline
  end
end
