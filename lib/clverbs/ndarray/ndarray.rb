# frozen_string_literal: true

require_relative "types"
require_relative "scalars"
require_relative "shapes"
require_relative "index"
require_relative "layout"
require_relative "nodes"
require_relative "storage"
require_relative "operation"
require_relative "fusion"
require_relative "reduction_rules"
require_relative "fused_code"
require_relative "import"
require_relative "sequence"
require_relative "creation"
require_relative "expressions"
require_relative "number"
require_relative "arithmetic"
require_relative "comparisons"
require_relative "selection"
require_relative "indexing"
require_relative "reductions"
require_relative "export"
require_relative "scanning"
require_relative "sorting"
require_relative "products"
require_relative "randoms"

module OpenCL
  # An N-dimensional array on a device, with Numo's method names and NumPy's broadcasting and promotion.
  #
  # It is either an expression that has not been computed, or a layout of elements in a storage that its views share.
  # It turns from the first into the second when something needs its elements to be somewhere.
  class NDArray
    extend Creation
    extend Randoms
    include Expressions
    include Arithmetic
    include Comparisons
    include Selection
    include Indexing
    include Reductions
    include Export
    include Scanning
    include Sorting
    include Products

    private_constant :Creation, :Randoms, :Arithmetic, :Comparisons, :Indexing, :Reductions, :Export, :Scanning,
                     :Sorting, :Products
    private_class_method :new

    # The type of its elements, such as `:float`.
    attr_reader :element_type

    def initialize(engine, node, storage = nil, layout = node.space, type = node.type)
      @engine = engine
      @node = node
      @storage = storage
      @layout = layout
      @element_type = type
    end

    # The size of each axis, from the one that varies slowest.
    def shape = @layout.shape

    # The number of axes.
    def ndim = @layout.shape.size

    # The number of elements.
    def size = @layout.size

    # Whether it has no elements.
    def empty? = size.zero?

    # The Context whose device holds it.
    def context = engine.context

    # Enqueues the kernel that computes it, if that has not been done.
    def evaluate
      @engine.lock.synchronize { compute(@node) if @node } if @node
      self
    end

    # Computes it, and waits for the device.
    def wait
      storage.buffer.wait
      self
    end

    # Gives the array up. Its memory goes back to the pool at once, unless a view or an expression has used it.
    def release
      check_not_frozen
      @storage&.release
      @node = @storage = @leaf = nil
    end

    # A kernel sees the elements in row-major order from the pointer on. A view that does not lie so is copied, and
    # what the kernel writes is copied back.
    def to_kernel_argument(writable) = engine.lock.synchronize { storage.lend(layout, element_type, writable) }

    # The other half of `to_kernel_argument`, which a kernel calls once it has been launched or has refused the array.
    def after_kernel_argument = engine.lock.synchronize { @storage&.take_back(@layout) }

    # Computes it, after which assigning to it raises. Its views and kernels can still change it.
    def freeze
      evaluate
      super
    end

    protected

    attr_reader :engine

    def c_type = Types.stored(element_type)
    def contiguous? = layout.contiguous?
    def expression? = @node.is_a?(Nodes::Step)

    # A Buffer with the elements in row-major order from its start. It may be the array's own, so it is only to be read.
    def dense = layout.plain? ? storage.buffer : Fusion.evaluate(engine, passing_node)

    # A node that has the array's present values for ever.
    def operand_node
      unless (node = @node)
        leaf = (@storage || storage).leaf(@layout, @element_type, @leaf)
        return leaf == @leaf || frozen? ? leaf : @leaf = leaf
      end
      @is_operand = true
      node.current
    end

    # A node that has them until the array next changes.
    def passing_node = @node || storage.glance(@layout, @element_type)

    private

    def compute(node)
      @storage = Storage.new(@engine, Fusion.evaluate(@engine, node))
      @node = nil
      node.resolve(operand_node) if @is_operand && node.is_a?(Nodes::Step)
      @engine.collect_early
    end

    # A copy is an expression of the original.
    def initialize_copy(original)
      @node = original.operand_node
      @layout = @node.space
      @storage = @leaf = nil
    end

    # Ruby freezes a clone without calling `freeze`.
    def initialize_clone(original, freeze: nil)
      super
      evaluate if freeze.nil? ? original.frozen? : freeze
    end

    def element_size = Types.size(element_type)

    def check_not_frozen
      raise FrozenError.new("can't modify a frozen array of shape #{shape}", receiver: self) if frozen?
    end

    def storage = @storage || (evaluate && @storage) || raise(ReleasedError, "this array has been released")
    def layout = storage && @layout
    def view(part) = NDArray.__send__(:new, engine, nil, storage.share, part, element_type)

    # A view that no script sees, and that so does not keep `release` from freeing the storage.
    def glimpse(part) = NDArray.__send__(:new, engine, nil, storage, part, element_type)
    def wrap(buffer, sizes, type) = NDArray.__send__(:wrap, engine, buffer, sizes.dup, type)

    def axis_index(axis)
      return axis % ndim if axis.is_a?(Integer) && (-ndim...ndim).cover?(axis)

      raise IndexError, "an array of shape #{shape} has no axis #{axis.inspect}"
    end
  end
end
