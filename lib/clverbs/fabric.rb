# frozen_string_literal: true

require "clverbs"

module Clverbs
  # Measures the bandwidth between all pairs of a job's ranks, which meet through a shared folder. No rank is special:
  # whatever one does for all, the lowest that is alive does.
  module Fabric
    # The ranks could not meet, or a folder holds no run.
    class Error < StandardError; end

    # The others began without this rank.
    class LateError < Error; end

    # Only the rank that reports needs these, and a thousand others would load them from the same file server.
    { Grid: "grid", HeatMap: "heat_map", Report: "report", Summary: "summary", Threshold: "threshold" }
      .each { |name, file| autoload name, "#{__dir__}/fabric/#{file}" }

    # Seconds: for all ranks to start, and for a silent one to be given up.
    WAIT = 60
    TIMEOUT = 20

    class << self
      # Every rank calls this. One of them is given the Report, and the others nil. The block is told of each round
      # that this rank begins, with the Run.
      def run(folder, rank:, gauge: Gauge.new, min: nil, wait: WAIT, timeout: TIMEOUT, &progress)
        min &&= Threshold.new(min).to_s
        card = gauge.card
        run = Lobby.new(Folder.new(folder), rank, wait:, timeout:).meet(card, settings: gauge.to_h, min:)
        Member.new(run, rank.rank, gauge, timeout:).take_part(progress) { Report.new(run).tap(&:save) }
      end

      # The Report of a run's own folder, or of the latest run in a shared one, however far it got.
      def report(folder, min: nil) = Report.new(Run.find(Folder.new(folder)), min:)
    end
  end
end

%w[folder gauge lobby member run].each { |part| require_relative "fabric/#{part}" }
