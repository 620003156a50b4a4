# frozen_string_literal: true

require "json"
require_relative "grid"

module Clverbs
  module Fabric
    # The colours of one rail's links in the HeatMap.
    class RailMap
      # Each from the slowest. Orange and blue stay apart in every common kind of colour blindness.
      SLOW = %w[#b33000 #e2590b #fb8c3c #fdb97d].freeze
      FINE = %w[#d6e6f4 #bcd7ec #9fc6e3 #82b4da].freeze
      OTHERS = { failed: "#1b1b1b", unmeasured: "#a8a8a8", own: "#ffffff" }.freeze
      PALETTE = [*SLOW, *FINE, *OTHERS.values].freeze

      attr_reader :grid

      def initialize(summary)
        @summary = summary
        @rail = summary.rail
        @metric = rail.metric
        @grid = Grid.new(rail)
        @best = @metric.from_best(rail.figures, 0)
        @limit = rail.limit || @metric.from_best(rail.figures, rail.figures.size - 1)
      end

      # An index into the PALETTE.
      def shade(from, to)
        figure = rail.matrix[from][to]
        case (kind = grid.kind(from, to))
        when :slow then step(figure, 0, @metric.speed(@limit), SLOW)
        when :fine then SLOW.size + step(figure, @metric.speed(@limit), @metric.speed(@best), FINE)
        else PALETTE.index(OTHERS.fetch(kind))
        end
      end

      # Colours by their meaning.
      def legend
        limit, best = [@limit, @best].map { Grid.figure(_1) } if @best
        span = @metric.latency? ? "over" : "0 to"
        { **(@best && rail.limit ? { "slow: #{span} #{limit}" => SLOW } : {}),
          **(@best && !rail.slow?(@best) ? { "#{limit} to #{best}" => FINE } : {}),
          "failed" => [OTHERS[:failed]], "not measured" => [OTHERS[:unmeasured]] }
      end

      # The ranks that a finding names.
      def flagged
        @flagged ||= [*rail.ranks.reject { _1[:status] == :finished }, *rail.failing_nodes, *rail.slow_nodes]
                     .map { _1[:rank] } | rail.slow_groups.flat_map { _1[:ranks] }
      end

      # With each < escaped, no host's name can end the script.
      def canvas_data
        ranks = 0...rail.size
        JSON.generate(
          { hosts: rail.ranks.map { _1[:host] }, flagged:, palette: PALETTE, failed: PALETTE.index(OTHERS[:failed]),
            unit: @metric.unit, rings: @summary.lone_links.first(100).map { _1.values_at(:from, :to) },
            shades: ranks.map { |from| ranks.map { |to| shade(from, to).to_s(36) }.join },
            matrix: rail.matrix.map { |row| row.map { _1&.round(3) } } }
        ).gsub("<") { "\\u003c" }
      end

      private

      attr_reader :rail

      def step(figure, low, high, colours)
        return 0 unless high > low

        ((@metric.speed(figure) - low) / (high - low) * colours.size).floor.clamp(0, colours.size - 1)
      end
    end
    private_constant :RailMap
  end
end
