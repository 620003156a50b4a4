# frozen_string_literal: true

module OpenCL
  # Lends buffers, and takes them back when they are released or collected. It gives idle ones back to the driver
  # beyond its capacity, and whenever any allocation fails. `NDArray.pool` gives a context's.
  class MemoryPool
    # A CPU's memory is the script's own, and a buffer that is reused soon is still in its cache.
    CPU_BUDGET = 64 << 20
    # The share of a GPU's memory that garbage may take between collections.
    GPU_SHARE = 16
    private_constant :CPU_BUDGET, :GPU_SHARE

    private_class_method :new

    def initialize(context, reuse:)
      device = context.devices.first
      @exact = !reuse
      @largest = device.max_mem_alloc_size
      @budget = device.cpu? ? CPU_BUDGET : device.global_mem_size / GPU_SHARE
      @buffers = BufferPool.new(context, @exact ? 0 : [4 * @budget, device.global_mem_size / 8].max)
      # The size of the last buffer that had to wait for a collection.
      @wanted = nil
      @lent_after = { minor: 0, major: 0 }
    end

    # The bytes that arrays have, garbage among them.
    def lent_bytes = @buffers.usage.first

    # The bytes that wait to be reused.
    def idle_bytes = @buffers.usage.last

    # Gives the idle memory back to the driver.
    def trim
      @buffers.trim
      self
    end

    def inspect = "#<#{self.class.name}: #{lent_bytes} bytes lent, #{idle_bytes} idle>"

    private

    # A Buffer of undefined contents, for at least `count` elements of an ElementType.
    def allocate(count, element)
      size = size_class(count * element.size)
      @buffers.reuse(size, element) || after_collecting(size, element) || @buffers.allocate(size, element)
    end

    # Rounds up by at most an eighth, so that nearly equal sizes share buffers.
    def size_class(bytes)
      return [bytes, 1].max if @exact
      return 256 if bytes <= 256

      step = 1 << (bytes.bit_length - 4)
      rounded = (bytes + step - 1) & -step
      rounded > @largest ? bytes : rounded
    end

    def after_collecting(size, element)
      note_releases
      return unless due?(size)

      @wanted = size if collect
      @buffers.reuse(size, element)
    end

    # For when a kernel has just been enqueued. A collection that the next allocation would have to wait for is run
    # now, beside the kernel, for as long as collections find garbage.
    def collect_early
      size = @wanted or return
      note_releases
      @wanted = nil if due?(size) && !collect
    end

    # Ruby's collector does not see device memory, so it is started whenever the budget has been lent.
    def due?(size) = lent_bytes + size > @lent_after[:minor] + @budget

    # What has been released since the last collection does not count against the budget.
    def note_releases
      lent = lent_bytes
      @lent_after.transform_values! { |bytes| [bytes, lent].min }
    end

    # A minor collection, and a major one if what survives those has doubled. Says whether any memory came back.
    def collect
      before = lent_bytes
      run_collector(:minor)
      run_collector(:major) if lent_bytes > (2 * @lent_after[:major]) + @budget
      lent_bytes < before
    end

    def run_collector(kind)
      GC.start(full_mark: kind == :major, immediate_sweep: true)
      @lent_after[kind] = @lent_after[:minor] = lent_bytes
    end
  end
end
