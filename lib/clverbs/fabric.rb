# frozen_string_literal: true

require "clverbs"

module Clverbs
  # Measures bandwidth or latency between all pairs of a job's ranks, which meet through a shared folder. No rank is
  # special: whatever one does for all, the lowest that is alive does.
  module Fabric
    # The ranks could not meet, or a folder holds no run.
    class Error < StandardError; end

    # The others began without this rank.
    class LateError < Error; end

    # Only the rank that reports needs these, and a thousand others would load them from the same file server.
    autoload :Rail, "#{__dir__}/fabric/rail"
    autoload :Report, "#{__dir__}/fabric/report"
    autoload :Threshold, "#{__dir__}/fabric/threshold"

    # The seconds that all ranks have to start, by default.
    WAIT = 60

    # The seconds after which a silent rank is given up, by default.
    TIMEOUT = 20

    class << self
      # Measures all pairs. Every rank calls this, with its Rank and a `folder` that all of them see. One is given the
      # Report, and the others nil. A slow link fails the report; `min` for bandwidth, or `max` for latency, says where
      # slow begins (see Threshold). The ranks have `wait` seconds to start, and one that is silent for `timeout` is
      # given up. On one rank, the block is given each round's number from 0, the count of rounds, and the path of the
      # run's own folder.
      def run(folder, rank:, gauge: Gauge.new, min: nil, max: nil, wait: WAIT, timeout: TIMEOUT, &progress)
        raise ArgumentError, "rank must be a Rank, not #{rank.inspect}: use mpiexec or srun" unless rank.is_a?(Rank)

        gauge.metric.threshold(min:, max:)
        terms = { settings: gauge.to_h, min: min&.to_s, max: max&.to_s }
        run = Rendezvous.new(Folder.new(folder), rank, wait:, timeout:).meet(gauge.contact, **terms)
        Participant.new(run, rank.rank, gauge, timeout:).take_part(progress) { Report.new(run).tap { run.save(_1) } }
      end

      # The Report of a run's own folder, or of the latest run in a shared one, however far it got.
      def report(folder, min: nil, max: nil) = Report.new(Run.find(Folder.new(folder)), min:, max:)
    end
  end
end

%w[folder gauge participant rendezvous run].each { |part| require_relative "fabric/#{part}" }
