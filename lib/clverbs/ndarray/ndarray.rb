# frozen_string_literal: true

require_relative "types"
require_relative "scalars"
require_relative "shapes"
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
  # An operation only notes what is to be computed. Kernels are made and launched when elements are needed.
  class NDArray
    ArrayCore.define_array_methods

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

    # Whether it has no elements.
    def empty? = size.zero?

    # The Context whose device holds it.
    def context = engine.context

    # The kernels that `evaluate` would launch: a line for each, with its operations and the bytes that it moves.
    # `source: true` adds their C.
    def explain(source: false) = native_explain(source)

    # Gives the array up. Its memory goes back to the pool once no view has it and no expression needs it.
    def release
      check_not_frozen
      native_release
    end

    # A kernel sees the elements in row-major order from the pointer on. A view that does not lie so is copied, and
    # what the kernel writes is copied back.
    def to_kernel_argument(writable) = native_lend(Arguments.launch, writable)

    # The other half of `to_kernel_argument`, which a kernel calls once it has been launched or has refused the array.
    def after_kernel_argument = native_take_back(Arguments.launch)

    # Computes it, after which assigning to it raises. Its views and kernels can still change it.
    def freeze
      evaluate
      super
    end

    # A copy, which takes no memory until its elements are needed.
    def dup = native_cast(element_type)

    # A copy, which is frozen if this array is.
    def clone(freeze: nil)
      freeze = frozen? if freeze.nil?
      freeze ? dup.freeze : dup
    end

    protected

    def engine = native_engine
    def c_type = Types.stored(element_type)
    def contiguous? = native_contiguous

    # This array or a copy, such that a kernel is given its own buffer.
    def dense = native_plain ? self : dup

    private

    def element_size = Types.size(element_type)

    def check_not_frozen
      raise FrozenError.new("can't modify a frozen array of shape #{shape}", receiver: self) if frozen?
    end

    # An array that takes over a Buffer from the pool, in which its elements lie in row-major order.
    def wrap(buffer, sizes, type) = engine.core.stored(buffer, type, sizes)

    def axis_index(axis)
      return axis % ndim if axis.is_a?(Integer) && axis >= -ndim && axis < ndim

      raise IndexError, "an array of shape #{shape} has no axis #{axis.inspect}"
    end
  end
end
