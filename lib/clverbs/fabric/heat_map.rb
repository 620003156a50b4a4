# frozen_string_literal: true

require "erb"
require "json"
require_relative "grid"
require_relative "summary"

module Clverbs
  module Fabric
    # A Report as one HTML page that loads nothing. A small matrix is a table, and a large one is drawn on a canvas.
    class HeatMap
      include ERB::Util

      MAX_IN_A_TABLE = 24

      # Each from the slowest. Orange and blue stay apart in every common kind of colour blindness.
      SLOW = %w[#b33000 #e2590b #fb8c3c #fdb97d].freeze
      FINE = %w[#d6e6f4 #bcd7ec #9fc6e3 #82b4da].freeze
      OTHERS = { failed: "#1b1b1b", unmeasured: "#a8a8a8", own: "#ffffff" }.freeze
      PALETTE = [*SLOW, *FINE, *OTHERS.values].freeze

      def initialize(report)
        @report = report
        @summary = Summary.new(report)
        @grid = Grid.new(report)
        @limit = report.limit
        @best = report.figures.last
      end

      def to_s = ERB.new(asset("page.html.erb"), trim_mode: "-").result(binding)

      private

      attr_reader :report, :summary, :grid

      def asset(name) = File.read("#{__dir__}/heat_map/#{name}", encoding: Encoding::UTF_8)
      def ranks = 0...report.size
      def table? = report.size <= MAX_IN_A_TABLE

      # An index into the PALETTE.
      def shade(from, to)
        figure = report.matrix[from][to]
        case (kind = grid.kind(from, to))
        when :slow then step(figure, 0, @limit, SLOW)
        when :fine then SLOW.size + step(figure, @limit, @best, FINE)
        else PALETTE.index(OTHERS.fetch(kind))
        end
      end

      def step(figure, low, high, colours)
        high > low ? ((figure - low) / (high - low) * colours.size).floor.clamp(0, colours.size - 1) : 0
      end

      def legend
        limit, best = [@limit, @best].map { Grid.figure(_1) } if @best
        { **(@best ? { "slow: 0 to #{limit}" => SLOW } : {}),
          **(@best && @best >= @limit ? { "#{limit} to #{best}" => FINE } : {}),
          "failed" => [OTHERS[:failed]], "not measured" => [OTHERS[:unmeasured]] }
      end

      def flagged
        @flagged ||= [*report.ranks.reject { _1[:status] == :finished }, *report.failing_nodes, *report.slow_nodes]
                     .map { _1[:rank] }.uniq
      end

      # With each < escaped, no host's name can end the script.
      def canvas_data
        JSON.generate(
          { hosts: report.ranks.map { _1[:host] }, flagged:, palette: PALETTE, failed: PALETTE.index(OTHERS[:failed]),
            rings: summary.lone_links.first(100).map { _1.values_at(:from, :to) },
            shades: ranks.map { |from| ranks.map { |to| shade(from, to).to_s(36) }.join },
            matrix: report.matrix.map { |row| row.map { _1&.round(3) } } }
        ).gsub("<") { "\\u003c" }
      end
    end
    private_constant :HeatMap
  end
end
