# frozen_string_literal: true

module OpenCL
  # Lends buffers, and takes them back when they are released or collected. It gives idle ones back to the driver
  # beyond its capacity, and whenever any allocation fails. `NDArray.pool` gives a context's.
  class MemoryPool
    private_class_method :new

    def initialize(core)
      @core = core
    end

    # The bytes that arrays have, garbage among them.
    def lent_bytes = @core.usage.first

    # The bytes that wait to be reused.
    def idle_bytes = @core.usage.last

    # Gives the idle memory back to the driver.
    def trim
      @core.trim
      self
    end

    def inspect = "#<#{self.class.name}: #{lent_bytes} bytes lent, #{idle_bytes} idle>"
  end
end
