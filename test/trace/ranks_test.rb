# frozen_string_literal: true

require_relative "recorder_case"

# Processes that a launcher started.
class RecordedRanksTest < RecorderCase
  parallelize_me!

  def test_ranks_share_a_folder_and_are_merged
    2.times { |rank| record_script!("#{rank + 1}.times { Clverbs.region(:step) {} }", env: launched(rank)) }

    assert_equal({ "step" => 3 }, paths)
    assert_equal([[0, 2, "job"], [1, 2, "job"]], report.to_h[:processes].map { _1.values_at(:rank, :ranks, :job) })
    assert_empty report.recording.gaps
  end

  def test_a_rank_of_another_job_does_not_fill_the_gap_that_a_missing_one_left
    record_script! "", env: launched(0)

    assert_mentions record_script("", env: launched(1, "other")).stderr, "earlier recording"
    assert_predicate report.recording, :partial?
  end

  def test_each_job_takes_its_own_default_folder
    write("script.rb", "")
    [[0, "a"], [1, "b"], [1, "a"], [0, "b"]].each { assert_success clverbs("record", "script.rb", env: launched(*_1)) }
    jobs = %w[clverbs-script clverbs-script-2].map do |name|
      Trace::Recording.new("#{scratch}/#{name}").processes.map { _1.dig(:origin, :job) }
    end

    assert_equal [%w[a a], %w[b b]], jobs
  end

  private

  def launched(rank, job = "job")
    { "OMPI_COMM_WORLD_RANK" => rank.to_s, "OMPI_COMM_WORLD_SIZE" => "2", "PMIX_NAMESPACE" => job }
  end
end
