# frozen_string_literal: true

require_relative "core_case"

# Every operation with every type, beside plain Ruby.
class NDArrayEveryTypeTest < NDArrayCoreCase
  TYPES = %i[bool char uchar short ushort int uint long ulong float double].freeze
  SAME = ->(a, _) { a }
  TRUTH = ->(truth) { truth ? 1 : 0 }

  ARITHMETIC = {
    **%i[+ - * % **].to_h { |name| [name, [->(a, b) { a.send(name, b) }]] },
    **%i[abs floor ceil round].to_h { |name| [name, [->(a, _) { a.send(name) }]] },
    **%i[> >= < <=].to_h { |name| [name, [->(a, b) { a.send(name, b) }, ->(a, b) { TRUTH[a.send(name, b)] }]] },
    "/": [->(a, b) { (a / b).floor }], rint: [->(a, _) { a.rint }, SAME], trunc: [->(a, _) { a.trunc }, SAME],
    "-@": [->(a, _) { -a + a }], sign: [->(a, _) { a.sign }, ->(a, _) { a <=> 0 }],
    eq: [->(a, b) { a.eq(b) + (a.ne(b) * a) }, ->(a, b) { a == b ? 1 : a }],
    maximum: [->(a, b) { a.maximum(b) }, ->(*both) { both.max }],
    minimum: [->(a, b) { a.minimum(b) }, ->(*both) { both.min }],
    isfinite: [->(a, _) { a.isfinite ^ a.isnan ^ a.isinf }, ->(*) { 1 }]
  }.freeze
  BITS = { **%i[& | ^ << >>].to_h { |name| [name, [->(a, b) { a.send(name, b) }]] }, "~": [->(a, _) { ~~a }] }.freeze
  # Each real function converts in the same way.
  REALS = { sqrt: [->(a, _) { a.sqrt }, ->(a, _) { Math.sqrt(a) }],
            hypot: [->(a, b) { a.hypot(b) }, Math.method(:hypot)],
            atan2: [->(a, b) { a.atan2(b) }, Math.method(:atan2)] }.freeze

  TYPES.each do |type|
    define_method("test_elementwise_operations_on_#{type}") do
      need_doubles if type == :double
      table = { **ARITHMETIC, **(%i[float double].include?(type) ? {} : BITS), **REALS }
      cases = type == :bool ? [[0, 1], [1, 1]] : [[5, 2], [3, 3], [4, 1]]
      assert_operations table, cases, type:, tolerance: 1e-6
    end

    define_method("test_reductions_of_#{type}") do
      need_doubles if type == :double
      values = extremes(type)
      a = array(values, type)

      assert_equal [*values.minmax, *values.minmax.map { values.index(_1) }], [a.min, a.max, a.argmin, a.argmax]
      assert_equal [2, 0.5], array([1, 0, 1, 0], type).then { [_1.sum, _1.mean] }
    end

    define_method("test_scans_sorts_and_products_of_#{type}") do
      need_doubles if type == :double
      values = extremes(type)
      a = array([[1, 0], [1, 1]], type)

      assert_equal values.sort, array(values, type).sort.to_a
      assert_equal [[1, 1], [2, 3]], a.cumsum.to_a
      assert_equal [[1, 0], [type == :bool ? 1 : 2, 1]], a.matmul(a).to_a
    end
  end

  private

  def extremes(type)
    return [1, 0, 1] if type == :bool
    return [1, -INFINITY, INFINITY, 0] if %i[float double].include?(type)

    bits = 8 * OpenCL::ElementType[type].size
    type.start_with?("u") ? [1, 0, (2**bits) - 1] : [1, -(2**(bits - 1)), (2**(bits - 1)) - 1]
  end
end
