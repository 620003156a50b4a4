# frozen_string_literal: true

require "test_helper"
require "support/busy_device"

# Promise 2: unfinished commands do not pile up without limit.
class BackPressureTest < ClverbsTest
  include BusyDevice

  MORE_THAN_THE_LIMIT = 6000

  isolated "an enqueue past the limit waits for older commands and can be interrupted" do
    values = ints(0)
    program.add(queue, 1, values, 0).wait
    busy = busy_for(1.5)

    assert_raises(Timeout::Error) do
      Timeout.timeout(0.4) { MORE_THAN_THE_LIMIT.times { program.add(queue, 1, values, 0) } }
    end
    refute_predicate busy, :complete?
    MORE_THAN_THE_LIMIT.times { program.add(queue, 1, values, 1) }
    assert_predicate busy, :complete?
    assert_equal [MORE_THAN_THE_LIMIT], values.to_a
  end

  isolated "an enqueue never waits while a user event is unset" do
    values = ints(0)
    queue.enqueue_marker(gate)
    MORE_THAN_THE_LIMIT.times { program.add(queue, 1, values, 1) }
    open_gate

    assert_equal [MORE_THAN_THE_LIMIT], values.to_a
  end

  # Left to itself, PoCL grows by 500 bytes a launch.
  isolated "memory stays flat over launches that nobody waits for" do
    values = ints(0)
    40_000.times { program.add(queue, 1, values, 1) }
    warm = peak_memory
    200_000.times { program.add(queue, 1, values, 1) }

    assert_equal [240_000], values.to_a
    assert_operator peak_memory - warm, :<, 32 * MIB
  end
end
