# frozen_string_literal: true

require "support/random_program"
require_relative "core_case"

# Views, overlapping assignments, masks, reductions, products and users' kernels in any order, against plain Ruby.
# RANDOM_PROGRAMS=200 runs more of them. RANDOM_PROGRAMS_ECHO=1 prints each line before it runs, to locate a crash.
class NDArrayRandomProgramsTest < NDArrayCoreCase
  STEPS = 30

  Tunings::NAMES.product([*0...Integer(ENV.fetch("RANDOM_PROGRAMS", "2"))]) do |tuning, number|
    define_method("test_program_#{number}_tuned_for_a_#{tuning}") { assert_program_agrees(number, tuning) }
  end

  private

  def assert_program_agrees(number, tuning)
    seed = [Minitest.seed, number, Tunings::NAMES.index(tuning)].reduce { |high, low| (high << 32) | low }
    program = RandomProgram.new(seed, Tunings.context(tuning), echo: ($stderr if ENV["RANDOM_PROGRAMS_ECHO"]))
    program.run(STEPS) do |expected, actual|
      assert_equal expected.shape, actual.shape
      assert_values expected.elements, actual.elements, about: "the last line's result"
    end
  rescue Minitest::Assertion, StandardError => e
    flunk <<~TEXT
      #{e.is_a?(Minitest::Assertion) ? e.message : e.full_message(highlight: false)}
      To repeat: RANDOM_PROGRAMS=#{number + 1} ruby -Ilib -Itest #{__FILE__} --seed #{Minitest.seed} --name #{name}
      Or run this with CLVERBS_TUNING=#{tuning} ruby -Ilib -Itest:

      #{program&.script}
    TEXT
  end
end
