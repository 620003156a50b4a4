# frozen_string_literal: true

require "test_helper"

# Promise 2: what is in flight stays alive and in place.
class InFlightTest < ClverbsTest
  parallelize_me!

  isolated "host data dropped during a transfer stays alive and in place" do
    need_library "narray"
    # The smallest String is stored inside its object, which compaction would move.
    payloads = [8, 4096, 8 * MIB].map { |size| random.bytes(size) }
    buffers = payloads.map { |data| context.create_buffer(data.bytesize) }
    queue.enqueue_marker(gate)
    out_of_reach do
      buffers.zip(payloads) do |buffer, data|
        queue.enqueue_write_buffer(buffer, data.reverse.reverse)
        queue.enqueue_read_buffer(buffer, blank(data.bytesize))
        queue.enqueue_read_buffer(buffer, NArray.byte(data.bytesize))
        queue.enqueue_read_buffer(buffer, io_buffer { IO::Buffer.new(data.bytesize) })
      end
    end
    collect_garbage
    open_gate
    queue.finish

    payloads.zip(buffers) { |data, buffer| assert_bytes data, buffer.read }
  end

  isolated "short Strings are not moved by compaction while they are read into" do
    buffer = OpenCL.buffer("abcdefgh")
    targets = Array.new(2000) { blank(8) }.each_slice(20).map(&:first)
    targets.each { |target| queue.enqueue_read_buffer(buffer, target, event_wait_list: gate) }
    collect_garbage
    open_gate
    queue.finish

    assert_equal ["abcdefgh"], targets.uniq
  end

  isolated "a String is locked until the last of its commands ends" do
    data = "abcd".b
    second_gate = context.create_user_event
    buffers = [zeros(4, :uchar), zeros(4, :uchar)]
    first = queue.enqueue_write_buffer(buffers[0], data, event_wait_list: gate)
    second = context.queue.enqueue_write_buffer(buffers[1], data, event_wait_list: second_gate)

    assert_locked data
    open_gate
    first.wait
    assert_locked data
    second_gate.set_status(OpenCL::COMPLETE)
    second.wait
    assert_unlocked data
    assert_equal %w[abcd abcd], buffers.map(&:read)
  end

  isolated "a hold ends before any wait or callback reports completion" do
    buffer = ints(1)
    waits = [
      :wait.to_proc, ->(_) { queue.finish }, ->(event) { OpenCL.wait_for_events([event]) },
      ->(_) { queue.enqueue_marker.wait }, ->(event) { Thread.pass until event.complete? },
      ->(event) { Thread.pass until event.command_execution_status == OpenCL::COMPLETE }
    ]

    (waits * 30).each do |wait|
      target = blank(4)
      wait.call(queue.enqueue_read_buffer(buffer, target))
      assert_unlocked target
    end
    target = blank(4)
    queue.enqueue_read_buffer(buffer, target).set_callback(OpenCL::COMPLETE) { target << "!" }
    assert_eventually("a callback that appends") { target.bytesize == 5 }
  end

  isolated "a hold ends with no further call" do
    target = blank(4)
    queue.enqueue_read_buffer(ints(7), target)

    assert_eventually("the unlock") do
      target << "!"
    rescue RuntimeError
      false
    end
    assert_equal 7, target.unpack1("l")
  end

  isolated "a refused command holds nothing" do
    target = blank(4)
    unreadable = context.create_buffer(4, flags: OpenCL::Mem::HOST_NO_ACCESS)

    assert_raises(OpenCL::Error::INVALID_OPERATION) { queue.enqueue_read_buffer(unreadable, target) }
    assert_unlocked target
  end

  isolated "an IO Buffer in flight cannot be freed or resized" do
    target = io_buffer { IO::Buffer.new(4) }
    event = queue.enqueue_read_buffer(OpenCL.buffer("abcd"), target, event_wait_list: gate)

    assert_raises(IO::Buffer::LockedError) { target.free }
    assert_raises(IO::Buffer::LockedError) { target.resize(MIB) }
    open_gate
    event.wait
    assert_equal ["abcd", false], [target.get_string, target.locked?]
  end

  isolated "freeing the parent of an IO Buffer slice in flight harms nothing" do
    data = random.bytes(MIB)
    buffer = zeros(MIB, :uchar)
    parent = io_buffer { IO::Buffer.new(2 * MIB) }
    parent.set_string(data, MIB)
    queue.enqueue_write_buffer(buffer, parent.slice(MIB, MIB), event_wait_list: gate)
    queue.enqueue_read_buffer(buffer, parent.slice(0, MIB))
    parent.free
    collect_garbage
    open_gate

    assert_error(StandardError, "stored") { queue.finish }
    assert_bytes data, buffer.read
  end

  isolated "pinned memory released in flight lasts until its command ends" do
    data = random.bytes(MIB)
    buffer = zeros(MIB, :uchar)
    pinned = OpenCL.pinned_memory(MIB).tap { |memory| memory.write(data) }
    queue.enqueue_write_buffer(buffer, pinned, event_wait_list: gate)
    pinned.release
    collect_garbage
    open_gate

    assert_bytes data, buffer.read
  end

  isolated "the dropped host data of a USE_HOST_PTR buffer stays alive" do
    buffer = nil
    out_of_reach do
      buffer = context.create_buffer(4 * MIB, flags: OpenCL::Mem::USE_HOST_PTR, host_ptr: [1].pack("l") * MIB)
    end
    collect_garbage
    program.add(queue, MIB, buffer, 2)

    assert_bytes [3].pack("l") * MIB, buffer.read
  end

  isolated "USE_HOST_PTR data stays locked until the driver destroys the buffer" do
    host = [1].pack("l") * 1024
    buffer = context.create_buffer(4096, flags: OpenCL::Mem::USE_HOST_PTR, host_ptr: host)
    program.add(queue, 1024, buffer, 2, event_wait_list: gate)
    buffer.release
    collect_garbage

    assert_locked host
    open_gate
    queue.finish
    assert_eventually("the unlock") do
      host << "!"
    rescue RuntimeError
      false
    end
  end

  isolated "a kernel holds a temporary buffer given to set_arg" do
    out = zeros(1024)
    kernel = program.create_kernel("copy")
    out_of_reach { kernel.set_arg(0, ints(*1..1024)) }
    kernel.set_arg(1, out)
    collect_garbage
    8.times { ints(*[-1] * 1024) }
    queue.enqueue_ndrange_kernel(kernel, [1024])

    assert_equal [*1..1024], out.to_a
  end

  isolated "a kernel lets go of an argument once it is replaced or its one launch has ended" do
    destroyed = []
    set, passed = %i[set passed].map { |name| ints(1).set_destructor_callback { destroyed << name } }
    kernel = program.create_kernel("add")
    kernel.set_arg(0, set)
    program.add(queue, 1, passed, 1).wait.release
    [set, passed].each(&:release)

    assert_eventually("the launch's argument is destroyed") { destroyed.any? }
    assert_equal [:passed], destroyed
    kernel.set_arg(0, ints(2))
    assert_eventually("the replaced argument is destroyed") { destroyed == %i[passed set] }
  end

  isolated "a child holds its parents" do
    kernel = own_queue = values = nil
    out_of_reach do
      own = OpenCL.create_context(device)
      kernel = own.build(Fixtures.source(:basic)).create_kernel("add")
      own_queue = own.create_command_queue(device)
      values = own.buffer([1], type: :int)
    end
    collect_garbage
    kernel.call(own_queue, 1, values, 1)

    assert_equal [2], values.to_a
    assert_equal own_queue.context, kernel.program.context
  end

  isolated "dropping or releasing pending events and their queue never blocks" do
    values = ints(0)
    held = gate
    out_of_reach do
      program.add(context.create_command_queue(device), 1, values, 1, event_wait_list: held)
    end
    queue.enqueue_marker(gate).release
    queue.release
    collect_garbage
    open_gate

    assert_equal [1], values.to_a
  end
end
