# frozen_string_literal: true

require_relative "accessor"
require_relative "layout"

module Generate
  # The signatures of the info accessors and their `?` twins.
  module Accessors
    class << self
      def lines
        Accessor.by_class.flat_map do |owner, accessors|
          definitions = accessors.reject(&:own?).flat_map { |accessor| definitions(accessor) }
          Layout.within(owner, ["extend InfoTables", *Layout.fill(definitions)])
        end
      end

      private

      def definitions(accessor)
        plain = "def #{accessor.name}: (#{accessor.parameters}) -> #{accessor.result}"
        accessor.predicate? ? [plain, "def #{accessor.name}?: () -> bool"] : [plain]
      end
    end
  end
end
