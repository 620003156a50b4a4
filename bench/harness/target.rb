# frozen_string_literal: true

module Bench
  # A bound on clverbs's median: in the row's unit, or with `of:` as a multiple of a peer's. Given several peers, it
  # must hold against each that is present. With `above:` it bounds the excess over one peer's, in the row's unit.
  class Target
    SIGNS = { :< => "<", :<= => "≤", :>= => "≥" }.freeze

    def initialize(comparison, bound, of: nil, above: nil)
      @comparison = comparison
      @bound = bound
      @peers = Array(of)
      @base = above
    end

    # The figure that the bound applies to; nil if every peer is absent.
    def value(medians)
      ours = medians.fetch(:clverbs)
      return medians[@base]&.then { |theirs| ours - theirs } if @base
      return ours if @peers.empty?

      ratios = medians.slice(*@peers).values.map { |theirs| ours / theirs }
      @comparison == :>= ? ratios.min : ratios.max
    end

    def met_by?(value) = value.public_send(@comparison, @bound)

    def describe(unit) = "#{SIGNS.fetch(@comparison)} #{@bound} #{scale(unit)}"

    private

    def scale(unit)
      return "#{unit} above #{Bench.implementations.fetch(@base).title}" if @base
      return unit if @peers.empty?

      @peers.one? ? "× #{Bench.implementations.fetch(@peers.first).title}" : "× best peer"
    end
  end
end
