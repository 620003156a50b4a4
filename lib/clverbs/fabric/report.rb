# frozen_string_literal: true

require "forwardable"
require_relative "../text"
require_relative "blame"
require_relative "heat_map"
require_relative "links"
require_relative "summary"

module Clverbs
  module Fabric
    # What a run found. Figures are in Gb/s.
    class Report
      extend Forwardable

      # Without a threshold, links under this are named, but fail nothing.
      NOTABLE = Threshold.new("80%")
      private_constant :NOTABLE

      def_delegators :@run, :id, :job, :size, :settings
      def_delegators :@links, :matrix, :typical, :figures, :unmeasured

      # The Threshold that was asked for, if any.
      attr_reader :min

      # For each rank: its host, and a status of :finished, :absent (never came), :lost (fell silent) or :unfinished.
      attr_reader :ranks

      def initialize(run, min: nil) # :nodoc:
        @run = run
        @links = Links.new(run)
        @min = (min || run.min)&.then { Threshold.new(_1) }
        @ranks = Array.new(size) do |rank|
          { rank:, host: run.card(rank)&.then { Text.one_line(_1[:host]) }, status: status(rank) }
        end
      end

      def folder = @run.folder.path

      # A link under this is slow.
      def limit = (min || NOTABLE).limit(typical)

      def slow_links
        @slow_links ||= @links.below(limit || 0).map { |from, to| { from:, to:, gbit_per_second: matrix[from][to] } }
      end

      def failed_links
        @failed_links ||= @links.errors.sort.map do |(from, to), said|
          { from:, to:, errors: said.map { |rank, message| { rank:, message: Text.printable(message) } } }
        end
      end

      def slow_nodes = @slow_nodes ||= blame(slow_links)
      def failing_nodes = @failing_nodes ||= blame(failed_links)
      def complete? = unmeasured.zero? && ranks.all? { |rank| rank[:status] == :finished }
      def passed? = complete? && failed_links.empty? && (min.nil? || slow_links.empty?)

      def to_h
        { run: id, job:, clverbs: VERSION, passed: passed?, settings:, unit: "Gb/s", min: min&.to_s, limit:, typical:,
          ranks:, slow_nodes:, failing_nodes:, slow_links:, failed_links:, unmeasured_links: unmeasured, matrix: }
      end

      # What `clverbs fabric` prints. A block may colour it: it is given a line, and :bold, :green or :red.
      def to_text(&paint) = Summary.new(self).lines(&paint || ->(line, _style) { line }).join("\n")

      # The heat map, as one page that loads nothing.
      def to_html = HeatMap.new(self).to_s

      def inspect = "#<#{self.class} #{id} #{size} ranks, #{passed? ? "passed" : "failed"}>"

      private

      def status(rank)
        return :absent unless @run.card(rank)
        return :lost if @run.lost?(rank)

        @links.finished.include?(rank) ? :finished : :unfinished
      end

      def blame(links)
        Blame.new(links.map { _1.values_at(:from, :to) }, matrix).nodes.map do |rank, directions|
          { **ranks[rank].slice(:rank, :host), directions: }
        end
      end
    end
  end
end
