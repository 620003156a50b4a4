# frozen_string_literal: true

require "test_helper"

class MigrationTest < ClverbsTest
  def test_contents_survive_a_trip_to_the_host_and_back
    buffers = [ints(1, 2), ints(3)]
    queue.enqueue_migrate_mem_objects(buffers, flags: OpenCL::MIGRATE_MEM_OBJECT_HOST)
    event = queue.enqueue_migrate_mem_objects(buffers)
    program.add(queue, 2, buffers.first, 10)

    assert_equal [[11, 12], [3]], buffers.map(&:to_a)
    assert_equal "MIGRATE_MEM_OBJECTS", event.command_type.name
  end

  def test_a_buffer_whose_contents_were_given_up_is_usable
    buffer = zeros(2)
    queue.enqueue_migrate_mem_objects(buffer, flags: OpenCL::MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED)
    program.copy(queue, 2, ints(5, 6), buffer)

    assert_equal [5, 6], buffer.to_a
  end

  def test_it_needs_memory_objects
    assert_raises(OpenCL::Error::INVALID_VALUE) { queue.enqueue_migrate_mem_objects([]) }
    assert_raises(TypeError) { queue.enqueue_migrate_mem_objects(["abcd"]) }
  end
end
