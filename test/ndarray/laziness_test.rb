# frozen_string_literal: true

require_relative "core_case"

# An expression's value is as of when it was written.
class NDArrayLazinessTest < NDArrayCoreCase
  CHANGES = {
    assignment: ->(a) { a[1] = 11 },
    assignment_to_a_view: ->(a) { a.reshape(1, 3)[0, 1..1] = 11 },
    store: ->(a) { a.store([0, 11, 2]) },
    a_kernel_on_the_same_queue: ->(a) { program.add(OpenCL.queue, 1, a, 10, global_work_offset: [1]) },
    a_kernel_on_another_queue: ->(a) { program.add(queue, 1, a, 10, global_work_offset: [1]) },
    a_kernel_given_a_view: ->(a) { program.add(queue, 1, a[1..], 10) }
  }.freeze

  CHANGES.each do |name, change|
    define_method("test_#{name}_changes_the_input_and_no_earlier_expression") do
      a = counting(3)
      direct = a + 1
      nested = direct + 1
      of_a_view = a[1..] + 1
      instance_exec(a, &change)

      assert_equal [[0, 11, 2], [1, 2, 3], [2, 3, 4], [2, 3]], [a, direct, nested, of_a_view].map(&:to_a)
    end
  end

  def test_assignment_to_an_expression_changes_neither_its_input_nor_its_dependants
    a = counting(3)
    b = a + 1
    c = b + 1
    b[0] = 50

    assert_equal [[0, 1, 2], [50, 2, 3], [2, 3, 4]], [a, b, c].map(&:to_a)
  end

  def test_an_expression_written_between_set_arg_and_the_launch
    a = counting(3)
    kernel = program.create_kernel("add")
    kernel.set_arg(0, a)
    kernel.set_arg(1, 10)
    snapshots = Array.new(2) { (a + 1).tap { queue.enqueue_ndrange_kernel(kernel, [3]) } }

    assert_equal [[1, 2, 3], [11, 12, 13], [20, 21, 22]], [*snapshots, a].map(&:to_a)
  end

  def test_a_strided_view_given_to_set_arg_follows_its_array
    a = counting(4)
    kernel = program.create_kernel("add")
    kernel.set_args(a[(0..).step(2)], 10)
    queue.enqueue_ndrange_kernel(kernel, [2])
    a[0] = 100
    queue.enqueue_ndrange_kernel(kernel, [2])

    assert_equal [110, 1, 22, 3], a.to_a
  end

  def test_kernels_that_keep_overlapping_views_see_what_each_other_wrote
    a = counting(4)
    kernels = [[a, 10], [a[2..], 100], [a[1..2], 1000]].map { program.create_kernel("add").set_args(*_1) }
    2.times { kernels.zip([4, 2, 2]) { |kernel, count| queue.enqueue_ndrange_kernel(kernel, [count]) } }

    assert_equal [20, 2021, 2222, 223], a.to_a
  end

  def test_changing_a_coerced_number_changes_no_other_use_of_it
    a = floats([1, 2])
    earlier = 7 * a
    a.coerce(7).first.then { |number| number[:new][0] = 1 }
    a.coerce(7).first.fill(2)

    assert_equal [[7, 14]] * 3, [earlier, 7 * a, a * 7].map(&:to_a)
  end

  def test_a_kernel_that_writes_its_input_sees_an_expression_as_it_was
    a = counting(3)
    program.copy(queue, 3, a + 1, a)

    assert_equal [1, 2, 3], a.to_a
  end

  def test_releasing_an_input_leaves_the_expression_its_value
    a = counting(3)
    b = a + 1
    a.release
    array([7, 7, 7])

    assert_equal [1, 2, 3], b.to_a
  end

  def test_a_reduction_along_an_axis_is_as_of_when_it_was_written
    a = counting(2, 3)
    sums = a.sum(axis: 1)
    a[0, 0] = 100

    assert_equal [3, 12], sums.to_a
  end

  def test_a_kernel_reads_expressions_and_strided_views
    [counting(3) + 1, counting(6)[(1..).step(2)], counting(6)[3..], counting(2, 3).transpose].each do |source|
      target = zeros(source.size)
      program.copy(queue, source.size, source, target)

      assert_equal source.to_a.flatten, target.to_a
    end
  end

  def test_a_kernel_writes_through_a_strided_view
    a = counting(2, 3)
    program.add(queue, 2, a[true, 1], 10)

    assert_equal [[0, 11, 2], [3, 14, 5]], a.to_a
  end

  def test_arrays_and_a_kernel_on_another_queue_take_turns
    a = counting(100_000)
    20.times do
      program.add(queue, a.size, a, 2)
      a += 1
    end

    assert_values [*60...100_060], a
  end

  def test_a_kernel_reads_one_view_twice_and_writes_another
    kernel = context.build(<<~CL)[:sum]
      kernel void sum(global const int *a, global const int *b, global int *out) {
        size_t i = get_global_id(0);
        out[i] = a[i] + b[i];
      }
    CL
    a = counting(2, 3)
    column = a[true, 1]
    kernel.call(queue, 2, column, column, a[true, 2])

    assert_equal [[0, 1, 2], [3, 4, 8]], a.to_a
  end

  def test_a_frozen_array_refuses_assignment_and_is_still_an_operand
    a = counting(3).dup.freeze

    assert_raises(FrozenError) { a[0] = 9 }
    assert_equal [1, 2, 3], (a + 1).to_a
  end

  def test_threads_evaluate_one_array_while_its_kernel_is_being_built
    lazy = array([1, 2, 3], context: fresh_context) + 1

    assert_equal [[2, 3, 4]] * 4, Array.new(4) { Thread.new { lazy.to_a } }.map(&:value)
  end

  def test_threads_share_an_expression
    shared = counting(1000) + 1
    sums = Array.new(4) { |n| Thread.new { Array.new(20) { (shared + n).to_a.sum }.uniq } }.map(&:value)

    assert_equal Array.new(4) { |n| [(1..1000).sum + (1000 * n)] }, sums
  end
end
