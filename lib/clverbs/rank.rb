# frozen_string_literal: true

module Clverbs
  # This process's place among those that Open MPI, MPICH, Flux, PALS or Slurm started.
  class Rank
    # Slurm numbers its batch, extern and interactive steps from the top of 32 bits. They run no tasks of srun's.
    TASK_STEPS = (0...0xFFFF_FFF0)

    # The start of PALS's application file, a C struct of ints and size_ts that is the same in versions 1 and 5: the
    # version, nine fields that do not matter here, and the number of ranks.
    APINFO_HEADER = "i x76 i"
    APINFO_BYTES = 84

    # In the order in which launchers are looked for.
    LOCAL_RANKS = %w[OMPI_COMM_WORLD_LOCAL_RANK MPI_LOCALRANKID FLUX_TASK_LOCAL_ID PALS_LOCAL_RANKID
                     SLURM_LOCALID].freeze
    private_constant :LOCAL_RANKS, :TASK_STEPS, :APINFO_HEADER, :APINFO_BYTES

    class << self
      # This process's Rank, from its launcher's variables, or nil outside a launcher.
      def from(env = ENV)
        # Slurm comes last, because mpiexec starts its helpers with srun inside an allocation, and all the ranks of a
        # node then inherit their helper's variables. Flux and Slurm set PALS's too, for Cray's MPI, and so does an
        # outer job for all of Flux's tasks.
        open_mpi(env) || mpich(env) || flux(env) || pals(env) || slurm(env)
      end

      # This process's number among its job's ranks on this node, or nil.
      def local(env = ENV) = from(env) && env.values_at(*LOCAL_RANKS).filter_map { number(_1) }.first

      private

      def open_mpi(env)
        read(env, "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE",
             env["PMIX_NAMESPACE"] || env["OMPI_MCA_ess_base_jobid"])
      end

      # `srun --mpi=pmi2` sets these too, and names the job. Flux and PALS may, and have their own names for it.
      def mpich(env)
        read(env, "PMI_RANK", "PMI_SIZE", env["PMI_JOBID"] || env["FLUX_JOB_ID"] || env["PALS_APID"])
      end

      def flux(env) = read(env, "FLUX_TASK_RANK", "FLUX_JOB_SIZE", env["FLUX_JOB_ID"])

      # PALS need not put the job's size in any variable.
      def pals(env)
        rank = number(env["PALS_RANKID"]) or return

        build(rank, apinfo_size(env["PALS_APINFO"]) || number(env["PMI_SIZE"]), env["PALS_APID"])
      end

      def apinfo_size(path)
        return unless path && File.file?(path) && File.size(path) >= APINFO_BYTES

        version, size = File.binread(path, APINFO_BYTES).unpack(APINFO_HEADER)
        size if version.positive?
      rescue SystemCallError
        nil
      end

      # A batch script has SLURM_PROCID and SLURM_NTASKS, though it is one process. Only srun's tasks have a step.
      def slurm(env)
        step = number(env["SLURM_STEP_ID"])
        return unless TASK_STEPS.cover?(step)

        read(env, "SLURM_PROCID", "SLURM_STEP_NUM_TASKS", env["SLURM_JOB_ID"]&.then { |job| "#{job}.#{step}" })
      end

      def read(env, rank_name, size_name, job) = build(number(env[rank_name]), number(env[size_name]), job)

      def build(rank, size, job)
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
