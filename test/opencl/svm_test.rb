# frozen_string_literal: true

require "test_helper"
require "support/features"

class SVMTest < ClverbsTest
  include Features

  def setup = need(:svm)

  def test_it_has_the_size_and_alignment_asked_for
    svm = context.svm_alloc(100, alignment: 64)

    assert_kind_of OpenCL::SVMPointer, svm
    assert_equal [100, 0], [svm.size, svm.address % 64]
  end

  def test_a_kernel_works_on_it_and_map_comes_afterwards
    svm = svm_ints(1, 2, 3)
    rounds(50).times { program.add(queue, 3, svm, 1) }

    assert_equal [1, 2, 3].map { |value| value + rounds(50) }, ints_in(svm)
  end

  def test_each_way_of_setting_an_argument_takes_it
    svm = svm_ints(0)
    kernel = program.create_kernel("add").set_arg(1, 1)
    [
      -> { kernel.set_arg_svm_pointer(0, svm) }, -> { kernel.set_arg(0, svm) }, -> { kernel.args[0].set(svm) },
      -> { OpenCL.set_kernel_arg_svm_pointer(kernel, 0, svm) }
    ].each do |set|
      kernel.set_arg(0, zeros(1))
      set.call
      queue.enqueue_ndrange_kernel(kernel, [1])
    end

    assert_equal [4], ints_in(svm)
  end

  def test_a_slice_or_a_sum_points_into_the_same_memory
    svm = svm_ints(1, 2, 3, 4)
    program.add(queue, 1, svm.slice(4, 4), 10)
    program.add(queue, 2, svm + 8, 100)

    assert_equal [8, svm.address + 8], [(svm + 8).size, (svm + 8).address]
    assert_equal [1, 12, 103, 104], ints_in(svm)
  end

  def test_it_is_open_to_the_host_between_enqueue_map_and_unmap
    svm = svm_ints(1, 2)

    assert_predicate queue.enqueue_svm_map(svm, [OpenCL::MAP_READ, OpenCL::MAP_WRITE], blocking_map: true), :complete?
    svm.write(svm.to_a(:int).reverse, type: :int)
    queue.enqueue_svm_unmap(svm)
    program.add(queue, 2, svm, 10)
    assert_equal [12, 11], ints_in(svm)
  end

  def test_memcpy_goes_from_the_host_between_allocations_and_back
    first, second = Array.new(2) { context.svm_alloc(4) }
    target = +"......"
    queue.enqueue_svm_memcpy(first, "abcdef")
    queue.enqueue_svm_memcpy(second, first)
    queue.enqueue_svm_memcpy(second + 1, "XYZ", size: 2)
    queue.enqueue_svm_memcpy(target, second, blocking_copy: true)

    assert_equal "aXYd..", target
  end

  def test_fill_repeats_a_pattern_under_both_its_names
    svm = context.svm_alloc(16)
    queue.enqueue_svm_memfill(svm, OpenCL::Int1.new(7))
    queue.enqueue_svm_mem_fill(svm + 4, [-1, 5].pack("l*"), pattern_size: 4, size: 8)

    assert_equal [7, -1, -1, 7], ints_in(svm)
  end

  def test_migration_keeps_the_contents
    svm = svm_ints(1, 2)
    return assert_unsupported { queue.enqueue_svm_migrate_mem(svm) } unless version?(2.1)

    queue.enqueue_svm_migrate_mem([svm], sizes: [8], flags: OpenCL::MIGRATE_MEM_OBJECT_HOST)
    queue.enqueue_svm_migrate_mem(svm).wait
    assert_equal [1, 2], ints_in(svm)
  end

  def test_a_kernel_follows_a_pointer_to_memory_that_was_declared_to_it
    kernel = OpenCL.build("kernel void follow(global ulong *link) { *(global int *)link[0] += 1; }")[:follow]
    far = svm_ints(41)
    link = context.svm_alloc(8)
    link.map(:write) { |view| view.write([far.address], type: :ulong) }
    kernel.set_svm_ptrs([far]).call(queue, 1, link).wait

    assert_equal [42], ints_in(far)
  end

  def test_fine_grained_memory_needs_no_map
    return assert_unsupported { fine_svm(8) } unless fine_svm?

    svm = fine_svm(8).write([1, 2], type: :int)
    program.add(queue, 2, svm, 10).wait
    assert_equal [11, 12], svm.to_a(:int)
  end

  def test_enqueue_free_comes_after_earlier_commands
    svm = svm_ints(1, 2)
    out = zeros(2)
    program.copy(queue, 2, svm, out, event_wait_list: gate)
    freed = queue.enqueue_svm_free([svm])
    open_gate
    freed.wait

    assert_equal [1, 2], out.to_a
    assert_raises(OpenCL::ReleasedError) { ints_in(svm) }
  end

  def test_enqueue_free_with_a_block_leaves_the_freeing_to_it
    pointers = [svm_ints(1), svm_ints(2)]
    calls = []
    queue.enqueue_svm_free(pointers, user_data: :mine) { |*arguments| calls << arguments }.wait

    assert_eventually("the callback") { calls.any? }
    calls => [[owner, count, given, user_data]]
    assert_equal [queue, 2, pointers.map(&:address), :mine], [owner, count, given.map(&:address), user_data]
    assert_equal([[1], [2]], pointers.map { |svm| ints_in(svm) })
  end
end
