# frozen_string_literal: true

require "test_helper"

class CallbacksTest < ClverbsTest
  def test_an_event_callback_gets_the_event_its_status_and_the_user_data
    calls = []
    data = Object.new
    event = program.add(queue, 1, ints(1), 1, event_wait_list: gate)
    event.set_callback(OpenCL::COMPLETE, user_data: data) { |*arguments| calls << arguments }

    assert_empty calls
    open_gate
    assert_eventually("the callback") { calls.any? }
    assert_equal [[event, OpenCL::COMPLETE, data]], calls
  end

  def test_every_callback_on_a_finished_event_is_called
    calls = []
    event = queue.enqueue_marker.wait
    3.times { |i| event.set_event_callback(OpenCL::COMPLETE) { calls << i } }

    assert_eventually("three callbacks") { calls.size == 3 }
    assert_equal [0, 1, 2], calls.sort
  end

  def test_a_callback_needs_a_block
    assert_raises(ArgumentError) { queue.enqueue_marker.set_callback(OpenCL::COMPLETE) }
  end

  def test_a_build_callback_gets_the_built_program_and_the_user_data
    calls = []
    unbuilt = context.create_program_with_source("kernel void nothing(global int *x) {}")
    unbuilt.build(user_data: :mine) { |built, data| calls << [built, built.kernel_names, data] }

    assert_eventually("the callback") { calls.any? }
    assert_equal [[unbuilt, ["nothing"], :mine]], calls
  end

  def test_a_destructor_callback_gets_an_address_and_the_user_data
    calls = []
    buffer = context.create_buffer(16)
    buffer.set_destructor_callback(user_data: :mine) { |address, data| calls << [address.to_i.positive?, data] }

    assert_empty calls
    buffer.release
    assert_eventually("the callback") { calls.any? }
    assert_equal [[true, :mine]], calls
  end
end
