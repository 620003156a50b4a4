# frozen_string_literal: true

module OpenCL
  # Lends buffers, and takes them back when they are released or collected. It gives idle ones back to the driver
  # beyond its capacity, and whenever any allocation fails.
  class MemoryPool
    # A CPU's memory is the script's own, and a buffer that is reused soon is still in its cache.
    CPU_BUDGET = 64 << 20
    # The share of a GPU's memory that garbage may take between collections.
    GPU_SHARE = 16

    def initialize(context)
      device = context.devices.first
      @exact = ENV.fetch("CLVERBS_POOL", "").casecmp?("never")
      @largest = device.max_mem_alloc_size
      @budget = device.cpu? ? CPU_BUDGET : device.global_mem_size / GPU_SHARE
      @stock = Stock.new(context, @exact ? 0 : [4 * @budget, device.global_mem_size / 8].max)
      @lent_after = { minor: 0, major: 0 }
    end

    # A Buffer of undefined contents, for at least `count` elements of an ElementType.
    def allocate(count, element)
      size = size_class(count * element.size)
      @stock.reuse(size, element) || after_collecting(size, element) || @stock.allocate(size, element)
    end

    # The bytes that arrays have, garbage among them.
    def lent_bytes = @stock.usage.first

    # The bytes that wait to be reused.
    def idle_bytes = @stock.usage.last

    # Gives the idle memory back to the driver.
    def trim
      @stock.trim
      self
    end

    def inspect = "#<#{self.class.name}: #{lent_bytes} bytes lent, #{idle_bytes} idle>"

    private

    # Rounds up by at most an eighth, so that nearly equal sizes share buffers.
    def size_class(bytes)
      return [bytes, 1].max if @exact
      return 256 if bytes <= 256

      step = 1 << (bytes.bit_length - 4)
      rounded = (bytes + step - 1) & -step
      rounded > @largest ? bytes : rounded
    end

    # Ruby's collector does not see device memory, so it is started from here: a minor collection when the budget has
    # been lent since the last, and a major one when what survives those has doubled.
    def after_collecting(size, element)
      lent = lent_bytes
      @lent_after.transform_values! { |bytes| [bytes, lent].min }
      return if lent + size <= @lent_after[:minor] + @budget

      collect(:minor)
      collect(:major) if lent_bytes > (2 * @lent_after[:major]) + @budget
      @stock.reuse(size, element)
    end

    def collect(kind)
      GC.start(full_mark: kind == :major, immediate_sweep: true)
      @lent_after[kind] = @lent_after[:minor] = lent_bytes
    end
  end
end
