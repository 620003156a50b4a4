# frozen_string_literal: true

module Clverbs
  module Fabric
    # The least that a link must carry: Gb/s such as 90, or a share of the typical link such as "80%".
    class Threshold
      # Raises ArgumentError for anything else than those two forms.
      def initialize(value)
        @text = value.to_s
        @number = Float(@text.delete_suffix("%"), exception: false)
        return if @number&.between?(0, relative? ? 100 : Float::MAX)

        raise ArgumentError, "a threshold is Gb/s, or a share of the typical link, as in 80%, not #{@text.inspect}"
      end

      # The limit in Gb/s, where a typical link carries so many.
      def limit(typical) = relative? ? typical && (typical * @number / 100) : @number

      def to_s = @text

      private

      def relative? = @text.end_with?("%")
    end
  end
end
