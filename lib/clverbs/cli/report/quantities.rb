# frozen_string_literal: true

module Clverbs
  module CLI
    # What `clverbs report` prints and writes.
    module Report
      # Times, sizes and shares, with their units.
      module Quantities
        SIZES = { 1e9 => "GB", 1e6 => "MB", 1e3 => "kB" }.freeze
        TIMES = { 1 => "s", 1e-3 => "ms", 1e-6 => "µs" }.freeze

        private

        def time(seconds) = scaled(seconds, TIMES) || "#{(seconds * 1e9).round} ns"
        def duration(seconds) = seconds.zero? ? "-" : time(seconds)
        def size(bytes) = scaled(bytes, SIZES) || (bytes.zero? ? "-" : "#{bytes} B")
        def percent(share) = (100 * share).round(1)

        def scaled(value, units)
          scale, unit = units.find { |least, _| value >= least }
          "#{format("%.2f", value / scale)} #{unit}" if scale
        end
      end
    end
  end
end
