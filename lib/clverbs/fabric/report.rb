# frozen_string_literal: true

require "forwardable"
require_relative "../text"
require_relative "fault_attribution"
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
          { rank:, host: run.contact(rank)&.then { Text.one_line(_1[:host]) }, status: status(rank) }
        end
      end

      # The path of the run's own folder, which has report.json and report.html.
      def folder = @run.folder.path

      # The Gb/s under which a link is slow: `min`, or else 80% of the typical link.
      def limit = (min || NOTABLE).limit(typical)

      # Each link under the limit, the slowest first: its `from`, `to` and `gbit_per_second`.
      def slow_links
        @slow_links ||= @links.below(limit || 0).map { |from, to| { from:, to:, gbit_per_second: matrix[from][to] } }
      end

      # Each link that failed: its `from` and `to`, and the `errors` that its ends gave.
      def failed_links
        @failed_links ||= @links.errors.sort.map do |(from, to), said|
          { from:, to:, errors: said.map { |rank, message| { rank:, message: Text.printable(message) } } }
        end
      end

      # The ranks most of whose links are slow: each one's `rank`, `host` and `directions` (:sending, :receiving).
      def slow_nodes = @slow_nodes ||= blame(slow_links)

      # The ranks most of whose links failed, in the form of `slow_nodes`.
      def failing_nodes = @failing_nodes ||= blame(failed_links)

      # Whether all ranks finished, and every link was tried.
      def complete? = unmeasured.zero? && ranks.all? { |rank| rank[:status] == :finished }

      # Whether the run is complete, with no link failed and none under `min`.
      def passed? = complete? && failed_links.empty? && (min.nil? || slow_links.empty?)

      # What `clverbs fabric --json` prints.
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
        return :absent unless @run.contact(rank)
        return :lost if @run.lost?(rank)

        @links.finished.include?(rank) ? :finished : :unfinished
      end

      def blame(links)
        FaultAttribution.new(links.map { _1.values_at(:from, :to) }, matrix).nodes.map do |rank, directions|
          { **ranks[rank].slice(:rank, :host), directions: }
        end
      end
    end
  end
end
