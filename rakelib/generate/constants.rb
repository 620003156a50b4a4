# frozen_string_literal: true

require_relative "layout"
require_relative "loaded"

module Generate
  # The signatures of the Integer constants, and of the second names of classes.
  module Constants
    class << self
      def lines
        Loaded.scopes.flat_map do |scope|
          Layout.within(scope, Layout.fill(constants(scope) + lowercase_members(scope)))
        end
      end

      private

      def constants(scope)
        Loaded.constants(scope).filter_map do |name, value|
          case value
          when Integer then "#{name}: Integer"
          when Module then "#{name}: singleton(#{Loaded.name_of(value)})" unless Loaded.home?(scope, name, value)
          end
        end
      end

      # A member such as sRGB is a method, of its enum and of OpenCL.
      def lowercase_members(scope)
        enums = (scope == OpenCL ? Loaded.scopes : [scope]).select { |enum| enum.respond_to?(:codes) }
        enums.flat_map { |enum| enum.codes.values.grep(/\A[a-z]/) }.map { |name| "def self.#{name}: () -> Integer" }
      end
    end
  end
end
