# frozen_string_literal: true

require_relative "ndarray/ndarray"
require_relative "linalg/operands"
require_relative "linalg/solving"
require_relative "linalg/decompositions"
require_relative "linalg/norms"

module OpenCL
  # Linear algebra, with NumPy's names and results. The last two axes of an array are a matrix's, and any others a
  # stack's. Integers are taken as doubles, and halves as floats.
  module Linalg
    # A matrix is singular, is not positive definite, or cannot be decomposed.
    class Error < OpenCL::Error; end

    # It shares these with the arrays.
    %i[Types Shapes].each { |name| const_set(name, NDArray.const_get(name)) }

    extend Solving
    extend Decompositions
    extend Norms

    private_constant :Types, :Shapes, :Solving, :Decompositions, :Norms
  end
end
