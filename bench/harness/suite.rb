# frozen_string_literal: true

require_relative "cold_caches"
require_relative "implementation"
require_relative "opencl_machine"
require_relative "rdma_machine"
require_relative "row"
require_relative "target"

# The register of suites.
module Bench
  # Rows that share a set of workers. Each suite starts its own, so that none inherits another's heap.
  class Suite
    attr_reader :name, :machine, :rows

    def initialize(name, implementations:, machine: OpenCLMachine, workers: :opencl, cold_caches: false)
      @name = name
      @machine = machine
      @kind = workers
      @implementations = implementations
      @cold_caches = cold_caches
      @rows = []
      @means = {}
    end

    def row(name, title, implementations: @implementations, **settings)
      rows << Row.new(name:, title:, implementations:, **settings)
    end

    # A last line, for when all the rows have been run. `of` picks the figures from each row's Result.
    def geometric_mean(name, title, of: :itself, **settings) = @means[Row.new(name:, title:, **settings)] = of

    def target(...) = Target.new(...)

    def names = [name, *rows.map(&:name)]

    # The rows that `names` names, themselves or by their suite; every row if it is empty.
    def rows_named(names) = rows.select { |row| names.empty? || names.intersect?([name, row.name]) }

    def prepare = rows.flat_map(&:implementations).uniq.each { |name| Bench.implementations.fetch(name).prepare(@kind) }

    # Returns a Result for each row that `only` names.
    def run(machine, only:, quick:)
      chosen = rows_named(only).map { |row| machine.adapt(row) }
      chosen = chosen.map(&:shortened) if quick
      results = with_workers(chosen.flat_map(&:implementations).uniq, machine) do |workers|
        chosen.map do |row|
          warn "#{name}: #{row.name}"
          row.measure(workers.slice(*row.implementations))
        end
      end
      results + means_of(results, machine)
    end

    private

    def means_of(results, machine)
      return [] if results.size < rows.size

      @means.map { |row, figures| MeanResult.new(machine.adapt(row), results.map(&figures)) }
    end

    def with_workers(names, machine)
      workers = {}
      caches = ColdCaches.new if @cold_caches
      names.each do |name|
        workers[name] = Bench.implementations.fetch(name).start(@kind, machine, caches&.new_environment || {})
      end
      yield workers
    ensure
      workers.each_value(&:close)
      caches&.remove
    end
  end

  def self.suites = @suites ||= []

  def self.suite(name, **settings, &)
    suites << Suite.new(name, **settings)
    suites.last.instance_eval(&)
  end
end
