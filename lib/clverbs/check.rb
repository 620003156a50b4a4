# frozen_string_literal: true

require_relative "spelling"

module Clverbs
  # Checks what a script passes.
  module Check # :nodoc: all
    class << self
      # Returns the `given` options, each of whose names must be among the `known`. A block is given the message in
      # place of an ArgumentError.
      def options(given, known)
        given.each_key do |name|
          next if known.include?(name)

          message = Spelling.unknown("option", name, known)
          block_given? ? yield(message) : raise(ArgumentError, message)
        end
      end

      # The `given` options over the `defaults`, which name all that there are. An option of nil is unset.
      def fill(given, defaults)
        options(given, defaults.keys)
        defaults.merge(given.compact)
      end

      # The place of `name` among the `names`.
      def known(what, name, names)
        names.index(name) or raise ArgumentError, Spelling.unknown(what, name, names)
      end

      def within(range, value, name)
        raise TypeError, "#{name} must be an Integer, not #{value.inspect}" unless value.is_a?(Integer)
        return value if range.cover?(value)

        bounds = range.end ? "from #{range.begin} to #{range.max}" : "#{range.begin} or more"
        raise RangeError, "#{name} must be #{bounds}, not #{value}"
      end

      def typed(value, type) = value.is_a?(type) ? value : raise(TypeError, "expected an #{type}, not #{value.class}")

      # A Hash that may have been through JSON, with Symbols for keys and at least the `required` ones.
      def record(value, what, required)
        raise TypeError, "expected #{what}, not #{value.class}" unless value.is_a?(Hash)

        fields = value.transform_keys { |key| key.to_s.to_sym }.compact
        missing = required - fields.keys
        missing.empty? ? fields : raise(ArgumentError, "#{what} needs #{missing.join(", ")}, unlike #{value}")
      end
    end
  end
end
