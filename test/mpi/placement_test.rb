# frozen_string_literal: true

require_relative "mpi_case"
require "clverbs/cli"
require "stringio"
require "support/loaders"

# Which device and which library a rank gets.
class MPIPlacementTest < MPICase
  include Loaders

  under_each "the ranks of a node take its devices in turn" do |mpi|
    need_pocl
    script = "world.gather(OpenCL.device.platform.devices.index(OpenCL.device))&.then { p _1 }"
    env = { "POCL_DEVICES" => "pthread pthread", "CLVERBS_DEVICE" => "Portable" }

    assert_equal "[0, 1, 0]\n", run_ranks(mpi, 3, script, env:).stdout
  end

  def test_only_a_rank_has_a_local_rank
    step = { "SLURM_PROCID" => "5", "SLURM_STEP_NUM_TASKS" => "8", "SLURM_STEP_ID" => "0", "SLURM_LOCALID" => "1" }
    inside = step.merge("PMI_RANK" => "7", "PMI_SIZE" => "8", "MPI_LOCALRANKID" => "3")

    assert_equal([1, 3, nil], [step, inside, step.except("SLURM_STEP_ID")].map { Clverbs::Rank.local(_1) })
  end

  def test_the_doctor_names_each_launchers_library_with_the_reason
    LAUNCHERS.each_value { need_program _1.first }

    assert_mentions doctor.last, /^ok +MPI under Open MPI's.*: libmpi.so.40 \(Open MPI v\d.*OMPI_COMM_WORLD_RANK$/,
                    /^ok +MPI under MPICH's.*\(MPICH Version: \d.*PMI_RANK$/
    assert_match(/^ok +MPI: libmpi.so.40 .*because CLVERBS_MPI is Open MPI$/, doctor("CLVERBS_MPI" => "Open MPI").last)
  end

  def test_the_doctor_fails_a_library_that_is_named_and_does_not_load
    status, output = doctor("CLVERBS_MPI" => "libgone.so")

    assert_equal 1, status
    assert_match(/^FAIL +MPI: .*libgone.so.*\n +Fix: /, output)
  end

  private

  def doctor(env = {})
    out = StringIO.new
    [with_env(env) { Clverbs::CLI.run(%w[doctor --only mpi], out:) }, out.string]
  end
end
