# frozen_string_literal: true

class RandomProgram
  # The steps that make an array, from nothing or element by element.
  module Arithmetic
    OPERATIONS = {
      "+": :+.to_proc, "-": :-.to_proc, "*": :*.to_proc,
      maximum: ->(*both) { both.max }, minimum: ->(*both) { both.min },
      ">": ->(a, b) { a > b ? 1 : 0 }, eq: ->(a, b) { a == b ? 1 : 0 }
    }.freeze
    # Sums come up more often, since they lose nothing of their operands.
    NAMES = [*OPERATIONS.keys, :+, :+, :-].freeze

    private

    def create = keep(upload(any_shape))

    def full(shape = any_shape, type = any_type, number = pick([0, any_number]))
      options = { type:, context: @context }
      device = number.zero? ? @ndarray.zeros(shape, **options) : @ndarray.full(shape, number, **options)
      keep result(device, PlainArray.build(shape) { number })
    end

    def arange(shape = pick.shape, start = any_number, step = @random.rand(1..3))
      stop = start + (step * count(shape))
      device = @ndarray.arange(start, stop, step, type: pick(@types - %i[char uchar short ushort]), context: @context)
      keep result(device.reshape(*shape), PlainArray.new(shape, (start...stop).step(step).to_a))
    end

    def copy(from = pick) = keep(result(from.device.dup, from.values))

    def cast(from = pick, type = pick([*@types, :bool]))
      keep result(from.device.cast_to(type), from.values.map { type == :bool ? _1.clamp(0, 1) : _1 })
    end

    def binary(left = pick) = keep(combine(*[left, partner(wider(left.shape))].shuffle(random: @random)))
    def with_number = keep(combine(pick, any_number))
    def number_first = keep(combine(any_number, pick, pick(%i[+ - *])))

    # Each operand stretches along an axis that the other has.
    def outer(from = pick)
      return binary(from) if from.ndim == Shapes::MAX_DIMENSIONS

      left = from[*([true] * from.ndim).insert(@random.rand(0..from.ndim), :new)]
      keep combine(left, upload(narrower(wider(left.shape))))
    end

    def stencil(whole = pick)
      inner = whole.shape.map { |size| [size - 2, 1].max }
      first, second, third = Array.new(3) { whole[*ranges(whole.shape, inner)] }
      keep combine(combine(first, second), third)
    end

    def where(mask = mask_of(pick))
      shape = wider(mask.shape)
      choices = [partner(shape), chance?(0.5) ? partner(shape) : any_number].shuffle(random: @random)
      values = PlainArray.zip(*[mask, *choices].map { values_of(_1) }) { |set, a, b| set == 1 ? a : b }
      keep result(mask.device.where(*choices.map { device_of(_1) }), values)
    end

    # A loop that carries two arrays. Its rounds differ only in a number, so they may share their kernels.
    def iterate(x = pick, y = partner(x.shape))
      first, second = Array.new(2) { pick(%i[+ - *]) }
      is_evaluated = !@is_quiet && chance?(0.5)
      @random.rand(2..6).times do
        y = combine(combine(x, any_number, first), y, :+)
        x = combine(x, y, second)
        x.device.evaluate if is_evaluated
      end
      [y, x].each { keep(_1) }
    end

    # Either operand may be a Ruby number.
    def combine(left, right, name = pick(NAMES))
      values = PlainArray.zip(values_of(left), values_of(right), &OPERATIONS.fetch(name))
      result(@script.call(device_of(left), name, device_of(right)), values)
    end

    def mask_of(variable) = variable.type == :bool ? variable : combine(variable, any_number, pick(%i[> > eq]))
  end
end
