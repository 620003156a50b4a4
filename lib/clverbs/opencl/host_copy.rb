# frozen_string_literal: true

# What the extension pins in place of a script's own object.
module OpenCL
  # Stands in for host data that a driver cannot write to in place, and passes the bytes on when the command has ended.
  class HostCopy
    attr_reader :bytes

    def initialize(bytes, &store)
      @bytes = bytes
      @store = store
      @lock = Mutex.new
    end

    # Runs once, and whole. Whichever thread sees the command end calls this, so a failure can only be reported.
    def commit
      return if @lock.owned?

      Thread.handle_interrupt(Object => :never) do
        @lock.synchronize do
          @store&.call(@bytes)
        rescue StandardError => e
          warn "clverbs: what was read from the device could not be stored: #{e.message} (#{e.class})"
        ensure
          @store = nil
        end
      end
    end
  end

  # Memory at a known address, which stays there for as long as its owner lives.
  class RawMemory
    # The address, the size, and whether it may be written.
    attr_reader :extent

    def initialize(owner, address, size)
      @owner = owner
      @extent = [address, size, !owner.frozen?].freeze
    end
  end

  private_constant :HostCopy, :RawMemory
end
