# frozen_string_literal: true

require "test_helper"

# Runs every shipped kernel, and each shape of the compiler's, on Oclgrind, which reports races and accesses out of
# bounds.
class NDArrayOclgrindTest < ClverbsTest
  parallelize_me!

  WORKOUT = File.expand_path("../support/array_workout.rb", __dir__)
  PARTS = %w[elementwise reductions generators scans sorts products tuned_products randoms
             rows columns large_scans transposed_reads vector_products stencils broadcasts
             scatters halves_and_complex_numbers stored_terms fourier_transforms factorizations].freeze

  PARTS.product(%w[gpu cpu]) do |part, tuning|
    define_method("test_#{part}_tuned_for_a_#{tuning}_are_clean") { assert_empty reports(part, tuning) }
  end

  def test_the_plain_command_reports_an_overrun_and_a_race
    assert_match(/Invalid write of size 4/, reports("planted_overrun"))
    assert_match(/data race/, reports("planted_race"))
  end

  private

  def reports(part, tuning = nil)
    need_program "oclgrind"
    env = { "CLVERBS_DEVICE" => nil, "CLVERBS_TUNING" => tuning, "OCLGRIND_CHECK_API" => "1",
            "OCLGRIND_COMPUTE_UNITS" => "2", "OCLGRIND_MAX_ERRORS" => "3" }
    outcome = run_ruby(WORKOUT, part, env:, launcher: ["oclgrind"])

    assert_success outcome
    assert_equal "#{part} ran on Oclgrind\n", outcome.stdout
    outcome.stderr
  end
end
