# frozen_string_literal: true

module OpenCL
  # Stands in for host data that a driver cannot write to in place, and passes the bytes on when the command has ended.
  #
  # Whichever thread sees the command end does that, so a failure is kept for a wait to raise. The command's own event
  # raises it every time. Otherwise it is raised once: by the queue's `finish`, or by any wait of the thread that
  # enqueued the read, since a later command on any queue may be what that thread knows the read's end by.
  class HostCopy
    # Marks the error that a wait raises for a failed store, which keeps the class that the store gave it.
    module StoreFailure; end

    # The copies that commands are writing to, by the data that they stand for. A later command on the same data must
    # use the same bytes, to see what the earlier one leaves there.
    PENDING = {}.compare_by_identity
    # The copies whose failure no wait has raised yet.
    UNREPORTED = [] # rubocop:disable Style/MutableConstant -- a list of work
    private_constant :PENDING, :UNREPORTED

    at_exit { UNREPORTED.each { |copy| warn "clverbs: #{copy.failure.message}, and nothing waited for it" } }

    class << self
      def pending_bytes(data, element) = PENDING[data]&.bytes_as(element)

      # The extension calls this after a wait, with the event or the queue that was waited for, if any.
      def check_stored(waited_for)
        own = waited_for.__send__(:host_copy) if waited_for.is_a?(Event)
        own&.check_stored
        UNREPORTED.find { |copy| copy.concerns?(waited_for) }&.check_stored
      end
    end

    # Why the bytes could not be stored, or nil.
    attr_reader :failure

    # `element` is the ElementType that the bytes of an Array are packed as.
    def initialize(data, bytes, element, &store)
      @data = data
      @bytes = bytes
      @element = element
      @stores = [store]
      @thread = Thread.current
    end

    # The String for the driver to write to. The extension calls `commit` once it has let go of it.
    def lend
      PENDING[@data] = self
      @bytes
    end

    # Notes the command that writes to it.
    def follow(queue, event)
      @queue = queue
      event.__send__(:host_copy=, self)
    end

    # The bytes, for another command. An Array's numbers are not there yet, so they cannot be packed as another type.
    def bytes_as(element)
      return @bytes unless @data.is_a?(Array) && element&.scalar != @element.scalar

      raise TypeError, "this Array is still being read into as #{@element}s: wait before using it as another type"
    end

    # Whether the bytes were stored. Runs once, and whole; a second thread waits for the first. It takes no Mutex,
    # which a signal handler could not.
    def commit
      Thread.handle_interrupt(Object => :never) do
        store = @stores.pop
        store ? commit_with(store) : (Thread.pass until @done || @committer == Thread.current)
      end
      !failure
    end

    def concerns?(waited_for) = @thread == Thread.current || (waited_for.is_a?(CommandQueue) && @queue == waited_for)

    def check_stored
      return unless failure

      UNREPORTED.delete(self)
      raise failure.clone.extend(StoreFailure), failure.message, caller
    end

    private

    def commit_with(store)
      @committer = Thread.current
      store.call(@bytes)
    rescue StandardError, ScriptError, NoMemoryError => e
      @failure = e.exception("what was read from the device could not be stored in this #{@data.class}: #{e.message}")
      UNREPORTED << self
    ensure
      PENDING.delete(@data) if PENDING[@data].equal?(self)
      # The event holds this object, and should not hold the data.
      @data = @bytes = nil
      @done = true
    end
  end
end
