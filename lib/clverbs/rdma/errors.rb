# frozen_string_literal: true

module RDMA
  # The root of every RDMA error.
  class Error < StandardError
    # The cause and its fix as a Problem, if a fix is known.
    attr_reader :problem

    # A `fix` is a sentence that says what to do about it.
    def initialize(message = nil, fix = nil)
      @problem = fix && Problem.new(message, fix)
      super(@problem&.to_s || message)
    end
  end

  # The gem, the machine's libraries or its kernel have no RDMA support, or there is no such device.
  class UnavailableError < Error; end

  # This user may not open the device.
  class PermissionError < Error; end

  # The resource has been closed.
  class ClosedError < Error; end

  # This process was forked after a device had been opened.
  class ForkError < Error; end

  # A wait ran out of time.
  class TimeoutError < Error; end

  # A work queue, or its completion queue, has no room until completions are polled.
  class QueueFullError < Error; end

  # The device lacks what was asked for, such as a type of queue pair or atomic operations.
  class UnsupportedError < Error; end

  # Memory could not be registered.
  class RegistrationError < Error; end

  # A connection could not be made, or has ended.
  class ConnectionError < Error; end

  # The peer has closed the connection, died or stopped answering.
  class DisconnectedError < ConnectionError; end

  # A work request has failed.
  class CompletionError < Error
    # The Completion that failed.
    attr_reader :completion

    # Its message is the Completion's explanation.
    def initialize(completion)
      @completion = completion
      super(completion.explanation)
    end

    # The completion's status, such as :rem_access_err.
    def status = completion.status
  end
end
