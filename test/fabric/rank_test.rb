# frozen_string_literal: true

require "test_helper"

class RankTest < ClverbsTest
  BATCH = { SLURM_JOB_ID: "77", SLURM_PROCID: "0", SLURM_NTASKS: "8" }.freeze
  STEP = { **BATCH, SLURM_STEP_ID: "3", SLURM_PROCID: "1", SLURM_STEP_NUM_TASKS: "2" }.freeze

  def test_srun_gives_the_size_of_the_step_and_not_of_the_allocation
    assert_equal({ rank: 1, size: 2, job: "77.3" }, place(**STEP))
  end

  def test_mpiexec_wins_over_the_step_that_started_its_helpers
    assert_equal({ rank: 5, size: 8, job: nil }, place(**STEP, PMI_RANK: "5", PMI_SIZE: "8"))
    assert_equal({ rank: 6, size: 8, job: "prterun-a-1@1" },
                 place(**STEP, OMPI_COMM_WORLD_RANK: "6", OMPI_COMM_WORLD_SIZE: "8", PMIX_NAMESPACE: "prterun-a-1@1"))
  end

  def test_a_plain_process_has_no_rank_even_in_an_allocation
    assert_nil place
    assert_nil place(**BATCH)
    assert_nil place(**STEP, SLURM_STEP_ID: "4294967290")
  end

  def test_nonsense_is_no_rank
    [%w[4 4], %w[-1 4], %w[one 4], ["", ""], ["\xFF", "4"], ["0", nil]].each do |rank, size|
      assert_nil place(PMI_RANK: rank, PMI_SIZE: size)
    end
  end

  def test_under_mpich_itself
    need_program "mpiexec.hydra"
    outcome = run_ruby("-rclverbs/rank", "-e", "puts Clverbs::Rank.from", launcher: %w[mpiexec.hydra -n 2])

    assert_equal ["rank 0 of 2", "rank 1 of 2"], outcome.stdout.lines(chomp: true).sort
  end

  private

  def place(**env) = Clverbs::Rank.from(env.transform_keys(&:name))&.to_h
end
