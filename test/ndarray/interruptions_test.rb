# frozen_string_literal: true

require_relative "cost_case"

# Running a plan survives interrupts and other threads.
class NDArrayInterruptionsTest < NDArrayCostCase
  Stop = Class.new(StandardError)

  def test_an_evaluation_that_is_interrupted_in_its_build_can_be_repeated
    rows = numbers(20, 20)
    x = upload(rows)
    result = (x - x.max(axis: 0)).min(axis: 1)
    before = pool.lent_bytes
    spent = cost { assert_raises(Stop) { interrupted_in_a_build { result.evaluate } } }

    assert_equal [{ builds: 1, launches: 0 }, before], [spent, pool.lent_bytes]
    assert_equal 2, cost { assert_values plain_result(rows), Thread.new { result.to_a }.value }[:launches]
  end

  def test_an_assignment_that_is_interrupted_in_its_build_changes_nothing_and_can_be_repeated
    values = numbers(20)
    x = upload(values)
    assign = -> { x[1..] = x[1..] - x[..-2] }

    assert_raises(Stop) { interrupted_in_a_build(&assign) }
    assert_values values, x
    assign.call

    assert_values [values.first, *values.each_cons(2).map { |a, b| b - a }], x
  end

  def test_threads_evaluate_expressions_that_share_pending_parts
    rows = numbers(20, 20)
    x = upload(rows)
    5.times do |round|
      shifted = x + round
      shared = (shifted - shifted.max(axis: 0)).min(axis: 1)
      results = Array.new(4) { |n| Thread.new { (n.zero? ? shared : shared + n).to_a } }.map(&:value)

      assert_values Array.new(4) { |n| plain_result(rows).map { _1 + n } }, results
    end
  end

  def test_threads_that_ask_for_one_expression_at_once_compute_it_once
    result = filled(2, 20) * 3

    assert_one_kernel { assert_equal [[6] * 20] * 4, Array.new(4) { Thread.new { result.to_a } }.map(&:value) }
  end

  private

  def plain_result(rows) = rows.map { |row| row.zip(rows.transpose).map { |value, column| value - column.max }.min }

  # A build is counted just before it leaves the GVL, and cannot go on afterwards until this thread lets it.
  def interrupted_in_a_build
    builds = NDArray.statistics[:builds]
    worker = Thread.new do
      Thread.current.report_on_exception = false
      yield
    end
    Thread.pass while worker.alive? && NDArray.statistics[:builds] == builds
    worker.raise(Stop)
    worker.join
  end
end
