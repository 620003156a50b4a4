# frozen_string_literal: true

module Clverbs
  class Burn
    # The arithmetic that devices are given, and its answers, which the host works out in Integers.
    #
    # A problem is an operand and a sum for each of the FACTORS. In each step every sum gains the operand times its next
    # factor, and the operand becomes MIRROR less itself. All are integers that a float holds, so nothing is rounded,
    # with or without a fused multiply-add. No value leaves its binade either, so a wrong last bit is never rounded
    # away, and shows in the answer.
    class Problems
      COUNT = 1024
      STEPS = 4096
      # Those that meet one value of the operand add up to 1, and the others to -1. So a sum swings through most of
      # its bits, and drifts just enough to show a step that was left out.
      FACTORS = [853, -621, -683, 950, 739, -997, -908, 667].freeze
      OPERANDS = 1024..2047
      MIRROR = OPERANDS.begin + OPERANDS.end
      # The middle of the binade in which a float's last bit is 1.
      SUMS = ((3 << 22) - (1 << 19))..((3 << 22) + (1 << 19))

      # Each is a row of COUNT values for each sum, and a last one of operands.
      attr_reader :starts, :answers

      def initialize
        random = Random.new(COUNT)
        operands = OPERANDS.to_a.shuffle(random:)
        sums = FACTORS.map { Array.new(COUNT) { random.rand(SUMS) * [1, -1].sample(random:) } }
        @starts = [*sums, operands]
        @answers = [*sums.each_with_index.map { |row, chain| advance(row, operands, chain) }, operands]
      end

      private

      def advance(sums, operands, chain)
        even, odd = FACTORS.rotate(chain).each_slice(2).to_a.transpose.map(&:sum)
        cycles = STEPS / FACTORS.size
        sums.zip(operands).map { |sum, operand| sum + (cycles * ((even * operand) + (odd * (MIRROR - operand)))) }
      end
    end
    private_constant :Problems
  end
end
