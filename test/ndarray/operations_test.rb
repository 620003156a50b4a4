# frozen_string_literal: true

require_relative "core_case"

class NDArrayOperationsTest < NDArrayCoreCase
  def self.same(*names) = names.to_h { |name| [name, [->(a, b) { a.public_send(name, b) }]] }
  def self.unary(plain) = plain.to_h { |name, function| [name, [->(a, *) { a.public_send(name) }, function]] }
  def self.math(*names) = unary(names.to_h { |name| [name, ->(a, *) { Math.public_send(name, a) }] })

  COMPARISONS = { "<": :<, "<=": :<=, ">": :>, ">=": :>=, lt: :<, le: :<=, gt: :>, ge: :>=, eq: :==, ne: :!= }
                .to_h do |name, operator|
    [name, [->(a, b) { a.public_send(name, b) }, ->(a, b) { a.public_send(operator, b) ? 1 : 0 }]]
  end

  ORDER = {
    maximum: [->(a, b) { a.maximum(b) }, ->(*both) { both.max }],
    minimum: [->(a, b) { a.minimum(b) }, ->(*both) { both.min }],
    clip: [->(a, _) { a.clip(-2, 3) }, ->(a, _) { a.clamp(-2, 3) }],
    where: [->(a, b) { NDArray.where(a < b, a, 5) }, ->(a, b) { a < b ? a : 5 }],
    **unary("-@": ->(a, _) { -a }, abs: ->(a, _) { a.abs }, sign: ->(a, _) { a <=> 0 }, square: ->(a, _) { a * a })
  }.freeze

  SCALARS = { before: [->(a, b) { (7 - a) * (100 / b) }], after: [->(a, b) { (a - 7) * (b % 3) }] }.freeze

  def test_integer_arithmetic_is_rubys
    table = self.class.same(:+, :-, :*, :/, :%, :&, :|, :^).merge(
      ORDER, SCALARS, self.class.unary("~": ->(a, _) { ~a }),
      { "**": [->(a, b) { a**b.abs }], "<<": [->(a, b) { a << b.abs }], ">>": [->(a, b) { a >> b.abs }] }
    )

    assert_operations table, [-7, -6, 0, 1, 9].product([-3, -1, 2, 7]), type: :int
  end

  def test_float_arithmetic_is_rubys
    table = self.class.same(:+, :-, :*, :/, :%, :fdiv).merge(
      ORDER, SCALARS,
      { "**": [->(a, b) { a.abs**b }], atan2: [->(a, b) { a.atan2(b) }, Math.method(:atan2)],
        hypot: [->(a, b) { a.hypot(b) }, Math.method(:hypot)] }
    )

    assert_operations table, [-7.5, -0.25, 1.0, 9.125].product([-3.0, 0.5, 2.0]), type: :float, tolerance: 1e-5
  end

  def test_comparisons_give_ones_and_zeros
    assert_operations COMPARISONS, [-1.0, 2.0, NAN].product([-1.0, 3.0, NAN]), type: :float
    assert_equal :bool, (counting(1) > 0).element_type # rubocop:disable Style/NumericPredicate
  end

  def test_masks_combine
    a = counting(6)

    assert_equal [1, 0, 0, 1, 1, 0], (((a > 2) & ~a.eq(5)) | (a < 1)).to_a
  end

  def test_maths_functions
    table = self.class.math(*%i[sqrt cbrt exp log log2 log10 sin cos tan asin acos atan sinh cosh tanh asinh atanh erf
                                erfc])
    table.update(self.class.unary(reciprocal: ->(a) { 1 / a }, exp2: ->(a) { 2**a }, expm1: ->(a) { Math.exp(a) - 1 },
                                  log1p: ->(a) { Math.log(1 + a) }))
    table[:acosh] = [->(a) { (a + 1).acosh }, ->(a) { Math.acosh(a + 1) }]

    assert_operations table, [[0.125], [0.5], [0.875]], type: :float, tolerance: 1e-5
  end

  def test_rounding
    table = self.class.unary(floor: :floor.to_proc, ceil: :ceil.to_proc, round: :round.to_proc, trunc: :to_i.to_proc)

    assert_operations table, [[-2.5], [-1.25], [0.5], [1.75], [2.5], [3.0]], type: :float
  end

  def test_special_values
    table = self.class.unary(isnan: ->(a) { a.nan? ? 1 : 0 }, isinf: ->(a) { a.infinite? ? 1 : 0 },
                             isfinite: ->(a) { a.finite? ? 1 : 0 })
    table[:maximum] = [->(a) { a.maximum(0) }, ->(a) { a.nan? ? a : [a, 0].max }]
    table[:minimum] = [->(a) { a.minimum(0) }, ->(a) { a.nan? ? a : [a, 0].min }]

    assert_operations table, [[1.0], [NAN], [INFINITY], [-INFINITY]], type: :float
  end

  def test_integer_overflow_wraps_and_a_zero_divisor_gives_zero
    { char: 8, int: 32, long: 64 }.each do |type, bits|
      half = 1 << (bits - 1)
      table = %i[+ * / %].to_h do |name|
        plain = ->(a, b) { b.zero? && name != :+ ? 0 : ((a.public_send(name, b) + half) % (2 * half)) - half }
        [name, [->(a, b) { a.public_send(name, b) }, plain]]
      end

      assert_operations table, [-half, -5, half - 1].product([-1, 0, 3, half - 1]), type:
    end
  end

  def test_a_narrow_type_wraps_at_each_step_of_a_fused_expression
    assert_equal [((200 + 100) % 256) / 2], ((array([200], :uchar) + 100) / 2).to_a
  end

  def test_a_fused_expression_rounds_at_each_step
    x = 1 + (2.0**-12)
    single = ->(value) { [value].pack("f").unpack1("f") }

    assert_equal [single[single[x * x] - 1]], ((floats([x]) * floats([x])) - 1).to_a
  end

  def test_a_cast_to_an_integer_truncates_and_saturates
    assert_equal [1, -1, 127, -128, 0, 127], floats([1.9, -1.9, 300, -1e20, NAN, INFINITY]).cast_to(:char).to_a
  end

  def test_a_cast_between_integers_wraps
    assert_equal [255.0, 44.0], array([-1, 300]).cast_to(:uchar).cast_to(:float).to_a
  end

  def test_promotion_is_numpys
    need_doubles
    [%i[char uchar short], %i[uchar ushort ushort], %i[int uint long], %i[long ulong double], %i[uint long long],
     %i[short float float], %i[int float double], %i[float double double], %i[char ulong double]].each do |*both, type|
      a, b = both.map { array([1], _1) }

      assert_equal [type, type], [a + b, b * a].map(&:element_type), both.inspect
    end
  end

  def test_mixed_signs_keep_their_values
    assert_equal [-1 + (2**32) - 2], (array([-1]) + array([(2**32) - 2], :uint)).to_a
    assert_equal [1], (array([-1], :long) < array([1], :ulong)).to_a
  end

  def test_a_ruby_scalar_does_not_widen
    need_doubles
    bytes = array([1], :uchar)

    assert_equal %i[uchar float float double],
                 [bytes + 1, 0.1 * floats([1]), floats([1]) + (2**40), bytes * 0.5].map(&:element_type)
    assert_error(RangeError, 300, "uchar") { bytes + 300 }
    assert_equal [1], (bytes < 300).to_a
  end

  def test_broadcasting_lines_up_the_last_dimensions
    a, b = [[2, 1, 3], [4, 1]].map { |shape| PlainArray.build(shape) { random.rand(100) } }

    assert_equal PlainArray.build([2, 4, 3]) { a.at(_1) + b.at(_1) }.to_a, (array(a.to_a) + array(b.to_a)).to_a
  end

  def test_operands_that_make_no_sense_are_refused
    assert_raises(TypeError) { counting(2) + "1" } # rubocop:disable Style/StringConcatenation
    assert_raises(TypeError) { floats([1]) & 1 }
    assert_raises(ArgumentError, OpenCL::Error) { counting(1) + array([1], context: fresh_context) }
  end
end
