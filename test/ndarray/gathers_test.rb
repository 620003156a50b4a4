# frozen_string_literal: true

require_relative "cost_case"

# A gather checks its positions at the call, and again only once they may have changed.
class NDArrayGathersTest < NDArrayCostCase
  # Each puts a value at index 1.
  CHANGES = {
    assignment: ->(positions, value) { positions[1] = value },
    assignment_to_a_view: ->(positions, value) { positions[1..][0] = value },
    store: ->(positions, value) { positions.store([2, value, 1]) },
    a_kernel: ->(positions, value) { program.add(queue, 1, positions, value - positions[1], global_work_offset: [1]) },
    a_kernel_given_a_view: ->(positions, value) { program.add(queue, 1, positions[1..], value - positions[1]) }
  }.freeze

  def setup
    @table = floats([10, 20, 30])
    @positions = array([2, 0, 1])
  end

  CHANGES.each do |name, change|
    define_method("test_positions_are_checked_again_after_#{name}") do
      earlier = @table[@positions]
      instance_exec(@positions, 3, &change)

      assert_error(IndexError, 3, "[3]") { @table[@positions] }
      instance_exec(@positions, -2, &change)

      assert_equal [[30, 20, 20], [30, 10, 20]], [@table[@positions], earlier].map(&:to_a)
    end
  end

  def test_positions_are_checked_again_after_each_launch_of_a_kernel_that_keeps_them
    kernel = program.create_kernel("add")
    kernel.set_args(@positions, -3)

    assert_equal [30, 10, 20], @table[@positions].to_a
    queue.enqueue_ndrange_kernel(kernel, [3])

    assert_equal [30, 10, 20], @table[@positions].to_a
    queue.enqueue_ndrange_kernel(kernel, [3])

    assert_error(IndexError, -6, "[3]") { @table[@positions] }
  end

  def test_a_view_of_positions_is_checked_again_after_its_array_changes
    view = @positions[1..]

    assert_equal [10, 20], @table[view].to_a
    @positions[2] = 3

    assert_error(IndexError, 3, "[3]") { @table[view] }
  end

  def test_unchanged_positions_are_read_once_and_checked_against_each_array
    assert_equal([1, 0], Array.new(2) { cost { @table[@positions] }[:launches] })
    assert_error(IndexError, 2, "[2]") { @table[..1][@positions] }
  end
end
