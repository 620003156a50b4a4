# frozen_string_literal: true

class RandomProgram
  # Random shapes and indices.
  module Shapes
    # On both sides of the usual widths of vectors, warps, tiles and work-groups.
    LENGTHS = [1, 2, 3, 7, 8, 9, 16, 17, 33, 70, 300].freeze
    # Long enough to be split between work-groups.
    LONG_LENGTHS = [2049, 4096, 5003].freeze
    # These keep plain Ruby quick.
    MAX_ELEMENTS = 22_000
    MAX_DIMENSIONS = 5

    private

    def count(shape) = shape.reduce(1, :*)
    def small?(shape) = shape.size <= MAX_DIMENSIONS && count(shape) <= MAX_ELEMENTS
    def any_length = pick(chance?(0.08) ? LONG_LENGTHS : LENGTHS)
    def any_axis(variable) = @random.rand(variable.ndim)

    # The first of the block's results that is not nil.
    def first_found = loop { yield.then { |found| return found if found } }

    def any_shape
      ndim = pick([1, 2, 2, 2, 3, 3, 4])
      first_found { Array.new(ndim) { any_length }.then { |shape| shape if small?(shape) } }
    end

    # One that stretches to `shape`.
    def narrower(shape) = shape.drop(chance?(0.6) ? 0 : @random.rand(shape.size)).map { chance?(0.25) ? 1 : _1 }

    # One that `shape` stretches to.
    def wider(shape)
      first_found { shape.map { _1 == 1 && chance?(0.7) ? any_length : _1 }.then { |wide| wide if small?(wide) } }
    end

    # One with `size` elements.
    def regrouped(size, ndim = @random.rand(2..3))
      return [size] if ndim == 1

      length = pick((1..size).select { (size % _1).zero? })
      [length, *regrouped(size / length, ndim - 1)].shuffle(random: @random)
    end

    def any_position(size) = @random.rand(-size...size)

    # Of `length` elements along an axis of `size`.
    def range(size, length = @random.rand(1..size))
      step = length == 1 || chance?(0.5) ? 1 : @random.rand(1..((size - 1) / (length - 1)))
      first = @random.rand(size - (step * (length - 1)))
      last = first + (step * (length - 1))
      return (last..first).step(-step) if chance?(0.2)

      step == 1 ? first..last : (first..last).step(step)
    end

    # Many take all or nearly all of the axis, so that views of views stay large.
    def any_index(size)
      case @random.rand(8)
      when 0..2 then true
      when 3..4 then range(size, [size - @random.rand(1..2), 1].max)
      when 5..6 then range(size)
      else any_position(size)
      end
    end

    # They leave an axis, since an Integer for each would read a number.
    def any_indices(shape) = first_found { shape.map { any_index(_1) }.then { |all| all unless all.all?(Integer) } }

    # The part of `shape` that they select has the shape `part`.
    def ranges(shape, part) = shape.zip(part).map { |size, length| range(size, length) }
  end
end
