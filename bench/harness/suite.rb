# frozen_string_literal: true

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

    def initialize(name, implementations:, machine: OpenCLMachine, workers: :opencl)
      @name = name
      @machine = machine
      @kind = workers
      @implementations = implementations
      @rows = []
    end

    def row(name, title, implementations: @implementations, **settings)
      rows << Row.new(name:, title:, implementations:, **settings)
    end

    # A last line, for when all the rows have been run.
    def geometric_mean(**settings) = @mean = Row.new(name: :"#{name}_mean", title: "Geometric mean", **settings)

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
      results + mean_of(results, machine)
    end

    private

    def mean_of(results, machine)
      @mean && results.size == rows.size ? [MeanResult.new(machine.adapt(@mean), results)] : []
    end

    def with_workers(names, machine)
      workers = {}
      names.each { |name| workers[name] = Bench.implementations.fetch(name).start(@kind, machine) }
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
