# frozen_string_literal: true

require_relative "matmul_case"

# Products that are large enough for the tuned kernels, at sizes that fill no tile, strip or slab.
class TunedMatmulTest < MatmulCase
  Tunings::NAMES.each do |tuning|
    define_method("test_awkward_sizes_and_transposed_views_when_tuned_for_a_#{tuning}") do
      [[32, 64], [259, 66], [35, 129]].each do |k, n|
        assert_every_layout tall(k, n), numbers(k, n), type: :float, context: tuned(tuning)
      end
    end

    define_method("test_doubles_keep_their_precision_when_tuned_for_a_#{tuning}") do
      skip "#{device.name} has no doubles" unless doubles?
      assert_product tall(35, 66, range: 0..(2**23)), numbers(35, 66, range: 0..(2**23)),
                     type: :double, context: tuned(tuning)
    end

    define_method("test_integers_wrap_when_tuned_for_a_#{tuning}") do
      { char: 8, long: 64 }.each do |type, bits|
        half = 2**(bits - 1)
        range = -half...half

        assert_wraps tall(35, 66, range:), numbers(35, 66, range:), half, type:, context: tuned(tuning)
      end
    end

    define_method("test_stacks_broadcast_when_tuned_for_a_#{tuning}") do
      STACKS.each do |a, b|
        assert_product stacked(*a) { tall(33, 65) }, numbers(*b, 33, 65), type: :float, context: tuned(tuning)
      end
    end

    define_method("test_slices_expressions_and_transposed_stacks_are_operands_when_tuned_for_a_#{tuning}") do
      left = stacked(2) { tall(33, 65) }
      right = numbers(34, 66)
      a, b = [left.map(&:transpose), right].map { OpenCL.array(_1, type: :float, context: tuned(tuning)) }
      expected = product(left, right[1..].map { |row| row[1..].map { _1 * 2 } })

      assert_result expected, a.transpose(0, 2, 1).matmul(b[1.., 1..] * 2)
    end

    define_method("test_a_product_may_be_assigned_to_its_own_operand_when_tuned_for_a_#{tuning}") do
      left = tall(66, 65)
      right = numbers(66, 65)
      a, b = [left, right].map { OpenCL.array(_1, type: :float, context: tuned(tuning)) }
      a[true, 1..] = a.matmul(b) + a[true, 1..]
      expected = left.zip(product(left, right)).map { |(first, *rest), sums| [first, *rest.zip(sums).map(&:sum)] }

      assert expected == a.to_a
    end

    define_method("test_infinity_stays_in_its_own_row_when_tuned_for_a_#{tuning}") do
      left = tall(33, 65, range: 1..9).tap { _1[1] = [Float::INFINITY, *_1[1].drop(1)] }

      assert_product left, numbers(33, 65, range: 1..9), type: :float, context: tuned(tuning)
    end
  end

  private

  def tuned_kernel? = true
  def stacked(*extents, &) = extents.empty? ? yield : Array.new(extents.first) { stacked(*extents.drop(1), &) }

  # A left operand with enough rows to give each compute unit a tile of the product. They are drawn from a few, so
  # that Ruby has few sums to work out.
  def tall(terms, columns, **options)
    rows = numbers(11, terms, **options)
    Array.new((device.max_compute_units * (columns < 128 ? 64 : 128)) + 3) { rows.sample(random:) }
  end
end
