# frozen_string_literal: true

module Clverbs
  module CLI
    module Info
      # What the command line asks for. `places` are pairs of a platform's and a device's number, and `names` are parts
      # of properties' names. `unexpected` is which properties to show though their condition fails: those that are
      # :answered, :all, or nil for none.
      Selection = Struct.new(:places, :names, :brief, :unexpected, :offline, :null_platform, keyword_init: true) do
        def everything? = places.empty? && names.empty? && !brief
        def platform?(number) = places.empty? || places.any? { |platform, _| platform == number }
        def device?(*place) = places.empty? || places.include?(place)
        def field?(field) = names.empty? || names.any? { |name| field.symbol.include?(name) }
        def loader? = everything? || (names.any? && !brief)
      end
    end
  end
end
