# frozen_string_literal: true

require "forwardable"
require "set"
require_relative "../text"
require_relative "heat_map"
require_relative "links"
require_relative "summary"

module Clverbs
  module Fabric
    # What a run found. Its findings are those of all its rails, and each names its `rail` if there are several. Its
    # figures are those of the first rail.
    class Report
      extend Forwardable

      def_delegators :@run, :id, :job, :size, :settings
      def_delegators "rails.first", :matrix, :typical, :good, :figures, :limit

      # For each rank: its host, and a status of :finished, :absent (never came), :lost (fell silent) or :unfinished.
      attr_reader :ranks

      # A Rail for each port that a node has.
      attr_reader :rails

      def initialize(run, min: nil, max: nil) # :nodoc:
        @run = run
        @threshold = run.metric.threshold(min: min || run.min, max: max || run.max)
        @finished = Set.new
        links = read_logs
        @ranks = Array.new(size) do |rank|
          { rank:, host: run.contact(rank)&.then { Text.one_line(_1[:host]) }, status: status(rank) }
        end
        @rails = links.map.with_index { |own, number| Rail.new(run, number, own, ranks:, threshold: @threshold) }
      end

      # The path of the run's own folder, which has report.json and report.html.
      def folder = @run.folder.path

      # That of the figures: "Gb/s", or "us" for a latency test.
      def unit = @run.metric.unit

      # The Threshold that was asked for in a bandwidth test, if any.
      def min = (@threshold unless @run.metric.latency?)

      # The Threshold that was asked for in a latency test, if any.
      def max = (@threshold if @run.metric.latency?)

      # See Rail#slow_links.
      def slow_links = gather(&:slow_links)

      # See Rail#failed_links.
      def failed_links = gather(&:failed_links)

      # See Rail#slow_nodes.
      def slow_nodes = gather(&:slow_nodes)

      # See Rail#slow_groups.
      def slow_groups = gather(&:slow_groups)

      # See Rail#failing_nodes.
      def failing_nodes = gather(&:failing_nodes)

      # How many links have neither a figure nor a failure.
      def unmeasured = rails.sum(&:unmeasured)

      # Whether all ranks finished, and every link was tried.
      def complete? = unmeasured.zero? && ranks.all? { |rank| rank[:status] == :finished }

      # Whether the run is complete, and every rail passed.
      def passed? = complete? && rails.all?(&:passed?)

      # What `clverbs fabric --json` prints.
      def to_h
        { run: id, job:, clverbs: VERSION, passed: passed?, settings:, unit:, min: min&.to_s, max: max&.to_s, limit:,
          good:, typical:, ranks:, slow_groups:, slow_nodes:, failing_nodes:, slow_links:, failed_links:,
          unmeasured_links: unmeasured, matrix:, rails: rails.map(&:to_h) }
      end

      # What `clverbs fabric` prints. A block may colour it: it is given a line, and :bold, :green or :red.
      def to_text(&paint) = Summary.new(self).lines(&paint || ->(line, _style) { line }).join("\n")

      # The heat map, as one page that loads nothing.
      def to_html = HeatMap.new(self).to_s

      def inspect = "#<#{self.class} #{id} #{size} ranks, #{passed? ? "passed" : "failed"}>"

      private

      # Gives the Links of each rail. An entry that names none is of the first.
      def read_logs
        links = Array.new(@run.rails.size) { [_1, Links.new(size, @run.metric)] }.to_h
        @run.present.each do |rank|
          @run.entries(rank).each do |entry|
            entry[:finished] ? @finished << rank : links[entry.fetch(:rail, 0)]&.add(rank, entry)
          end
        end
        links.values
      end

      def status(rank)
        return :absent unless @run.contact(rank)
        return :lost if @run.lost?(rank)

        @finished.include?(rank) ? :finished : :unfinished
      end

      def gather
        return yield rails.first if rails.one?

        rails.flat_map { |rail| yield(rail).map { { rail: rail.number, **_1 } } }
      end
    end
  end
end
