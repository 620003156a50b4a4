# frozen_string_literal: true

module OpenCL
  # Shapes that do not go together, or data that has none.
  class ShapeError < ArgumentError; end

  class NDArray
    # Checking shapes, which are frozen Arrays of sizes.
    module Shapes
      MAX_DIMENSIONS = 8

      class << self
        def check(value)
          shape = Array(value).dup.freeze
          unless shape.all? { |size| size.is_a?(Integer) && !size.negative? }
            raise ShapeError, "a shape has sizes of 0 or more, unlike #{value.inspect}"
          end
          raise ShapeError, "#{shape} has more than #{MAX_DIMENSIONS} dimensions" if shape.size > MAX_DIMENSIONS
          raise ShapeError, "#{shape} has too many elements" if shape.reject(&:zero?).reduce(1, :*) >= 2**60

          shape
        end

        def count(shape) = shape.reduce(1, :*)

        def strides(shape) = shape.each_index.map { |axis| count(shape.drop(axis + 1)) }

        # Whether `shape` broadcasts to `target` without changing that.
        def fits?(shape, target)
          shape.size <= target.size && pad(shape, target.size).zip(target).all? { |own, size| own == 1 || own == size }
        end

        # The shape that `sizes` ask for an array of `shape`. One of them may be -1 or nil, for whatever is left.
        def resolve(sizes, shape)
          known = sizes - [-1, nil]
          rest = count(check(known)).then { |part| part.zero? ? 0 : count(shape) / part }
          wanted = check(sizes.map { |size| known.include?(size) ? size : rest })
          return wanted if count(wanted) == count(shape) && sizes.size - known.size <= 1

          raise ShapeError, "an array of shape #{shape} cannot be reshaped to #{sizes}"
        end

        # With axes of size 1 before its own.
        def pad(shape, ndim) = ([1] * [ndim - shape.size, 0].max) + shape
      end
    end

    private_constant :Shapes
  end
end
