# frozen_string_literal: true

module Clverbs
  # This process's place among those that Open MPI, MPICH or Slurm started.
  class Rank
    # Slurm numbers its batch, extern and interactive steps from the top of 32 bits. They run no tasks of srun's.
    TASK_STEPS = (0...0xFFFF_FFF0)
    private_constant :TASK_STEPS

    class << self
      # This process's Rank, from its launcher's variables, or nil outside a launcher.
      def from(env = ENV)
        # Slurm comes last, because mpiexec starts its helpers with srun inside an allocation, and all the ranks of a
        # node then inherit their helper's variables.
        open_mpi(env) || mpich(env) || slurm(env)
      end

      private

      def open_mpi(env)
        read(env, "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE",
             env["PMIX_NAMESPACE"] || env["OMPI_MCA_ess_base_jobid"])
      end

      # `srun --mpi=pmi2` sets these too, and it alone names the job.
      def mpich(env) = read(env, "PMI_RANK", "PMI_SIZE", env["PMI_JOBID"])

      # A batch script has SLURM_PROCID and SLURM_NTASKS, though it is one process. Only srun's tasks have a step.
      def slurm(env)
        step = number(env["SLURM_STEP_ID"])
        return unless TASK_STEPS.cover?(step)

        read(env, "SLURM_PROCID", "SLURM_STEP_NUM_TASKS", env["SLURM_JOB_ID"]&.then { |job| "#{job}.#{step}" })
      end

      def read(env, rank_name, size_name, job)
        rank, size = [rank_name, size_name].map { |name| number(env[name]) }
        new(rank, size, (job unless job == "")) if rank && size && rank < size
      end

      def number(text) = (text.to_i if text&.b&.match?(/\A\d+\z/))
    end

    # From 0 to size - 1.
    attr_reader :rank

    # How many ranks the job has.
    attr_reader :size

    # The launcher's name for this run, or nil: MPICH has none. Names are reused in time, so it is no unique key.
    attr_reader :job

    # For processes that were started some other way.
    def initialize(rank, size, job = nil)
      @rank = rank
      @size = size
      @job = job
      freeze
    end

    # Its rank, size and job.
    def to_h = { rank:, size:, job: }

    def to_s = "rank #{rank} of #{size}"
    def inspect = "#<#{self.class} #{rank} of #{size}#{" in #{job}" if job}>"
  end
end
