# frozen_string_literal: true

class RandomProgram
  # The steps in which an element depends on a whole line of others.
  module Reductions
    TOTALS = {
      sum: :sum.to_proc, min: :min.to_proc, max: :max.to_proc,
      argmin: ->(line) { line.index(line.min) }, argmax: ->(line) { line.index(line.max) }
    }.freeze
    NAMES = [*TOTALS.keys, :sum, :sum].freeze
    LINES = {
      cumsum: ->(line) { line.each_with_object([]) { |value, sums| sums << ((sums.last || 0) + value) } },
      sort: :sort.to_proc, argsort: ->(line) { line.each_index.sort_by { |i| [line[i], i] } }
    }.freeze
    # The most multiplications in a matrix product, to keep plain Ruby quick.
    MAX_TERMS = 1_000_000

    private

    def reduce(from = pick) = keep(reduced(from, keepdims: from.ndim == 1 || chance?(0.3)))

    # A reduction that feeds an operation on what was reduced, as in a softmax.
    def normalize(from = pick) = keep(combine(from, reduced(from, keepdims: true)))

    def reduced(from, keepdims:, name: pick(NAMES), axis: any_axis(from))
      totals = from.values.reduce(axis, &TOTALS.fetch(name))
      totals = totals.reshape(*totals.shape.dup.insert(axis, 1)) if keepdims
      result(@script.call(from.device, name, axis: chance?(0.2) ? axis - from.ndim : axis, keepdims:), totals)
    end

    def total(from = pick, name = pick(NAMES))
      check @script.call(from.device, name), PlainArray.new([], [TOTALS.fetch(name).call(from.values.elements)])
    end

    def total_as_array(from = pick, name = pick(NAMES))
      values = PlainArray.new([1] * from.ndim, [TOTALS.fetch(name).call(from.values.elements)])
      keep combine(from, result(@script.call(from.device, name, keepdims: true), values))
    end

    def along(from = pick, name = pick([*LINES.keys, :cumsum]), axis = any_axis(from))
      keep result(@script.call(from.device, name, axis:), from.values.along(axis, &LINES.fetch(name)))
    end

    def matmul(left = pick)
      left = swapped(left) if chance?(0.3)
      right = factor_for(left)
      values = left.values.matmul(right.values)
      values = values.map { _1.clamp(0, 1) } if [left, right].all? { _1.type == :bool }
      # A Ruby number has no type to tell where it wrapped.
      values = wrapped(values, (left.device * right.device).value.element_type) if values.shape.empty?
      finish left.device.matmul(right.device), values
    end

    def factor_for(left)
      return swapped(left) if chance?(0.2) && affordable?(left.shape, swapped_axes(left.shape))

      shape = first_found { factor_shape(left.shape).then { |right| right if affordable?(left.shape, right) } }
      type = chance?(0.7) && left.type != :bool ? left.type : any_type
      chance?(0.3) ? swapped(upload(swapped_axes(shape), type)) : upload(shape, type)
    end

    def factor_shape(left)
      return [left.last] if chance?(0.25)

      stack = left.size > 2 ? narrower(left[...-2]) : [@random.rand(2..3)]
      [*(stack if chance?(0.4)), left.last, any_length]
    end

    # Two vectors give a Ruby number, which is to read one.
    def affordable?(left, right)
      product = PlainArray.product_shape(left, right)
      small?(right) && small?(product) && count(product) * left.last <= MAX_TERMS && !(@is_quiet && product.empty?)
    end

    def swapped_axes(axes) = axes[...-2] + axes.last(2).reverse
    def swapped(variable) = variable.transpose(*swapped_axes([*0...variable.ndim]))
  end
end
