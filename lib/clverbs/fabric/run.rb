# frozen_string_literal: true

require_relative "metric"
require_relative "rail_layout"

module Clverbs
  module Fabric
    # One run's own folder: who takes part, what each has measured so far, and who has been given up.
    class Run
      ID = /\A\d{8}-\d{6}-\h{8}\z/

      class << self
        def create(shared, roster)
          folder = shared[roster[:id]]
          %w[logs lost].each { |name| folder[name].make }
          folder.write("run.json", roster)
          shared.write("latest.json", roster.slice(:id))
          new(folder, roster)
        end

        # The run in a folder, or else the latest beneath it.
        def find(folder)
          latest = folder.read("latest.json")&.fetch(:id, nil).to_s
          folder = folder[latest] if ID.match?(latest)
          roster = folder.read("run.json")
          roster?(roster) ? new(folder, roster) : raise(Error, "#{folder.path} holds no run of clverbs fabric")
        end

        def roster?(data)
          (data in { id: ID, settings: Hash, cards: [_, _, *] => cards }) &&
            cards.compact.all? { |contact| (contact in { host: String, token: String }) && ports?(contact[:ports]) }
        end

        private

        def ports?(ports)
          ports.nil? ||
            (ports.is_a?(Array) && ports.all? { |port| (port in { device: String }) && (port[:rate] in Numeric | nil) })
        end
      end

      attr_reader :folder

      def initialize(folder, roster)
        @folder = folder
        @roster = roster
      end

      def id = @roster[:id]
      def job = @roster[:job]
      def settings = @roster[:settings]
      def min = @roster[:min]
      def max = @roster[:max]
      def metric = @metric ||= Metric.of(settings[:test])
      def size = @roster[:cards].size

      # What a rank said of itself, or nil if it never came.
      def contact(rank) = @roster[:cards][rank]
      def present = size.times.select { |rank| contact(rank) }
      def rails = @rails ||= RailLayout.new(@roster[:cards].map { _1&.fetch(:ports, nil) || [] })
      def heartbeats = folder["beacons"]

      def log(rank, **entry) = folder["logs"].append("#{rank}.jsonl", entry)
      def entries(rank) = folder["logs"].entries("#{rank}.jsonl")

      # Whoever waits a rank out tells the others, so that they need not.
      def give_up(rank, by:) = folder["lost"].write("#{rank}.json", { by: })
      def lost?(rank) = !folder["lost"].read("#{rank}.json").nil?

      def save(report)
        folder.write("report.json", report.to_h)
        folder.write_text("report.html", report.to_html)
      end
    end
    private_constant :Run
  end
end
