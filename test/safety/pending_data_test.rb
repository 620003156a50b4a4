# frozen_string_literal: true

require "test_helper"

# A write whose data an earlier read has yet to bring. NVIDIA's driver would take a small one's as it is enqueued.
class PendingDataTest < ClverbsTest
  SLOW = "kernel void slow(global int *x) { for (volatile int k = 0; k < 20000000; k++); x[0] = 1; }"

  def test_a_write_sees_what_an_earlier_read_brings
    [Array.new(3), blank(12), OpenCL.pinned_memory(12)].each do |host|
      source = ints(0, 2, 3)
      copy = zeros(3)
      Fixtures.program(:slow) { SLOW }.slow(queue, 1, source)
      queue.enqueue_read_buffer(source, host)
      queue.enqueue_write_buffer(copy, host)

      assert_equal [1, 2, 3], copy.to_a, host.class
    end
  end

  isolated "behind a user event, it sees that or is refused" do
    values = Array.new(3)
    copy = zeros(3)
    queue.enqueue_read_buffer(ints(1, 2, 3), values, event_wait_list: gate)
    assert_error(OpenCL::Error::INVALID_OPERATION, "user event") { queue.enqueue_write_buffer(copy, values) } if nvidia?
    open_gate if nvidia?
    queue.enqueue_write_buffer(copy, values)
    open_gate unless nvidia?

    assert_equal [[1, 2, 3]] * 2, [copy.to_a, values]
  end
end
