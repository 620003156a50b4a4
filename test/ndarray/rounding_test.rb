# frozen_string_literal: true

require_relative "core_case"

# Faster methods and fused kernels give the numbers that plain ones do.
class NDArrayRoundingTest < NDArrayCoreCase
  include Tunings

  # Enough to fill two of a CPU's vectors, and to leave some over.
  BASES = [0.0, -0.0, INFINITY, -INFINITY, NAN, 1.0, -1.0, 4.0, -4.0, 0.25, -0.25, 2.5, -2.5, 7.0, 0.375, 1000.0,
           2.0**-30, 2.0**30, -(2.0**30)].freeze
  EXPONENTS = [3, -1.5, 0.5, -1, 2.5, -0.5, -4].freeze

  Tunings::NAMES.each do |tuning|
    define_method("test_small_powers_are_rubys_at_zeros_infinities_and_nan_when_tuned_for_a_#{tuning}") do
      x = floats(BASES, context: tuned(tuning))

      EXPONENTS.zip(OpenCL.evaluate(*EXPONENTS.map { x**_1 })) do |exponent, powers|
        BASES.zip(powers.to_a) { |base, power| assert_power base, exponent, power }
      end
    end

    define_method("test_a_result_has_the_same_bits_however_it_is_fused_when_tuned_for_a_#{tuning}") do
      x, y = Array.new(2) { floats(Array.new(21 * 19) { random.rand(0.1..3.0) }, context: tuned(tuning)) }
      stepwise = formula(x, y, &:evaluate).to_binary

      fusions(x, y).each { |way, result| assert stepwise == result.to_binary, "#{way}, the bits differ" }
    end
  end

  def test_small_powers_take_no_call_of_pow
    x = floats(BASES)

    assert_equal([1.7], [*EXPONENTS, 1.7].select { (x**_1).explain.include?("pow") })
  end

  private

  # Each step is given to the block. The product and the sum would round once if they were contracted.
  def formula(x, y, &step)
    step ||= :itself.to_proc
    step[step[step[step[step[x * y] + x]**-1.5].exp] / y]
  end

  def fusions(x, y)
    across = [x, y].map { _1.reshape(21, 19).transpose }
    { "in one kernel" => formula(x, y),
      "beside another output" => OpenCL.evaluate(formula(x, y), x * y).first,
      "read across its rows" => formula(*across).transpose,
      "inside a reduction" => (formula(x, y)[true, :new] * floats([1] * 20, context: x.context)).max(axis: 1) }
  end

  # Ruby gives a Complex where C gives NaN, also for minus infinity, which C takes for its opposite.
  def plain_power(base, exponent)
    power = (base == -INFINITY && exponent % 1 != 0 ? INFINITY : base)**exponent
    power.real? ? [power].pack("f").unpack1("f") : NAN
  end

  def assert_power(base, exponent, actual)
    expected = plain_power(base, exponent)
    about = "#{base} ** #{exponent}"
    return assert_in_epsilon(expected, actual, 1e-6, about) if expected.finite? && expected.nonzero?

    assert_equal expected.to_s, actual.to_s, about
  end
end
