# frozen_string_literal: true

require "test_helper"

# Promise 7: threads may share a kernel or a queue.
class ThreadsTest < ClverbsTest
  parallelize_me!

  # Gives way to other threads in the middle of a launch's argument conversion.
  Yielding = Struct.new(:value) do
    def to_kernel_argument(_writable)
      Thread.pass
      value
    end
  end

  isolated "threads that share a kernel and a queue never get each others arguments" do
    kernel = program[:add]
    shared = queue
    threads = (1..6).map do |amount|
      Thread.new do
        values = ints(0)
        400.times do
          kernel.call(shared, 1, values, Yielding.new(amount))
          kernel.enqueue_with_args(shared, [1], values, Yielding.new(amount))
          program.add(shared, 1, values, amount)
        end
        values.to_a.first
      end
    end

    assert_equal (1..6).map { |amount| 1200 * amount }, threads.map(&:value)
  end

  isolated "an argument conversion may itself launch the same kernel" do
    inner = ints(0)
    outer = ints(0)
    launch = -> { program.add(queue, 1, inner, 5) }
    amount = Object.new
    amount.define_singleton_method(:to_kernel_argument) { |_| launch.call && 7 }
    program.add(queue, 1, outer, amount)

    assert_equal [[5], [7]], [inner.to_a, outer.to_a]
  end

  isolated "threads that start together agree on the defaults" do
    defaults = Array.new(6) { Thread.new { [OpenCL.queue, OpenCL.context] } }.map(&:value)

    assert_equal [[OpenCL.queue, OpenCL.context]], defaults.uniq
  end

  isolated "releasing a buffer under a thread that uses it only raises there" do
    20.times do
      buffer = zeros(MIB)
      user = Thread.new do
        loop { buffer.read }
      rescue OpenCL::ReleasedError => e
        e
      end
      sleep random.rand(0.005)
      buffer.release

      assert_instance_of OpenCL::ReleasedError, user.value
    end
  end

  isolated "many threads wait for one event" do
    event = queue.enqueue_marker(gate)
    waiters = Array.new(8) { Thread.new { event.wait.complete? } }
    sleep 0.05
    open_gate

    assert_equal [true] * 8, waiters.map(&:value)
  end
end
