# frozen_string_literal: true

module Bench
  # The base of a set of whole array programs. Each public method is one: it makes its inputs and gives its step, a
  # lambda that gives its results.
  class ProgramSet
    NDArray = OpenCL::NDArray
    INNER = 1..-2

    def self.names = public_instance_methods(false)

    # Each program gets `scale` times fewer elements than its full size.
    def initialize(scale)
      @scale = scale
      @side_scale = Integer.sqrt(scale)
    end

    private

    # The same numbers in [0, 1) as the peers get.
    def data(*shape, salt)
      numbers = NDArray.arange(shape.reduce(:*)) * (7919 + (2 * salt)) % 10_007
      (numbers.cast_to(:float) / 10_007.0).reshape(*shape).evaluate
    end

    def softmax_of(x)
      e = (x - x.max(axis: -1, keepdims: true)).exp
      e / e.sum(axis: -1, keepdims: true)
    end
  end
end
