# frozen_string_literal: true

require "support/random_program"
require_relative "core_case"

# Views, overlapping assignments, masks, reductions and users' kernels in any order, against plain Ruby.
# RANDOM_PROGRAMS=200 runs more of them.
class NDArrayRandomProgramsTest < NDArrayCoreCase
  STEPS = 40

  Tunings::NAMES.product([*0...Integer(ENV.fetch("RANDOM_PROGRAMS", "2"))]) do |tuning, number|
    define_method("test_program_#{number}_tuned_for_a_#{tuning}") do
      program = RandomProgram.new(Minitest.seed + number, Tunings.context(tuning))
      program.run(STEPS) { |expected, actual| assert_equal expected, actual, -> { program.log.join("\n") } }
    end
  end
end
