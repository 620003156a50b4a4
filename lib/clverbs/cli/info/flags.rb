# frozen_string_literal: true

require "clverbs"
require_relative "wording"

module Clverbs
  module CLI
    module Info
      # Makes the Value of an enum or a bit field, with the names that its members have in the specification.
      module Flags
        # The key under which clinfo's JSON has the names of a property's bits. For all others it is "capabilities".
        JSON_KEYS = {
          /\Atype\z|\Aexecution_/ => "type", /_fp_/ => "config", /affinity/ => "domain", /terminat/ => "terminate",
          /queue.*_properties/ => "queue_prop", /scheduling/ => "scheduling controls", /feature/ => "features_intel",
          /\Aproperties\z/ => "properties"
        }.freeze
        # Where clinfo prefers another of a member's names.
        RENAMED = {
          [OpenCL::Device::Partition, OpenCL::DEVICE_PARTITION_BY_NAMES_EXT] => "BY_NAMES_INTEL",
          [OpenCL::Device::PartitionEXT, OpenCL::DEVICE_PARTITION_BY_NAMES_EXT] => "BY_NAMES_INTEL_EXT"
        }.freeze

        class << self
          def member(enum)
            return Value.new("CL_NONE", "CL_NONE", "none") if enum.to_i.zero?

            symbol, phrase = names(enum.class, enum.to_i)
            Value.new(symbol, symbol, phrase)
          end

          def bits(field, property)
            set = shown_bits(field, property).map { |bit| names(field.class, bit) }
            symbols = set.map(&:first)
            key = JSON_KEYS.find { |pattern, _| pattern.match?(property) }&.last || "capabilities"
            Value.new(symbols.join(" | "), { raw: field.to_i, key => symbols }, set.map(&:last).join(", "))
          end

          private

          # Each named bit that is set, in clinfo's order, and then all the others as one number.
          def shown_bits(field, property)
            value = field.to_i
            # This one is defined for single precision only, whatever a driver says.
            value &= ~OpenCL::FP_CORRECTLY_ROUNDED_DIVIDE_SQRT if %i[half_fp_config double_fp_config].include?(property)
            named = field.class.codes.keys.select { |bit| bit.nobits?(bit - 1) && value.anybits?(bit) }
            [*(property == :type ? named.reverse : named), *(value - named.sum).nonzero?]
          end

          # For scripts and for people. A number that has no name stands for itself.
          def names(enum, code)
            member = RENAMED[[enum, code]] || enum.codes[code]
            return [format("%#x", code.negative? ? code + (2**32) : code)] * 2 unless member

            ["CL_#{enum.prefix}#{member}", Wording.phrase(member)]
          end
        end
      end
    end
  end
end
