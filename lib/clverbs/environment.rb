# frozen_string_literal: true

require_relative "text"

module Clverbs
  # The CLVERBS_* variables. Spaces round a value and letter case do not matter, an empty variable is as an unset one,
  # and a value that means nothing is an ArgumentError.
  module Environment # :nodoc: all
    SWITCH = { "1" => true, "0" => false, "on" => true, "off" => false, "true" => true, "false" => false,
               "yes" => true, "no" => false }.freeze
    private_constant :SWITCH

    class << self
      # The value as UTF-8, whatever the locale, or nil.
      def text(name) = Text.utf8(ENV.fetch(name, "")).strip.then { |value| value unless value.empty? }

      # The one of the lower-case `words` that the variable is set to, or nil.
      def choice(name, words)
        value = text(name) or return
        return value.downcase if words.include?(value.downcase)

        raise ArgumentError, "#{name} is \"#{Text.one_line(value)}\". Set it to #{either(words)}, or unset it."
      end

      # True, false or nil.
      def switch(name) = SWITCH[choice(name, SWITCH.keys)]

      private

      def either(words) = [words[..-2].join(", "), words.last].reject(&:empty?).join(" or ")
    end
  end
end
