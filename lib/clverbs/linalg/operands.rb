# frozen_string_literal: true

module OpenCL
  module Linalg
    # Checking and converting what the functions are given.
    module Operands
      class << self
        # As arrays of one type that has fractions, in one context.
        def inexact(*list)
          arrays = NDArray.__send__(:arrays, list)
          engine = Engine.of(arrays.first.context)
          type = Types.common(arrays.map { |array| Types.mean(array.element_type, engine) })
          arrays.map { |array| array.element_type == type ? array : array.cast_to(type) }
        end

        def matrices(data, name)
          array, = inexact(data)
          array.ndim >= 2 ? array : raise(ShapeError, "#{name} takes matrices, not an array of shape #{array.shape}")
        end

        def squares(data, name)
          array = matrices(data, name)
          return array if array.shape[-2] == array.shape[-1]

          raise ShapeError, "#{name} takes square matrices, not an array of shape #{array.shape}"
        end

        # Yields `a` and `b` as matrices in stacks of one shape. If `b` is a vector, the block's columns become such.
        def system(a, b, name)
          a, b = inexact(a, b)
          sides = b.ndim == 1 ? b[true, :new] : b
          unless matrices(a, name).shape[-2] == sides.shape[-2]
            raise ShapeError, "#{name} cannot take a matrix of shape #{a.shape} with a right side of shape #{b.shape}"
          end

          solution = a.ndim == 2 ? side_by_side(sides) { |columns| yield a, columns } : yield(*with_one_stack(a, sides))
          b.ndim == 1 ? solution[:rest, 0] : solution
        end

        # Raises if `faults` is set for any matrix of a stack.
        def check(faults, problem)
          return unless faults.any?

          place = faults.where.to_a.first
          position = Shapes.strides(faults.shape).zip(faults.shape).map { |stride, length| place / stride % length }
          raise Error, "the matrix #{"at #{position} " if position.any?}#{problem}"
        end

        # In doubles, where the device has them.
        def widest(array)
          array.cast_to(Types.available(Types.promote(array.element_type, :double), Engine.of(array.context)))
        end

        private

        # One matrix is factored once, for the columns of all the stack's right sides.
        def side_by_side(sides)
          *stack, rows, columns = sides.shape
          return yield sides if stack.empty?

          count = Shapes.count(stack)
          solved = yield sides.reshape(count, rows, columns).swapaxes(0, 1).reshape(rows, count * columns)
          solved.reshape(solved.shape.first, count, columns).swapaxes(0, 1).reshape(*stack, solved.shape.first, columns)
        end

        def with_one_stack(*arrays)
          stack = arrays.map { |array| NDArray.zeros(array.shape[...-2], context: array.context) }.reduce(:+).shape
          arrays.map { |array| array.shape[...-2] == stack ? array : array.broadcast_to(stack + array.shape.last(2)) }
        end
      end
    end

    private_constant :Operands
  end
end
