# frozen_string_literal: true

module OpenCL
  # Stands in for host data that a driver cannot write to in place, and passes the bytes on when the command has ended.
  class HostCopy
    # The copies that commands are writing to, by the data that they stand for. A later command on the same data must
    # use the same bytes, to see what the earlier one leaves there.
    PENDING = {}.compare_by_identity
    private_constant :PENDING

    def self.pending_bytes(data) = PENDING[data]&.bytes

    attr_reader :bytes

    def initialize(data, bytes, &store)
      @data = data
      @bytes = bytes
      @stores = [store]
    end

    # The String for the driver to write to. The extension calls `commit` once it has let go of it.
    def lend = (PENDING[@data] = self).bytes

    # Runs once, and whole; a second thread waits for the first. It takes no Mutex, which a signal handler could not.
    def commit
      Thread.handle_interrupt(Object => :never) do
        store = @stores.pop
        store ? commit_with(store) : (Thread.pass until @done || @committer == Thread.current)
      end
    end

    private

    # Whichever thread sees the command end comes here, so a failure can only be reported.
    def commit_with(store)
      @committer = Thread.current
      store.call(@bytes)
    rescue StandardError => e
      warn "clverbs: what was read from the device could not be stored: #{e.message} (#{e.class})"
    ensure
      PENDING.delete(@data) if PENDING[@data].equal?(self)
      @done = true
    end
  end
end
