# frozen_string_literal: true

require "clverbs"
require "json"
require_relative "../text"
require_relative "opencl_jobs"
require_relative "rdma_jobs"

module Clverbs
  module Doctor # :nodoc:
    # The child's side of a ChildCheck. It notes each stage before it begins, since it may not live to tell of it.
    class Worker
      include OpenCLJobs
      include RDMAJobs

      def self.main(path, job, *arguments) = File.open(path, "w") { |notes| new(notes).perform(job, *arguments) }

      def initialize(notes)
        @notes = notes
        @notes.sync = true
      end

      def perform(job, *arguments)
        note(result: send(job, *arguments), stage: "shutting down")
      rescue OpenCL::Error, RDMA::Error => e
        note(error: Text.utf8(e.message))
      end

      private

      def note(**facts) = @notes.puts(JSON.generate(facts))
      def stage(name) = note(stage: name)

      # Under the launcher that sets that variable, or else the present one.
      def describe_mpi(variable = nil)
        stage "loading its library"
        library = MPI::Library.new(variable ? { variable => "0" } : ENV)
        %i[file version reason].zip([*library.describe, library.reason]).to_h
      rescue MPI::UnavailableError => e
        { absence: e.message.chomp(".") }
      end

      def account_of(health) = { health: health.to_h, findings: health.findings.map(&:to_h) }
    end

    private_constant :OpenCLJobs, :RDMAJobs, :Worker
    Worker.main(*ARGV) if $PROGRAM_NAME == __FILE__
  end
end
