# frozen_string_literal: true

require_relative "child_check"

module Clverbs
  module Doctor
    # Which MPI library a script would use, and why. It is loaded, but not started.
    class MPICheck
      # Outside a job, it tells what each kind of launcher would lead to.
      LAUNCHERS = { "OMPI_COMM_WORLD_RANK" => "Open MPI's mpiexec", "PMI_RANK" => "MPICH's mpiexec, or srun" }.freeze
      FIX = "Correct CLVERBS_MPI or unset it, and check the library with `ldd`."

      def initialize(seconds)
        @seconds = seconds
      end

      # Yields each Finding.
      def run
        return yield finding("MPI", ChildCheck.run(:describe_mpi, seconds: @seconds)) if MPI::Library.new.needed?

        LAUNCHERS.each do |variable, name|
          yield finding("MPI under #{name}", ChildCheck.run(:describe_mpi, variable, seconds: @seconds))
        end
      end

      private

      # A node needs no MPI, unless one is named.
      def finding(subject, child)
        return child.failure(:mpi, subject, fix: FIX) unless child.success?

        file, version, reason, absence = child.result.values_at(:file, :version, :reason, :absence)
        return Finding.ok(:mpi, subject, "#{file} (#{version}), because #{reason}") if file
        return Finding.skipped(:mpi, subject, absence) unless Environment.text("CLVERBS_MPI")

        Finding.failure(:mpi, subject, absence, kind: :unloadable, fix: FIX)
      end
    end
  end
end
