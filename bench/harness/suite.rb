# frozen_string_literal: true

require_relative "contestant"
require_relative "opencl_venue"
require_relative "rdma_venue"
require_relative "row"
require_relative "target"

# The register of suites.
module Bench
  # Rows that share a set of workers. Each suite starts its own, so that none inherits another's heap.
  class Suite
    attr_reader :name, :venue, :rows

    def initialize(name, contestants:, venue: OpenCLVenue, workers: :opencl)
      @name = name
      @venue = venue
      @kind = workers
      @contestants = contestants
      @rows = []
    end

    def row(name, title, contestants: @contestants, **settings)
      rows << Row.new(name:, title:, contestants:, **settings)
    end

    def target(...) = Target.new(...)

    def names = [name, *rows.map(&:name)]

    # The rows that `names` names, themselves or by their suite; every row if it is empty.
    def rows_named(names) = rows.select { |row| names.empty? || names.intersect?([name, row.name]) }

    def prepare = rows.flat_map(&:contestants).uniq.each { |name| Bench.contestants.fetch(name).prepare(@kind) }

    # Returns a Result for each row that `only` names.
    def run(venue, only:, quick:)
      chosen = rows_named(only).map { |row| venue.adapt(row) }
      chosen = chosen.map(&:shortened) if quick
      with_workers(chosen.flat_map(&:contestants).uniq, venue) do |workers|
        chosen.map do |row|
          warn "#{name}: #{row.name}"
          row.measure(workers.slice(*row.contestants))
        end
      end
    end

    private

    def with_workers(names, venue)
      workers = {}
      names.each { |name| workers[name] = Bench.contestants.fetch(name).start(@kind, venue) }
      yield workers
    ensure
      workers.each_value(&:close)
    end
  end

  def self.suites = @suites ||= []

  def self.suite(name, **settings, &)
    suites << Suite.new(name, **settings)
    suites.last.instance_eval(&)
  end
end
