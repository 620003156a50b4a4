# frozen_string_literal: true

require "test_helper"

# Promises 2 and 3, for Strings whose bytes are not simply their own.
class StringLifetimeTest < ClverbsTest
  parallelize_me!

  # The C library gives a block of this size back to the system, so that a use after free faults.
  SIZE = 33 * MIB

  isolated "a frozen String may be interned while it is being sent" do
    twin = -("x" * SIZE)
    sources = nil
    subclassed = Class.new(String).new("z" * SIZE).tap { |string| string.setbyte(0, "z".ord) }.freeze
    out_of_reach { sources = [("x" * SIZE).extend(Comparable).freeze, ("y" * SIZE).freeze.clone, subclassed] }
    buffers = send_behind_gate(sources)
    sources.each(&:-@)
    collect_garbage
    open_gate

    assert_bytes twin, buffers[0].read
    assert_bytes "y" * SIZE, buffers[1].read
    assert_bytes "z" * SIZE, buffers[2].read
  end

  isolated "bytes inside another String are not moved by compaction while they are sent" do
    tails = nil
    out_of_reach { tails = Array.new(2000) { ("abcd" * 100)[4..] }.each_slice(50).map(&:first) }
    buffers = send_behind_gate(tails)
    collect_garbage
    Array.new(4000) { "\xEE".b * 400 }
    open_gate

    assert_equal ["abcd" * 99], buffers.map(&:read).uniq
  end

  isolated "a String on one of Ruby's constants is not read into while it is being sent" do
    text = nil.inspect
    sent, = send_behind_gate([text])
    queue.enqueue_read_buffer(OpenCL.buffer("new"), text)
    open_gate
    queue.finish

    assert_equal %w[nil new nil], [sent.read, text, nil.inspect]
  end

  isolated "bytes that a copy took over during a send outlast that copy" do
    text = "o" * SIZE
    sent, = send_behind_gate([text])
    out_of_reach do
      text.dup
      queue.enqueue_read_buffer(OpenCL.buffer("new"), text)
    end
    collect_garbage
    open_gate

    assert_bytes "o" * SIZE, sent.read
  end

  private

  def send_behind_gate(strings)
    strings.map do |string|
      context.create_buffer(string.bytesize).tap { queue.enqueue_write_buffer(_1, string, event_wait_list: gate) }
    end
  end
end
