# frozen_string_literal: true

require "test_helper"

# Promise 3: Ruby's rules hold.
class RubyRulesTest < ClverbsTest
  parallelize_me!

  isolated "nothing frozen is written to" do
    need_library "narray"
    buffer = OpenCL.buffer("abcd")
    text = "keep"

    [text, [0, 0, 0, 0].freeze, NArray.byte(4).freeze].each do |target|
      assert_raises(FrozenError) { queue.enqueue_read_buffer(buffer, target, blocking: true) }
      assert_raises(FrozenError) { buffer.read(into: target) }
    end
    assert_raises(FrozenError) { context.create_buffer(4, flags: OpenCL::Mem::USE_HOST_PTR, host_ptr: text) }
    assert_equal %w[k e e p].join, text
  end

  isolated "a frozen String is a source for several commands at once" do
    data = random.bytes(4096).freeze
    buffers = Array.new(2) { zeros(4096, :uchar) }
    buffers.each { |buffer| queue.enqueue_write_buffer(buffer, data, event_wait_list: gate) }
    collect_garbage
    open_gate

    assert_equal [data, data], buffers.map(&:read)
  end

  isolated "reading into a String leaves those that shared its bytes alone" do
    buffer = OpenCL.buffer("n" * 4000)
    original = "o" * 4096
    copy = original.dup
    tail = original[96..]
    witness = original.dup
    [copy, tail, original].each { |target| queue.enqueue_read_buffer(buffer, target, blocking: true) }

    assert_equal "o" * 4096, witness
    assert_equal([4000] * 3, [copy, tail, original].map { |target| target.count("n") })
  end

  isolated "USE_HOST_PTR unshares its String" do
    original = [1].pack("l") * 1024
    buffer = context.create_buffer(4096, flags: OpenCL::Mem::USE_HOST_PTR, host_ptr: original.dup)
    program.add(queue, 1024, buffer, 1)

    assert_equal [2], buffer.read.unpack("l*").uniq
    assert_equal [1], original.unpack("l*").uniq
  end

  isolated "a String that is still being sent is not read into while it shares its bytes" do
    original = "o" * 4096
    copy = original.dup
    sent = zeros(4096, :uchar)
    queue.enqueue_write_buffer(sent, copy, event_wait_list: gate)
    queue.enqueue_read_buffer(OpenCL.buffer("n" * 4096), copy)
    open_gate
    queue.finish

    assert_equal ["o" * 4096, "o" * 4096, "n" * 4096], [original, sent.read, copy]
  end

  isolated "a String forgets what it knew of its characters once the device has written to it" do
    target = +"abcd"
    event = queue.enqueue_read_buffer(OpenCL.buffer("éé"), target, event_wait_list: gate)

    assert_predicate target, :ascii_only?
    open_gate
    event.wait
    assert_equal [false, 2], [target.ascii_only?, target.length]
    OpenCL.buffer("\xFF" * 4).read(into: target)
    refute_predicate target, :valid_encoding?
  end
end
