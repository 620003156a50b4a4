# frozen_string_literal: true

module Bench
  # The arrays suite's inputs of one size, and what plain Ruby says of the results. Every worker has the same vectors:
  # sixty-fourths that repeat and that cancel over a period, so that sums are exact in any order.
  class ArrayChecks
    PERIOD = 127
    X, Y, Z = [1, 2, 37].map { |step| Array.new(PERIOD) { |i| ((i * step % PERIOD) - 63) / 64.0 }.freeze }
    # Position number i is i * SCRAMBLE modulo the size of a table, so each occurs equally often.
    REPEATS = 64
    SCRAMBLE = 2_654_435_761

    def initialize(size)
      @size = size
    end

    def table = @size / REPEATS
    def vectors = [X, Y, Z].map { |period| repeat(period) }
    def keys = Random.new(1).bytes(4 * @size)

    def fused?(result) = result.to_binary == repeat(X.zip(Y, Z).map { |x, y, z| (2.5 * x) + (y * z) - 1 })
    def add?(result) = result.to_binary == repeat(X.zip(Y).map(&:sum))
    def sum?(result) = result == total(X)
    def dot?(result) = (result - (exact = total(X.zip(Y).map { |x, y| x * y }))).abs < 1e-3 * exact.abs
    def cumsum?(result) = result.to_binary == repeat(Array.new(PERIOD) { |i| X[..i].sum })

    def random?(result)
      values = probes(result.to_binary, "f")
      values.all?(0..1) && ((values.sum / values.size) - 0.5).abs < 0.02 && values.uniq.size > values.size / 2
    end

    # Ruby would take longer over every key than the whole suite does.
    def sort?(result)
      bytes = result.to_binary
      runs = [probes(bytes, "l"), bytes.unpack("l#{[@size, 100_000].min}")]
      bytes.sum(64) == keys.sum(64) && runs.all? { |run| run == run.sort }
    end

    # Here the size is a side of the matrices.
    def matmul?(result)
      bytes = result.to_binary
      (0...@size).all? do |row|
        next true unless (row % 31).zero? || row == @size - 1

        column = row * 5 % @size
        exact = (0...@size).sum { |k| X[((row * @size) + k) % PERIOD] * Y[((k * @size) + column) % PERIOD] }
        bytes.unpack1("f", offset: 4 * ((row * @size) + column)) == exact
      end
    end

    # Every other bin has one of the period's values.
    def histogram?(result)
      counts = Array.new(PERIOD) { |i| [(@size - i + PERIOD - 1) / PERIOD, 0] }
      result.to_a == [0, 0, *counts.flatten]
    end

    def gather?(result) = probes(result.to_binary, "f") == probed.map { |i| X[i * SCRAMBLE % table % PERIOD] }
    def scatter_add?(result) = result.to_a == Array.new(table) { |i| X[i % PERIOD] * REPEATS }
    def median?(result) = result * 2 == table - 1

    def select_by_mask?(result)
      whole, rest = [X, X.first(@size % PERIOD)].map { |values| values.select(&:positive?).pack("f*") }
      result.to_binary == (whole * (@size / PERIOD)) + rest
    end

    private

    def repeat(period) = (period.pack("f*") * ((@size / PERIOD) + 1)).byteslice(0, 4 * @size)
    def total(period) = (period.sum * (@size / PERIOD)) + period.first(@size % PERIOD).sum

    def probed = (0...@size).step((@size / 20_000) | 1)
    def probes(bytes, directive) = probed.map { |i| bytes.unpack1(directive, offset: 4 * i) }
  end
end
