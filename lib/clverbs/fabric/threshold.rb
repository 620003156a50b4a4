# frozen_string_literal: true

module Clverbs
  module Fabric
    # The least that a link must carry: Gb/s such as 90, or a share of what a good link does, such as "80%". For a
    # latency test it is the longest that a link may take: microseconds, or a share such as "200%".
    class Threshold
      # Raises ArgumentError for anything else than those two forms.
      def initialize(value, latency: false)
        @text = value.to_s
        @number = Float(@text.delete_suffix("%"), exception: false)
        shares = latency ? 100..Float::MAX : 0..100
        return if (relative? ? shares : 0..Float::MAX).cover?(@number)

        unit, share = latency ? ["microseconds", "200%"] : ["Gb/s", "80%"]
        raise ArgumentError, "a threshold is #{unit}, or a share of a good link, as in #{share}, not #{@text.inspect}"
      end

      # The limit, where a good link has that figure.
      def limit(good) = relative? ? good && (good * @number / 100) : @number

      # Whether it is a share.
      def relative? = @text.end_with?("%")

      def to_s = @text
    end
  end
end
