# frozen_string_literal: true

module Clverbs
  module MPI
    # Chooses libmpi to suit the launcher. Under another's launcher, each process would be a world of its own.
    class Library # :nodoc: all
      # The files of each ABI. MPICH's is also that of Intel MPI, MVAPICH and Cray's MPI.
      FILES = { "mpich" => %w[libmpi.so.12 libmpich.so.12 libmpi_cray.so.12], "openmpi" => %w[libmpi.so.40] }.freeze
      # The variables by which a launcher tells a process its rank, and the ABIs to try under it. Those that do not
      # settle the matter come last, as in Rank.
      LAUNCHERS = {
        "OMPI_COMM_WORLD_RANK" => %w[openmpi], "PMI_RANK" => %w[mpich openmpi], "PMI_ID" => %w[mpich],
        "FLUX_TASK_RANK" => %w[mpich openmpi], "PALS_RANKID" => %w[mpich openmpi], "ALPS_APP_PE" => %w[mpich],
        "PMIX_RANK" => %w[openmpi mpich], "SLURM_PROCID" => %w[mpich openmpi]
      }.freeze
      INSTALL = "Load your site's MPI module, run `apt install mpich` or `apt install openmpi-bin`, " \
                "or name the library in CLVERBS_MPI."

      # `env` has the launcher's variables.
      def initialize(env = ENV)
        @choice = Environment.text("CLVERBS_MPI")
        @expected = Rank.from(env)
        # A batch script has Slurm's variable too, though it is no rank.
        @variable = LAUNCHERS.keys.find { |name| env.key?(name) && (@expected || name != "SLURM_PROCID") }
      end

      # Whether this process may be one of several.
      def needed? = !@choice.nil? || (!@variable.nil? && @expected&.size != 1)

      # Why these are the files that are tried.
      def reason = @choice ? "CLVERBS_MPI is #{@choice}" : "the launcher sets #{@variable}"

      # The file and the version of the first that loads.
      def describe
        Native.describe_mpi(files).then { |file, version| [file, version[/[^\n,]*/].split.join(" ")] }
      rescue UnavailableError => e
        raise UnavailableError, "no MPI library that suits could be loaded: #{e.message}. #{INSTALL}"
      end

      # The world's channel, or nil for a world of one.
      def start
        return unless needed?

        file, = describe
        killable { Native.start_mpi(file) }.tap { |world| check(world, file) }
      end

      private

      # Ruby acts on a signal only once MPI has started, which is never if another rank has ended before that.
      def killable
        handlers = %w[INT TERM].to_h { |signal| [signal, trap(signal, "SYSTEM_DEFAULT")] }
        handlers.each { |signal, handler| trap(signal, handler) unless handler == "DEFAULT" }
        yield
      ensure
        handlers&.each { |signal, handler| trap(signal, handler) if handler == "DEFAULT" }
      end

      def files
        return FILES.fetch(@choice.downcase.delete("^a-z")) { [@choice] } if @choice

        FILES.values_at(*LAUNCHERS.fetch(@variable)).flatten
      end

      # Some launchers tell the rank alone. All but rank 0 then raise, which ends the job.
      def check(world, file)
        told = @expected || (@variable && "rank #{ENV.fetch(@variable)}")
        return if told.nil? || ["rank #{world.rank} of #{world.size}", "rank #{world.rank}"].include?(told.to_s)

        raise UnavailableError,
              "the launcher started #{told}, but #{file} made it rank #{world.rank} of #{world.size}. That library " \
              "was chosen because #{reason}. Use its own mpiexec or srun's --mpi, or name another in CLVERBS_MPI."
      end
    end
  end
end
