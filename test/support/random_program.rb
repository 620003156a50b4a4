# frozen_string_literal: true

require_relative "plain_array"

# A seeded program of array operations, run on a device and in plain Ruby side by side. Values stay whole and small, so
# both must agree exactly however the device groups its sums.
class RandomProgram
  # A plain array's elements are cells, which its views share.
  Variable = Struct.new(:device, :plain) do
    def shape = plain.shape
    def type = device.element_type
    def values = plain.elements.map(&:first)
  end

  TYPES = %i[char uchar short ushort int uint long float].freeze
  BINARY = {
    "+": :+.to_proc, "*": :*.to_proc, maximum: ->(*both) { both.max }, minimum: ->(*both) { both.min },
    ">": ->(a, b) { a > b ? 1 : 0 }, eq: ->(a, b) { a == b ? 1 : 0 }
  }.freeze
  REDUCTIONS = { sum: :sum.to_proc, max: :max.to_proc, argmin: ->(line) { line.index(line.min) } }.freeze
  STEPS = %i[create binary binary with_number cast view view transpose reduce along assign assign assign_where
             launch evaluate drop].freeze
  # Every value is below this, so that the sum or product of two fits each type.
  MODULUS = 11
  MAX_VARIABLES = 8

  # What has been done so far, a line for each step.
  attr_reader :log

  def initialize(seed, context)
    @random = Random.new(seed)
    @context = context
    @variables = []
    @log = []
  end

  # Yields the plain values and the device's: of one variable now and then, and of all at the end.
  def run(steps)
    create
    steps.times do
      send(pick(STEPS))
      pick.then { |variable| yield variable.values, read(variable) } if @random.rand < 0.1
    end
    @variables.each { |variable| yield variable.values, read(variable) }
  end

  private

  def pick(choices = @variables) = choices.sample(random: @random)
  def read(variable) = [variable.device.to_a].flatten.map(&:to_i)
  def note(*words) = @log << words.map { _1.is_a?(Variable) ? "#{_1.type}#{_1.shape}" : _1.inspect }.join(" ")
  def cells(shape) = PlainArray.build(shape) { |at| [yield(at)] }

  def add(device, plain)
    drop if @variables.size >= MAX_VARIABLES
    Variable.new(device, plain).tap { |variable| @variables << variable }
  end

  def add_reduced(device, plain)
    return add(device, plain) if device.element_type == :bool

    add(device % MODULUS, cells(plain.shape) { |at| plain.at(at).first % MODULUS })
  end

  def create(shape = Array.new(@random.rand(1..3)) { pick([2, 3, 5, 9]) }, type = pick(TYPES))
    plain = cells(shape) { @random.rand(MODULUS) }
    add(OpenCL.array(plain.elements.flatten, type:, shape:, context: @context), plain).tap { note :create, _1 }
  end

  # A variable that broadcasts to the shape.
  def partner(shape)
    fitting = @variables.select do |other|
      other.shape.size <= shape.size && other.shape.reverse.zip(shape.reverse).all? { |own, n| own == 1 || own == n }
    end
    pick(fitting) || create(shape.drop(@random.rand(shape.size)))
  end

  def binary(left = pick, name = pick(BINARY.keys))
    right = partner(left.shape)
    note name, left, right
    plain = cells(left.shape) { |at| BINARY[name].call(left.plain.at(at).first, right.plain.at(at).first) }
    add_reduced(left.device.public_send(name, right.device), plain)
  end

  def with_number(left = pick, name = pick(BINARY.keys), number = @random.rand(2...MODULUS))
    note name, left, number
    plain = cells(left.shape) { |at| BINARY[name].call(left.plain.at(at).first, number) }
    add_reduced(left.device.public_send(name, number), plain)
  end

  def cast(from = pick, type = pick(TYPES))
    note :cast_to, from, type
    add(from.device.cast_to(type), cells(from.shape) { |at| from.plain.at(at).first })
  end

  # Of `length` elements along an axis of `size`.
  def range(size, length = @random.rand(1..size))
    step = length == 1 ? 1 : @random.rand(1..((size - 1) / (length - 1)))
    first = @random.rand(size - (step * (length - 1)))
    last = first + (step * (length - 1))
    @random.rand < 0.25 ? (last..first).step(-step) : (first..last).step(step)
  end

  def part(whole, ranges = whole.shape.map { range(_1) })
    note :[], whole, ranges
    Variable.new(whole.device[*ranges], whole.plain[*ranges])
  end

  def view = add(*part(pick))

  def transpose(from = pick, axes = from.shape.each_index.to_a.shuffle(random: @random))
    note :transpose, from, axes
    add(from.device.transpose(*axes), from.plain.transpose(*axes))
  end

  def reduce(from = pick, name = pick(REDUCTIONS.keys), axis = @random.rand(from.shape.size))
    note name, from, axis
    total = ->(line) { [REDUCTIONS[name].call(line.map(&:first))] }
    totals = from.plain.reduce(axis, &total)
    plain = PlainArray.new(from.shape.dup.tap { _1[axis] = 1 }, totals.elements)
    add_reduced(from.device.public_send(name, axis:, keepdims: true), plain)
  end

  def along(from = pick, name = pick(%i[cumsum sort]), axis = @random.rand(from.shape.size))
    note name, from, axis
    plain = cells(from.shape) do |at|
      line = Array.new(from.shape[axis]) { |i| from.plain.at(at.dup.tap { _1[axis] = i }).first }
      name == :sort ? line.sort[at[axis]] : line[..at[axis]].sum
    end
    add_reduced(from.device.public_send(name, axis:), plain)
  end

  # Half the time from another part of the same array, which may overlap the target.
  def assign(whole = pick)
    target = part(whole)
    overlapping = whole.shape.zip(target.shape).map { |size, length| range(size, length) }
    source = @random.rand < 0.5 ? part(whole, overlapping) : partner(target.shape)
    note :store, target, source
    target.device.store(source.device)
    write(target) { |at| source.plain.at(at).first }
  end

  def assign_where(target = pick, bound = @random.rand(MODULUS), number = @random.rand(MODULUS))
    note :[]=, target, bound, number
    target.device[target.device > bound] = number
    write(target) { |at| target.plain.at(at).first.then { |value| value > bound ? number : value } }
  end

  def launch(target = pick)
    note :launch, target
    type = target.type == :bool ? :uchar : target.type
    kernel = (@kernels ||= {})[type] ||=
      OpenCL::ElementwiseKernel.new("#{type} *x", "x[i] = ((long)x[i] + i) % #{MODULUS}", context: @context)
    kernel.call(target.device)
    index = -1
    write(target) { |at| (target.plain.at(at).first + (index += 1)) % MODULUS }
  end

  # All the new values are found before any is stored.
  def write(target, &)
    values = PlainArray.build(target.shape, &).elements
    target.plain.elements.zip(values) { |cell, value| cell[0] = target.type == :bool ? value.clamp(0, 1) : value }
  end

  def evaluate = OpenCL.evaluate(pick.device, pick.device).tap { note :evaluate }
  def drop = (@variables.delete_at(@random.rand(@variables.size)) if @variables.size > 1)
end
