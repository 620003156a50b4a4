# frozen_string_literal: true

require "test_helper"
require "support/loaders"

# Promise 4: release is explicit or left to the GC, in any order, twice or never.
class ReleaseTest < ClverbsTest
  include Loaders
  parallelize_me!

  isolated "objects are released in any order and twice" do
    rounds = Array.new(4) { family }
    orders = [rounds[0].values, rounds[1].values.reverse, *rounds.drop(2).map { _1.values.shuffle(random:) }]

    orders.flatten.each do |object|
      refute_predicate object, :released?
      2.times { object.release }
      assert_predicate object, :released?
      assert_match(/released/, object.inspect)
    end
    collect_garbage
  end

  isolated "use after release raises" do
    members = family.each_value(&:release)
    members => { own:, own_queue:, buffer:, built:, kernel:, event:, pinned: }

    [
      -> { own.create_buffer(4) }, -> { own.devices }, -> { own_queue.finish }, -> { buffer.to_a },
      -> { buffer.write([1]) }, -> { built[:add] }, -> { built.add(queue, 1, ints(1), 1) }, -> { kernel.set_arg(1, 1) },
      -> { event.wait }, -> { pinned.read }, -> { program.add(queue, 1, buffer, 1) },
      -> { program.add(own_queue, 1, ints(1), 1) }, -> { queue.enqueue_marker([event]) },
      -> { queue.enqueue_ndrange_kernel(kernel, [1]) }, -> { ints(1).write(pinned) }
    ].each { |use| assert_raises(OpenCL::ReleasedError, "line #{use.source_location.last}", &use) }
  end

  isolated "children work on after their parents are released" do
    family => { own:, own_queue:, buffer:, built:, kernel: }
    [own, built].each(&:release)
    collect_garbage
    kernel.call(own_queue, 1, buffer, 10)

    assert_equal [12], buffer.to_a
  end

  isolated "a buffer released in flight lasts until its command ends" do
    source = ints(*1..1024)
    out = zeros(1024)
    program.copy(queue, 1024, source, out, event_wait_list: gate)
    source.release
    open_gate

    assert_equal [*1..1024], out.to_a
  end

  isolated "a slice does not dangle when its pinned memory is released" do
    memory = OpenCL.pinned_memory(MIB).tap { |pinned| pinned.write("abcd") }
    slice = memory.slice(0, 4)
    memory.release
    collect_garbage
    outcome = begin
      slice.read
    rescue OpenCL::ReleasedError
      :released
    end

    assert_includes ["abcd", :released], outcome
  end

  isolated "the GC is told of device memory" do
    zeros(4 * MIB).read(size: 4)
    warm = peak_memory
    most_alive = Array.new(150) do
      zeros(4 * MIB).read(size: 4)
      ObjectSpace.each_object(OpenCL::Buffer).count if random.rand(10).zero?
    end.compact.max

    assert_operator most_alive, :<, 60
    assert_operator peak_memory - warm, :<, 800 * MIB
  end

  isolated "a failed allocation is tried again after a collection", env: -> { with_faulty_loader("MAX_BUFFERS=16") } do
    assert_equal [64] * 100, Array.new(100) { context.create_buffer(64).size }
    assert_raises(OpenCL::Error::MEM_OBJECT_ALLOCATION_FAILURE) { Array.new(17) { context.create_buffer(64) } }
  end

  isolated "copying a wrapper or making a bare one cannot free a handle twice" do
    members = family.values
    copies = members.flat_map { |object| [-> { object.dup }, -> { object.class.allocate }] }.filter_map do |make|
      make.call.tap(&:release)
    rescue StandardError
      nil
    end
    (members + copies).each(&:release)
    collect_garbage

    assert_equal [1], ints(1).to_a
  end

  private

  def family
    own = OpenCL.create_context(device)
    own_queue = own.create_command_queue(device)
    buffer = own.buffer([1], type: :int)
    built = own.build(Fixtures.source(:basic))
    kernel = built.create_kernel("add")
    event = kernel.enqueue_with_args(own_queue, [1], buffer, 1)
    { own:, own_queue:, buffer:, built:, kernel:, event:, pinned: own.pinned_memory(4) }
  end
end
