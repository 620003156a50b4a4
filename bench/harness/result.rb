# frozen_string_literal: true

module Bench
  # What a row measured: samples by implementation, of those present, and descriptions of all that it invited.
  Result = Struct.new(:row, :samples, :descriptions) do
    def medians = samples.transform_values { |values| median(values) }

    private

    def median(values)
      values.sort.values_at((values.size - 1) / 2, values.size / 2).sum / 2
    end
  end
end
