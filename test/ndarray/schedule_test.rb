# frozen_string_literal: true

require_relative "cost_case"

# Programs with reductions, scans, broadcasts and assignments that take one kernel, and store nothing on the way.
class NDArrayScheduleTest < NDArrayCostCase
  HEIGHT = 32
  WIDTH = 64
  BYTES = 4 * HEIGHT * WIDTH

  def self.in_each_tuning(behaviour, &)
    Tunings::NAMES.each do |tuning|
      define_method("test_#{behaviour.tr(" ", "_")}_when_tuned_for_a_#{tuning}") do
        tune_for(tuning)
        rows = numbers(HEIGHT, WIDTH)
        instance_exec(rows, upload(rows), &)
      end
    end
  end

  in_each_tuning "a softmax is one kernel" do |rows, x|
    powers = (x - x.max(axis: 1, keepdims: true)).exp
    softmax = powers / powers.sum(axis: 1, keepdims: true)

    assert_one_kernel { assert_values rows.map { plain_softmax(_1) }, softmax, tolerance: 1e-6 }
    assert_operator held_bytes, :<, 3 * BYTES
  end

  in_each_tuning "a layer norm is one kernel" do |rows, x|
    gains = numbers(WIDTH)
    centred = x - x.mean(axis: 1, keepdims: true)
    normed = centred / ((centred**2).mean(axis: 1, keepdims: true) + 1e-5).sqrt * upload(gains)

    assert_one_kernel { assert_values rows.map { plain_layer_norm(_1, gains) }, normed, tolerance: 1e-5 }
    assert_operator held_bytes, :<, 3 * BYTES
  end

  in_each_tuning "reductions that are evaluated together share a kernel" do |rows, x|
    results = [x.sum(axis: 1), x.max(axis: 1), x.argmin(axis: 1)]
    expected = rows.map { |row| [row.sum, row.max, row.index(row.min)] }.transpose

    assert_one_kernel { OpenCL.evaluate(*results) }
    assert_no_kernel { assert_equal expected, results.map(&:to_a) }
  end

  in_each_tuning "a stencil is assigned by one kernel into one new buffer" do |rows, x|
    expected = rows.map(&:dup)
    [*1..HEIGHT - 2].product([*1..WIDTH - 2]) do |i, j|
      expected[i][j] = rows[i - 1][j] + rows[i + 1][j] - rows[i][j - 1] - rows[i][j + 1]
    end

    assert_one_kernel do
      x[1..-2, 1..-2] = x[..-3, 1..-2] + x[2.., 1..-2] - x[1..-2, ..-3] - x[1..-2, 2..]

      assert_values expected, x
    end
    assert_equal 2 * BYTES, held_bytes
  end

  in_each_tuning "the broadcast of pairwise distances is never stored" do |rows, x|
    distances = ((x[true, :new, true] - x[:new, true, true])**2).sum(axis: 2)
    expected = rows.product(rows).map { |one, other| one.zip(other).sum { |a, b| (a - b)**2 } }

    assert_one_kernel { assert_values expected, distances }
    assert_equal BYTES + (4 * HEIGHT * HEIGHT), held_bytes
  end

  in_each_tuning "a scan fuses with what comes before and after it" do |rows, x|
    expected = rows.map { |row| row.each_index.map { |i| row[..i].sum { (2 * _1) + 1 } - row[i] } }

    assert_one_kernel { assert_values expected, ((2 * x) + 1).cumsum(axis: 1) - x }
  end

  def test_a_part_that_nothing_reads_is_assigned_in_place
    rows = numbers(HEIGHT, WIDTH)
    x, y = Array.new(2) { upload(rows) }

    assert_one_kernel { x[1.., true] = y[..-2, true] * 2 }
    assert_equal 2 * BYTES, held_bytes
    assert_values [rows.first, *rows[..-2].map { |row| row.map { _1 * 2 } }], x
  end

  private

  def plain_softmax(row)
    total = row.sum { Math.exp(_1) }
    row.map { Math.exp(_1) / total }
  end

  def plain_layer_norm(row, gains)
    mean = row.sum.fdiv(row.size)
    deviation = Math.sqrt((row.sum { (_1 - mean)**2 } / row.size) + 1e-5)
    row.zip(gains).map { |value, gain| (value - mean) / deviation * gain }
  end
end
