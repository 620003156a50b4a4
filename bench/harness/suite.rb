# frozen_string_literal: true

require_relative "contestant"
require_relative "row"
require_relative "target"

# The register of suites.
module Bench
  # Rows that share a set of workers. Each suite starts its own, so that none inherits another's heap.
  class Suite
    attr_reader :name, :rows

    def initialize(name, contestants)
      @name = name
      @contestants = contestants
      @rows = []
    end

    def row(name, title, contestants: @contestants, **settings)
      rows << Row.new(name:, title:, contestants:, **settings)
    end

    def target(...) = Target.new(...)

    def names = [name, *rows.map(&:name)]

    # Returns a Result for each row that `only` names, itself or by its suite; for every row if `only` is empty.
    def run(device, only:, quick:)
      chosen = rows_named(only).map { |row| row.on(device) }
      chosen = chosen.map(&:shortened) if quick
      with_workers(chosen.flat_map(&:contestants).uniq, device) do |workers|
        chosen.map do |row|
          warn "#{name}: #{row.name}"
          row.measure(workers.slice(*row.contestants))
        end
      end
    end

    private

    def rows_named(names) = rows.select { |row| names.empty? || names.intersect?([name, row.name]) }

    def with_workers(names, device)
      workers = {}
      names.each { |name| workers[name] = Bench.contestants.fetch(name).start(device) }
      yield workers
    ensure
      workers.each_value(&:close)
    end
  end

  def self.suites = @suites ||= []

  def self.suite(name, contestants:, &definition)
    suites << Suite.new(name, contestants).tap { |suite| suite.instance_eval(&definition) }
  end
end
