# frozen_string_literal: true

%w[
  types scalars shapes import sequence creation expressions number arithmetic functions comparisons complex_numbers
  in_place axes positions rows compaction selection indexing rearranging repeating joining matrices filling reductions
  statistics counting histograms export files serialization iteration scanning sorting products fourier randoms
].each { |name| require_relative name }

module OpenCL
  # An N-dimensional array on a device, with Numo's method names and NumPy's broadcasting and promotion.
  #
  # An operation only notes what is to be computed. Kernels are made and launched when elements are needed.
  class NDArray
    ArrayCore.define_array_methods

    extend Creation
    extend Files
    extend Randoms
    extend Joining::Lists
    extend Matrices::Makers
    extend Products::Sums
    extend Fourier::Frequencies
    include Expressions
    include Arithmetic
    include Functions
    include Comparisons
    include ComplexNumbers
    include Axes
    include Positions
    include Rows
    include Compaction
    include Selection
    include Indexing
    include Rearranging
    include Repeating
    include Joining
    include Matrices
    include Filling
    include Reductions
    include Statistics
    include Counting
    include Histograms
    include Export
    include Serialization
    include Iteration
    include Scanning
    include Sorting
    include Products
    include FourierAlgorithms
    include Fourier

    private_constant :Creation, :Randoms, :Arithmetic, :Functions, :Comparisons, :ComplexNumbers, :Selection, :Indexing,
                     :Rearranging, :Repeating, :Joining, :Matrices, :Filling, :Reductions, :Statistics, :Counting,
                     :Histograms, :Export, :Iteration, :Scanning, :Sorting, :Products, :Fourier
    private_class_method :new

    alias rank ndim
    alias length size
    alias total size

    # The bytes that its elements take.
    def byte_size = size * element_size

    # Whether it has no elements.
    def empty? = size.zero?

    # The Context whose device holds it.
    def context = engine.context

    # A copy on another context's device, or this array if it is there already.
    def to(context) = Check.typed(context, Context) == self.context ? self : NDArray.from(self, context:)

    # The kernels that `evaluate` would launch: a line for each, with its operations and the bytes that it moves.
    # `source: true` adds their C.
    def explain(source: false) = native_explain(source)

    # Gives the array up. Its memory goes back to the pool once no view has it and no expression needs it.
    def release
      check_not_frozen
      native_release
    end
    alias free release

    # Has the elementwise operations that follow store their results in this array: `a.inplace * 2 + 1`.
    def inplace = InPlace.new(self)

    # False, unlike for what `inplace` gives.
    def inplace? = false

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
    alias copy dup

    # A copy, which is frozen if this array is.
    def clone(freeze: nil)
      freeze = frozen? if freeze.nil?
      freeze ? dup.freeze : dup
    end

    protected

    def engine = native_engine
    def c_type = Types.stored(element_type)

    # This array or a copy, such that a kernel is given its own buffer.
    def dense = native_plain ? self : dup

    private

    def element_size = Types.size(element_type)

    def check_not_frozen
      raise FrozenError.new("can't modify a frozen array of shape #{shape}", receiver: self) if frozen?
    end

    # An array that takes over a Buffer from the pool, in which its elements lie in row-major order.
    def wrap(buffer, sizes, type) = engine.core.stored(buffer, type, sizes)
  end
end
