# frozen_string_literal: true

require "test_helper"

# Promises 2 and 4, for mapped memory.
class MappedLifetimeTest < ClverbsTest
  parallelize_me!

  # A view waits by itself, but a script may look at its own USE_HOST_PTR memory instead.
  isolated "a block begins only once its memory has arrived" do
    buffer = ints(1)
    arrival = nil
    spy = Module.new { define_method(:enqueue_map_buffer) { |*arguments| super(*arguments).tap { arrival, = _1 } } }
    OpenCL::CommandQueue.prepend(spy)

    assert_equal [true], Array.new(500) { buffer.map(:read) { arrival.complete? } }.uniq
  end

  READ_WRITE = [OpenCL::MAP_READ, OpenCL::MAP_WRITE].freeze

  isolated "a view and its slices and copies raise once unmapped" do
    buffer = zeros(MIB)
    views = buffer.map { |view| [view, view.slice(4, 8), view.dup] }
    views << mapped(buffer).tap { |view| queue.enqueue_unmap_mem_object(buffer, view).wait }
    buffer.release
    collect_garbage

    views.product([:read.to_proc, :to_a.to_proc, ->(v) { v.write("x") }, ->(v) { zeros(MIB).write(v) }]) do |view, use|
      assert_raises(OpenCL::ReleasedError) { use.call(view) }
    end
  end

  isolated "a view is closed as soon as its unmap is enqueued" do
    buffer = ints(1)
    view = mapped(buffer).write([2])
    queue.enqueue_unmap_mem_object(buffer, view, event_wait_list: gate)

    assert_raises(OpenCL::ReleasedError) { view.write([3]) }
    open_gate
    assert_equal [2], buffer.to_a
  end

  isolated "a second unmap raises and leaves a later mapping open" do
    buffer = ints(1)
    view = mapped(buffer)
    queue.enqueue_unmap_mem_object(buffer, view).wait
    later = mapped(buffer)

    assert_raises(OpenCL::ReleasedError) { queue.enqueue_unmap_mem_object(buffer, view) }
    assert_equal [[1], 1], [later.to_a, buffer.map_count]
  end

  isolated "only a mapping of that buffer is unmapped" do
    buffer = ints(1)
    view = mapped(buffer)

    assert_raises(OpenCL::Error::INVALID_VALUE) { queue.enqueue_unmap_mem_object(ints(2), view) }
    ["abcd", OpenCL.pinned_memory(4), nil].each do |wrong|
      assert_raises(TypeError, OpenCL::Error::INVALID_VALUE) { queue.enqueue_unmap_mem_object(buffer, wrong) }
    end
    assert_equal [1], view.to_a
  end

  isolated "a view keeps its dropped buffer alive" do
    view = nil
    out_of_reach { view = mapped(OpenCL.buffer("x" * 4 * MIB)) }
    collect_garbage

    assert_bytes "x" * 4 * MIB, view.read
  end

  isolated "releasing a buffer inside its map block leaves nothing dangling" do
    buffer = OpenCL.buffer("x" * 4 * MIB)
    seen = buffer.map do |view|
      buffer.release
      collect_garbage
      view.read(size: 4)
    rescue OpenCL::ReleasedError
      :released
    end

    assert_includes ["xxxx", :released], seen
  end

  isolated "a transfer from a view outlasts its unmap and its buffer" do
    data = random.bytes(4 * MIB)
    source = OpenCL.buffer(data)
    target = context.create_buffer(data.bytesize)
    view = mapped(source)
    context.create_command_queue(device).enqueue_write_buffer(target, view, event_wait_list: gate)
    queue.enqueue_unmap_mem_object(source, view)
    source.release
    collect_garbage
    open_gate
    queue.finish

    assert_bytes data, target.read
  end

  isolated "a map that is still waiting may be unmapped or dropped" do
    buffer = ints(1)
    out_of_reach do
      _, view = queue.enqueue_map_buffer(buffer, READ_WRITE, event_wait_list: gate)
      queue.enqueue_unmap_mem_object(buffer, view)
      queue.enqueue_map_buffer(zeros(MIB), READ_WRITE)
    end
    collect_garbage
    open_gate
    queue.finish

    assert_equal [1], buffer.to_a
  end

  isolated "a thread that reads while another unmaps gets whole data or an error" do
    data = "x" * 8 * MIB
    10.times do
      buffer = OpenCL.buffer(data)
      view = mapped(buffer)
      reader = Thread.new do
        loop { break :torn unless view.read == data }
      rescue OpenCL::ReleasedError
        :released
      end
      sleep 0.002
      queue.enqueue_unmap_mem_object(buffer, view).wait
      buffer.release
      assert_equal :released, reader.value
    end
  end

  private

  def mapped(buffer) = queue.enqueue_map_buffer(buffer, READ_WRITE, blocking: true).last
end
