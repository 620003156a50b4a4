# frozen_string_literal: true

require_relative "array_checks"

module Bench
  # The arrays and selections suites, for clverbs. Nothing is released by hand: results are left to the
  # collector, on the clock.
  module ArrayCases
    def fused(size)
      x, y, z = vectors(size)
      time_operation(:fused, size) { ((2.5 * x) + (y * z) - 1).wait }
    end

    def add(size)
      x, y = vectors(size)
      time_operation(:add, size) { (x + y).wait }
    end
    alias small_add add

    def sum(size)
      x, = vectors(size)
      time_operation(:sum, size) { x.sum }
    end

    def dot(size)
      x, y = vectors(size)
      time_operation(:dot, size) { x.dot(y) }
    end

    def random(size)
      seed = 0
      time_operation(:random, size) { OpenCL::NDArray.random(size, seed: seed += 1).wait }
    end

    def cumsum(size)
      x, = vectors(size)
      time_operation(:cumsum, size) { x.cumsum.wait }
    end

    def sort(size)
      keys = kept(:keys, size) { OpenCL.array(ArrayChecks.new(size).keys, type: :int) }
      time_operation(:sort, size) { keys.sort.wait }
    end

    def matmul(side)
      a, b = vectors(side * side).map { |vector| vector.reshape(side, side) }
      time_operation(:matmul, side) { a.matmul(b).wait }
    end

    def histogram(size)
      x, = vectors(size)
      time_operation(:histogram, size) { x.histogram(256, range: -1..1).first.wait }
    end

    def gather(size)
      table, = vectors(table(size))
      positions = positions(size)
      time_operation(:gather, size) { table[positions].wait }
    end

    def scatter_add(size)
      positions = positions(size)
      values = kept(:gathered, size) { vectors(table(size)).first[positions].evaluate }
      time_operation(:scatter_add, size) { OpenCL::NDArray.zeros(table(size)).scatter_add(positions, values).wait }
    end

    def select_by_mask(size)
      x, = vectors(size)
      mask = kept(:mask, size) { x.gt(0).evaluate }
      time_operation(:select_by_mask, size) { x[mask].wait }
    end

    def median(size)
      values = kept(:spread, size) { positions(size).cast_to(:float).evaluate }
      time_operation(:median, size) { values.median }
    end

    private

    def table(size) = size / ArrayChecks::REPEATS

    def positions(size)
      kept(:positions, size) { (OpenCL::NDArray.arange(size) * ArrayChecks::SCRAMBLE % table(size)).evaluate }
    end

    def vectors(size)
      kept(:vectors, size) { ArrayChecks.new(size).vectors.map { |bytes| OpenCL.array(bytes, type: :float) } }
    end

    # The first request also compiles, fills the pool, and checks a result that lies in reused memory.
    def time_operation(name, size, &operation)
      kept(:checked, name, size) do
        2.times { mean_seconds(&operation) }
        ArrayChecks.new(size).public_send(:"#{name}?", operation.call) or abort "#{self.class}: wrong #{name}"
      end
      mean_seconds(&operation)
    end
  end
end
