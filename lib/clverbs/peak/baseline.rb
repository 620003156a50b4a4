# frozen_string_literal: true

require "clverbs"
require "json"

module Clverbs
  class Peak
    # The figures that `clverbs bench --json` gave on another day, or on a node that is known to be good.
    class Baseline
      # The file is not a baseline.
      class Invalid < StandardError; end

      LARGEST_FILE = 1 << 20

      def self.read(path)
        text = File.open(path, "r:bom|utf-8") { |file| file.read(LARGEST_FILE + 1) } || +""
        raise Invalid, "it is larger than 1 MiB" if text.bytesize > LARGEST_FILE

        new(JSON.parse(text.force_encoding(Encoding::UTF_8).scrub, max_nesting: 10))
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
          raise Invalid, Spelling.unknown("figure", name, FIGURES.keys) unless FIGURES.key?(name)
          next if value.is_a?(Numeric) && value.positive?

          raise Invalid, "#{name} is #{value.inspect}, not a positive number"
        end
        figures.empty? ? raise(Invalid, "#{device[:name]} has no figures") : figures
      end

      def compare(device, known, tolerance)
        title = "#{device[:place]} #{device[:name]}".strip
        return ["#{title}: the baseline has no such device"] unless known

        known.filter_map { |name, before| complaint(FIGURES[name], before.to_f, device[:figures][name], tolerance) }
             .map { |text| "#{title}: #{text}" }
      end

      def complaint(figure, before, now, tolerance)
        return "#{figure.label} could not be measured" unless now

        loss = figure.loss(before, now)
        return unless loss > tolerance

        "#{figure.label} is #{now.round(1)} #{figure.unit}, #{(loss * 100).round}% worse than #{before.round(1)}"
      end
    end
  end
end
