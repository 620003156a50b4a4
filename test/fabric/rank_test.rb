# frozen_string_literal: true

require "test_helper"
require "json"
require "tempfile"
require "tmpdir"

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

  def test_flux_wins_over_the_job_that_started_its_brokers
    task = { FLUX_TASK_RANK: "2", FLUX_JOB_SIZE: "4", FLUX_JOB_ID: "f2Ab" }

    [{}, STEP, { PALS_RANKID: "0", PMI_SIZE: "9" }, { PMI_RANK: "2", PMI_SIZE: "4" }].each do |outer|
      assert_equal({ rank: 2, size: 4, job: "f2Ab" }, place(**outer, **task))
    end
  end

  def test_pals_has_the_size_in_its_application_file
    # pals_header_t of Slurm's cray_shasta plugin: ints, each padded to the size_t after it.
    header = [5, 4096, 40, 152, 0, 12, 152, 1, 12, 164, 48, 68, 740, 6].pack("ix4Q3ix4Q2ix4Q2ix4Q2i")

    assert_equal({ rank: 47, size: 48, job: "a-1" }, under_pals(header, **BATCH))
    [header[0, 83], "", "\0" * 200].each { assert_nil under_pals(_1) }
  end

  def test_pals_without_its_file_needs_the_size_from_pmi
    task = { PALS_RANKID: "3", PALS_APID: "a-1", PALS_APINFO: "/no/such/apinfo" }

    assert_nil place(**task)
    [{}, { PMI_RANK: "3" }].each { assert_equal({ rank: 3, size: 8, job: "a-1" }, place(**task, **_1, PMI_SIZE: "8")) }
  end

  def test_a_recording_has_the_rank
    Dir.mktmpdir do |folder|
      env = { "FLUX_TASK_RANK" => "2", "FLUX_JOB_SIZE" => "4", "FLUX_JOB_ID" => "f2Ab" }
      assert_success run_ruby("-rclverbs", "-e", "Clverbs.record(ARGV[0]) {}", "#{folder}/run", env:)

      assert_equal [2, 4, "f2Ab"],
                   JSON.parse(File.read("#{folder}/run/rank-2.json"))["origin"].values_at("rank", "ranks", "job")
    end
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

  def under_pals(apinfo, **env)
    Tempfile.create("apinfo") do |file|
      File.binwrite(file.path, apinfo)
      place(**env, PALS_RANKID: "47", PALS_APID: "a-1", PALS_APINFO: file.path)
    end
  end

  def place(**env) = Clverbs::Rank.from(env.transform_keys(&:name))&.to_h
end
