# frozen_string_literal: true

require "test_helper"
require "support/busy_device"

# Promise 5: waits leave the GVL and can be interrupted.
class WaitsTest < ClverbsTest
  include BusyDevice

  # The promise is 100 ms. The rest is for a loaded machine.
  PROMPT = 0.5

  isolated "another thread can end every kind of wait" do
    each_wait do |wait, user_event|
      opener = Thread.new { sleep(0.05) && user_event.set_status(OpenCL::COMPLETE) }
      wait.call

      assert_predicate user_event, :complete?
      opener.join
    end
  end

  isolated "Timeout interrupts every kind of wait and all is usable afterwards" do
    each_wait do |wait, user_event|
      assert_interrupted(Timeout::Error, after: 0.05) { Timeout.timeout(0.05) { wait.call } }
      user_event.set_status(OpenCL::COMPLETE)
      wait.call
    end
  end

  isolated "a driver that starts leaves the script its signals" do
    heard = Queue.new
    handlers = %w[HUP INT TERM USR1 USR2].to_h { |name| [name, proc { heard << name }.tap { trap(name, _1) }] }
    OpenCL.build("kernel void nothing(global int *x) {}")
    Process.kill(:USR1, Process.pid)

    assert_equal "USR1", Timeout.timeout(20) { heard.pop }
    trap("TERM", "DEFAULT")
    OpenCL.devices

    assert_equal(handlers.merge("TERM" => "DEFAULT"), handlers.to_h { |name, _| [name, trap(name, "DEFAULT")] })
  end

  isolated "Ctrl-C interrupts every kind of wait" do
    # A process started in the background inherits an ignored SIGINT.
    trap("INT", "DEFAULT")
    each_wait do |wait, user_event|
      assert_interrupted(Interrupt, after: 0.05) do
        Thread.new { sleep(0.05) && Process.kill(:INT, Process.pid) }
        wait.call
      end
      user_event.set_status(OpenCL::COMPLETE)
    end
  end

  isolated "waits for a running kernel are interrupted and let other threads run" do
    ticks = 0
    busy = busy_for(1.5)
    Thread.new { loop { ticks += 1 if sleep(0.005) } }

    [-> { busy.wait }, -> { queue.finish }, -> { spin_result.to_a }].each do |wait|
      assert_interrupted(Timeout::Error, after: 0.1) { Timeout.timeout(0.1) { wait.call } }
    end
    refute_predicate busy, :complete?
    assert_operator ticks, :>, 5
    assert_predicate busy.wait, :complete?
  end

  isolated "a signal handler that returns does not end a wait and a waiting thread can be killed" do
    event = queue.enqueue_marker(gate)
    waiter = Thread.new { event.wait }
    sleep 0.05

    assert waiter.kill.join(PROMPT)
    handled = false
    trap("USR1") { handled = true }
    Thread.new { sleep(0.05) && Process.kill(:USR1, Process.pid) && sleep(0.1) && open_gate }
    assert_predicate event.wait, :complete?
    assert handled
  end

  isolated "an interrupted transfer keeps its hold" do
    buffer = OpenCL.buffer("abcd")
    target = blank(4)

    assert_raises(Timeout::Error) do
      Timeout.timeout(0.5) { queue.enqueue_read_buffer(buffer, target, blocking: true, event_wait_list: gate) }
    end
    assert_locked target
    open_gate
    queue.finish
    assert_equal "abcd!", target << "!"
  end

  isolated "other threads run during a compile" do
    # A name never seen before defeats the driver's cache.
    steps = Array.new(300) { |i| "x[#{i}] = sin(x[#{i + 1}]);" }.join
    unbuilt = context.create_program_with_source("kernel void k#{Random.new_seed}(global float *x) { #{steps} }")
    ticks = 0
    Thread.new { loop { ticks += 1 if sleep(0.001) } }
    unbuilt.build

    assert_operator ticks, :>, 5
  end

  private

  # Yields each way of waiting, with the unset user event that it would wait for.
  def each_wait
    buffer = ints(0)
    waits(buffer).each do |wait|
      user_event = context.create_user_event
      event = program.add(queue, 1, buffer, 1, event_wait_list: user_event)
      yield -> { wait.call(event, user_event) }, user_event
      queue.finish
    end
  end

  def waits(buffer)
    [
      proc { |event| event.wait }, proc { |_, user_event| user_event.wait }, proc { queue.finish },
      proc { |event| OpenCL.wait_for_events([event]) }, proc { buffer.to_a }, proc { buffer.write([0]) },
      proc { queue.enqueue_read_buffer(buffer, blank(4), blocking: true) },
      proc { queue.enqueue_write_buffer(buffer, blank(4), blocking: true) }
    ]
  end

  def assert_interrupted(error_class, after:, &wait)
    start = now
    assert_raises(error_class, &wait)
    assert_operator now - start, :<, after + PROMPT
  end
end
