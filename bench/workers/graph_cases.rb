# frozen_string_literal: true

module Bench
  # The graphs suite, for clverbs. A worker gives `resident_bytes`, as FootprintCases does.
  module GraphCases
    SIDE = 256
    MODULUS = 1_000_003
    STARTS = [1, 7, 31].map { |step| Array.new(32) { |i| i * step }.freeze }.freeze

    # The smaller graph is planned ten times, so that both are timed for about as long.
    def planning_growth(terms)
      usual, large = kept(:graphs, terms) { [terms, 10 * terms].map { |count| pending_tree(count) } }
      seconds { large.explain } / (seconds { 10.times { usual.explain } } / 10)
    end

    # How far resident memory peaks above its level after a warm-up, or the pool's bytes if those rise further. Nothing
    # is evaluated or read until the end. An old object holds the arrays, as a model would, so they may be promoted.
    def loop_memory_growth(rounds)
      batch = rounds / 10
      @carried = STARTS.map { |values| OpenCL.array(values, type: :long) }
      levels = Array.new(11) do
        batch.times { @carried = array_round(*@carried) }
        [resident_bytes, pool_bytes]
      end
      check_loop(@carried, 11 * batch)
      levels.transpose.map { |bytes| bytes.max - bytes.first }.max
    end

    private

    # A balanced tree, since a deep graph would be cut and computed as it was made.
    def pending_tree(terms)
      inputs = Array.new(4) { |seed| OpenCL::NDArray.random([SIDE, SIDE], seed:).wait }
      before = OpenCL::NDArray.statistics
      level = Array.new(terms) { |number| softmax(inputs[number % 4] * (number + 2), number % 2) }
      level = level.each_slice(2).map { |pair| pair.reduce(:+) } until level.one?
      abort "#{self.class}: a graph was computed before it was planned" unless OpenCL::NDArray.statistics == before
      level.first
    end

    def softmax(array, axis)
      powers = (array - array.max(axis:, keepdims: true)).exp
      powers / powers.sum(axis:, keepdims: true)
    end

    def pool_bytes = OpenCL::NDArray.pool.then { |pool| pool.lent_bytes + pool.idle_bytes }

    # Nothing in the loop reads the third array but itself.
    def array_round(older, newer, total)
      [newer, ((3 * older) + newer.sum(axis: 0, keepdims: true)) % MODULUS, total + newer]
    end

    def plain_round(older, newer, total)
      sum = newer.sum
      [newer, older.map { |value| ((3 * value) + sum) % MODULUS }, total.zip(newer).map(&:sum)]
    end

    def check_loop(arrays, rounds)
      expected = rounds.times.reduce(STARTS) { |values, _| plain_round(*values) }
      abort "#{self.class}: wrong arrays after the loop" unless arrays.map(&:to_a) == expected
    end
  end
end
