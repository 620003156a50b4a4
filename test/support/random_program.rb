# frozen_string_literal: true

require_relative "plain_array"
require_relative "random_program_arithmetic"
require_relative "random_program_reductions"
require_relative "random_program_script"
require_relative "random_program_shapes"
require_relative "random_program_variable"
require_relative "random_program_views"
require_relative "random_program_writes"
require_relative "types"

# A seeded program of array operations, run on a device and in plain Ruby side by side. Values stay whole and small, so
# both must agree exactly however the device groups its sums.
class RandomProgram
  include Arithmetic
  include Reductions
  include Shapes
  include Views
  include Writes

  # Every value that is kept is below this, so that each type holds it and a float holds any sum of products.
  MODULUS = 11
  INTEGER_RANGES = Types::SCALARS.select(&:range).to_h { |scalar| [scalar.name, scalar.range] }.freeze
  # Operands are drawn from the latest few variables, so that expressions grow deep.
  RECENT = 6

  # The steps that ask for no values, with how often each comes up.
  QUIET_STEPS = {
    create: 2, full: 1, arange: 1, copy: 1, cast: 2, binary: 5, with_number: 2, number_first: 1, outer: 2, stencil: 2,
    where: 2, iterate: 1, view: 4, transpose: 3, reshape: 2, flatten: 1, reduce: 4, normalize: 3, total_as_array: 1,
    along: 3, matmul: 3, assign: 2, shift: 3, assign_element: 1, assign_where: 1, store: 1, update: 2, fill: 1,
    drop: 1, release: 1
  }.freeze
  STEPS = QUIET_STEPS.merge(
    read: 4, evaluate: 4, element: 2, total: 3, gather: 3, select_by_mask: 2, mask_positions: 1, launch: 2, bind: 1,
    launch_bound: 4
  ).freeze

  # If `rarity` is high, nearly all are the same. A long line's extremes then lie anywhere, and not just at its start.
  def self.numbers(count, seed:, rarity:)
    random = Random.new(seed)
    Array.new(count) { random.rand(rarity).zero? ? random.rand(MODULUS) : MODULUS / 2 }
  end

  # What has been done so far.
  attr_reader :script

  def initialize(seed, context, echo: nil)
    @random = Random.new(seed)
    @script = Script.new(echo:)
    @context = @script.literal("OpenCL.context", context)
    @opencl = @script.literal("OpenCL", OpenCL)
    @ndarray = @script.literal("OpenCL::NDArray", OpenCL::NDArray)
    @types = [*INTEGER_RANGES.keys, :float, *(:double if context.devices.first.extension?("cl_khr_fp64"))]
    @variables = []
    @bound = []
    @generated = {}
    @built = {}
  end

  # Yields the PlainArray that is expected and the device's, whenever something is read. All that is left is read at
  # the end, in no order, so that some values are computed before their inputs and some after.
  def run(steps, &compare)
    @compare = compare
    create
    steps.times.slice_before { chance?(0.1) }.each { |stretch| run_stretch(stretch.size) }
    @variables.shuffle(random: @random).each { read(_1) }
  end

  private

  def run_stretch(steps)
    @is_quiet = chance?(0.4)
    choices = (@is_quiet ? QUIET_STEPS : STEPS).flat_map { |step, weight| [step] * weight }
    steps.times { send(pick(choices)) }
  end

  def recent = @variables.last(RECENT)
  def pick(choices = recent) = choices.sample(random: @random)
  def chance?(probability) = @random.rand < probability
  def any_number = @random.rand(MODULUS)

  # Floats are what most programs use, and what most tuning is for.
  def any_type = chance?(0.3) ? :float : pick(@types)

  # An operand is a Variable or a Ruby number.
  def device_of(operand) = operand.is_a?(Variable) ? operand.device : operand
  def values_of(operand) = operand.is_a?(Variable) ? operand.values : PlainArray.new([], [operand])

  def upload(shape, type = any_type)
    rarity = chance?(0.8) ? 1 : @random.rand(1..shape.max)
    numbers = @script.literal("RandomProgram", RandomProgram).numbers(count(shape), seed: @random.rand(1000), rarity:)
    Variable.holding(@opencl.array(numbers, type:, shape:, context: @context), PlainArray.new(shape, numbers.value))
  end

  # A variable that broadcasts to the shape.
  def partner(shape)
    fitting = @variables.select { |other| PlainArray.broadcast(other.shape, shape) == shape }
    (pick(fitting) if chance?(0.6)) || upload(narrower(shape))
  end

  # A Variable for an operation's result, given its exact values. It is brought below the modulus only if it has to be,
  # so that operations also follow each other directly.
  def result(device, values)
    values = wrapped(values, device.value.element_type)
    return Variable.holding(device, values) if values.elements.all?(0...MODULUS)

    Variable.holding(device % MODULUS, values.map { _1 % MODULUS })
  end

  def wrapped(values, type)
    range = INTEGER_RANGES[type]
    range ? values.map { |value| ((value - range.begin) % range.size) + range.begin } : values
  end

  def keep(variable)
    @script.comment "#{variable.device.inspect} is #{variable.type} #{variable.shape}"
    variable.tap { @variables << variable }
  end

  # For a result that may be a Ruby number or empty, which later steps could not use.
  def finish(device, values)
    values.shape.empty? || values.elements.empty? ? check(device, values) : keep(result(device, values))
  end

  def check(device, expected)
    actual = device.value
    shape, elements = actual.is_a?(Numeric) ? [[], [actual]] : [actual.shape, device.to_a.value.flatten]
    @compare.call(expected, PlainArray.new(shape, elements))
  end

  def read(variable = pick) = check(variable.device, variable.values)
  def evaluate = @opencl.evaluate(*Array.new(@random.rand(1..3)) { pick.device })
  def drop = (@variables.delete(pick) if @variables.size > 1)

  # Its views and the expressions that have read it must keep their values.
  def release(variable = drop)
    return unless variable

    @bound.reject! { |bound| bound.target == variable }
    variable.device.release
  end
end
