# frozen_string_literal: true

require "test_helper"
require "support/features"

class NativeKernelsTest < ClverbsTest
  include Features

  def setup = need(:native_kernels)

  def test_the_block_gets_its_arguments_packed_in_order
    seen = nil
    event = queue.enqueue_native_kernel(args: [OpenCL::Int1.new(7), OpenCL::Float1.new(1.5), "abcd"]) do |args|
      seen = args.read
    end
    event.wait

    assert_equal [[7, 1.5, "abcd"], "NATIVE_KERNEL"], [seen.unpack("lfa*"), event.command_type.name]
  end

  def test_it_needs_no_arguments_and_runs_once_on_a_thread_that_ruby_knows
    known = []
    queue.enqueue_native_kernel { known << Thread.list.include?(Thread.current) }
    queue.finish

    assert_equal [true], known
  end

  def test_it_works_on_buffers_in_order_with_other_commands
    from = ints(1, 2, 3)
    to = zeros(3)
    program.add(queue, 3, from, 10)
    factor = OpenCL::Long1.new(2)
    queue.enqueue_native_kernel(args: [factor, from, to], mem_list: { from => 1, to => 2 }) do |args, x, y|
      y.write(x.to_a(:int).map { |value| value * args.read.unpack1("q") }, type: :int)
    end
    program.add(queue, 3, to, 100)

    assert_equal [122, 124, 126], to.to_a
  end

  def test_it_waits_for_its_events_with_the_arguments_as_they_were
    text = +"before"
    seen = []
    event = queue.enqueue_native_kernel(args: [text], event_wait_list: gate) { |args| seen << args.read }
    text.replace("after!")

    assert_empty seen
    open_gate
    event.wait
    assert_equal ["before"], seen
  end

  def test_it_needs_a_block
    assert_raises(ArgumentError) { queue.enqueue_native_kernel }
  end
end
