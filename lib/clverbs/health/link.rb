# frozen_string_literal: true

module Clverbs
  class Health
    # A PCIe link. The maxima are what both ends can do, and the `card_` ones what the lower end could in a better slot.
    # `bridge` is the address of that end, if it is not the device itself. If the upper end cannot be read, as in a
    # virtual machine, `slot_hidden` is true and the maxima are the card's.
    Link = Struct.new(:width, :speed, :max_width, :max_speed, :card_width, :card_speed, :bridge, :slot_hidden,
                      keyword_init: true) do
      def degraded? = width < max_width || speed < max_speed
      def slow_slot? = max_width < card_width || max_speed < card_speed

      # A switch that could go faster in another slot is no matter, if it carries all that the device's `own` link can.
      def hinders?(own) = degraded? || width * speed < own.card_width * own.card_speed

      # The lower, the more it holds the device back.
      def merit = [width * speed / (max_width * max_speed), max_width * max_speed / (card_width * card_speed)]
    end
  end
end
