# frozen_string_literal: true

require "clverbs"

module Clverbs
  # Arrays, numbers and Strings between the ranks of a job, over the site's own MPI.
  module MPI
    # An MPI call failed, or a communicator cannot be used.
    class Error < StandardError; end

    # There is no MPI library that suits the launcher.
    class UnavailableError < Error; end

    # The ranks are not in the same collective, or differ in its shape, type, operation or root.
    class MismatchError < Error; end

    LOCK = Mutex.new
    private_constant :LOCK

    # The Communicator of all the job's ranks. The first call starts MPI, and so waits for the others to call it too.
    # Outside a launcher it has one rank, and needs no MPI.
    def self.world = @world || LOCK.synchronize { @world ||= Communicator.__send__(:new, Library.new.start) }
  end
end

require_relative "mpi/library"
require_relative "mpi/communicator"
