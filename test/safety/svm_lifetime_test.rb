# frozen_string_literal: true

require "test_helper"
require "support/features"

# Promises 2 and 4, for shared virtual memory.
class SVMLifetimeTest < ClverbsTest
  include Features
  parallelize_me!

  RELEASED = OpenCL::ReleasedError

  isolated "coarse-grained memory is closed to the host unless it is mapped" do
    need :svm
    svm = context.svm_alloc(8)
    kept = svm.map(:write) { |view| view.write("abcdefgh") }

    assert_all_raise RELEASED, -> { svm.read }, -> { svm.write("x") }, -> { kept.read }, -> { (svm + 4).to_a(:int) }
    svm.map(:read) { |view| assert_raises(FrozenError) { view.write("x") } }
    queue.enqueue_svm_map(svm, OpenCL::MAP_READ, size: 4, blocking: true)
    assert_equal "abcd", svm.read(size: 4)
    assert_raises(RELEASED) { svm.read(offset: 4) }
  end

  isolated "an unmap needs a map" do
    need :svm
    svm = svm_ints(1)

    assert_raises(OpenCL::Error) { queue.enqueue_svm_unmap(svm) }
    assert_equal [1], ints_in(svm)
  end

  isolated "every use after free raises and a second free is harmless" do
    need :svm
    svm = fine_svm? ? fine_svm(MIB) : context.svm_alloc(MIB)
    slice = svm + 4
    svm.free
    [svm, slice].each(&:free)
    context.svm_free(svm)
    collect_garbage

    [svm, slice].each do |gone|
      assert_all_raise RELEASED, -> { gone.read }, -> { gone.write("x") }, -> { gone.map(:read) { flunk } },
                       -> { program.add(queue, 1, gone, 1) }, -> { queue.enqueue_svm_memfill(gone, "x") },
                       -> { queue.enqueue_svm_memcpy(blank(4), gone) }, -> { queue.enqueue_svm_memcpy(gone, "abcd") },
                       -> { queue.enqueue_svm_map(gone, OpenCL::MAP_READ) }, -> { program[:add].set_svm_ptrs(gone) }
    end
  end

  isolated "memory freed or dropped in flight lasts until its commands end" do
    need :svm
    data = random.bytes(4 * MIB)
    out = zeros(MIB)
    target = blank(data.bytesize)
    queue.enqueue_marker(gate)
    out_of_reach do
      freed, dropped = Array.new(2) { context.svm_alloc(data.bytesize) }
      queue.enqueue_svm_memcpy(freed, data.reverse.reverse)
      queue.enqueue_svm_memcpy(dropped, freed)
      program.copy(queue, MIB, freed, out)
      queue.enqueue_svm_memcpy(target, dropped)
      freed.free
    end
    collect_garbage
    open_gate
    queue.finish

    assert_bytes data, target
    assert_bytes data, out.read
  end

  isolated "a kernel holds an argument that was dropped" do
    need :svm
    out = zeros(2)
    kernel = program.create_kernel("copy")
    out_of_reach { kernel.set_args(svm_ints(*[3, 4] * (MIB / 4)), out) }
    collect_garbage
    queue.enqueue_ndrange_kernel(kernel, [2])

    assert_equal [3, 4], out.to_a
  end

  isolated "a kernel whose list of indirect SVM was emptied keeps its arguments and launches without that SVM" do
    need :svm
    values = ints(1)
    far = context.svm_alloc(4 * MIB)
    kernel = program.create_kernel("add").set_svm_ptrs([far])
    kernel.set_args(values, 2)
    kernel.set_svm_ptrs([])
    far.free
    queue.enqueue_ndrange_kernel(kernel, [1])

    assert_equal [3], values.to_a
  end

  isolated "freeing inside a map block closes the view" do
    need :svm
    svm = context.svm_alloc(4 * MIB)

    svm.map(:read_write) do |view|
      svm.free
      assert_raises(RELEASED) { view.write("x") }
    end
  end

  isolated "a slice outlives its dropped allocation and released context" do
    need :svm
    slice = nil
    own = OpenCL.create_context(device)
    own_queue = own.create_command_queue(device)
    out_of_reach { slice = own.svm_alloc(4 * MIB) + MIB }
    own.release
    collect_garbage
    target = blank(4)
    own_queue.enqueue_svm_memfill(slice, "ab")
    own_queue.enqueue_svm_memcpy(target, slice, blocking: true)

    assert_equal "abab", target
  end
end
