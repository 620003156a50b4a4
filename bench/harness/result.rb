# frozen_string_literal: true

module Bench
  # What a row measured: samples by implementation, of those present, and descriptions of all that it invited. A row
  # with a checksum has a second Result, for its first step.
  Result = Struct.new(:row, :samples, :descriptions, :first_step) do
    def medians = samples.transform_values { |values| median(values) }

    def value_for(target) = target.value(medians)

    private

    def median(values)
      values.sort.values_at((values.size - 1) / 2, values.size / 2).sum / 2
    end
  end

  # The geometric mean of several results. A target is held against the mean of its values in each.
  MeanResult = Struct.new(:row, :results) do
    def descriptions = results.first.descriptions
    def samples = {}
    def first_step = nil
    def medians = results.first.medians.keys.to_h { |name| [name, mean(results.map { _1.medians[name] })] }
    def value_for(target) = mean(results.map { |result| result.value_for(target) })

    private

    def mean(values) = (Math.exp(values.sum { Math.log(_1) } / values.size) if values.all?)
  end
end
