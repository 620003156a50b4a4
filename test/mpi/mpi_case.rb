# frozen_string_literal: true

require "test_helper"

# The base of the tests that start ranks, under each of the two MPIs.
class MPICase < ClverbsTest
  # Both keep the ranks on this machine, even inside a batch job. Open MPI's ranks would spin against each other where
  # there are more of them than cores.
  LAUNCHERS = {
    "mpich" => %w[mpiexec.hydra -launcher fork -hosts 127.0.0.1],
    "openmpi" => %w[mpiexec.openmpi --oversubscribe --bind-to none --mca mpi_yield_when_idle 1 --host localhost
                    --mca btl self,vader --mca plm isolated] + (Process.euid.zero? ? %w[--allow-run-as-root] : [])
  }.freeze

  # Defines a test for each MPI, whose name the block is given.
  def self.under_each(behaviour, &)
    LAUNCHERS.each_key do |mpi|
      define_method("test_#{behaviour.gsub(/\W+/, "_")}_under_#{mpi}") { instance_exec(mpi, &) }
    end
  end

  private

  # The Outcome of so many Rubies with these arguments.
  def launch(mpi, ranks, *arguments, env: {})
    need_program LAUNCHERS.fetch(mpi).first
    run_ruby(*arguments, env:, launcher: [*LAUNCHERS[mpi], "-n", ranks.to_s])
  end

  # The same for a script that has `world`.
  def run_ranks(mpi, ranks, script, **options)
    launch(mpi, ranks, "-rclverbs", "-e", "$stdout.sync = true; world = Clverbs::MPI.world", "-e", script, **options)
  end
end
