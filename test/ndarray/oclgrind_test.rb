# frozen_string_literal: true

require "test_helper"

# Runs every shipped kernel on Oclgrind, which reports races and accesses out of bounds. The pool is off, so that each
# buffer ends where its array does.
class NDArrayOclgrindTest < ClverbsTest
  parallelize_me!

  WORKOUT = File.expand_path("../support/array_workout.rb", __dir__)

  %w[elementwise reductions generators scans sorts products randoms].product(%w[gpu cpu]) do |part, tuning|
    define_method("test_#{part}_tuned_for_a_#{tuning}_are_clean") { assert_empty reports(part, tuning) }
  end

  def test_an_overrun_is_reported
    assert_match(/Invalid write of size 4/, reports("planted_overrun", "gpu"))
  end

  def test_a_race_is_reported
    assert_match(/data race/, reports("planted_race", "gpu"))
  end

  private

  # The `oclgrind` command only preloads its library, which a loader opened at run time never consults. So this goes
  # through its ICD, with the variables that stand for --data-races and --check-api.
  def reports(part, tuning)
    need_program "oclgrind"
    env = {
      "OCL_ICD_VENDORS" => File.expand_path("../support/oclgrind", __dir__), "CLVERBS_DEVICE" => "Oclgrind",
      "OCLGRIND_DATA_RACES" => "1", "OCLGRIND_CHECK_API" => "1", "OCLGRIND_COMPUTE_UNITS" => "2",
      "OCLGRIND_MAX_ERRORS" => "3", "CLVERBS_POOL" => "never", "CLVERBS_BLAS" => "never", "CLVERBS_TUNING" => tuning
    }
    outcome = run_ruby(WORKOUT, part, env:)

    assert_success outcome
    assert_equal "#{part} ran on Oclgrind\n", outcome.stdout
    outcome.stderr
  end
end
