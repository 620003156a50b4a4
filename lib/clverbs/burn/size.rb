# frozen_string_literal: true

module Clverbs
  class Burn
    # A number of bytes, as people read it.
    module Size
      def self.text(bytes) = bytes < 1 << 30 ? "#{bytes >> 20} MiB" : format("%.1f GiB", bytes.fdiv(1 << 30))
    end
    private_constant :Size
  end
end
