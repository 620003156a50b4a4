# frozen_string_literal: true

require "test_helper"
require "support/native_builds"

# Ruby's standard library has no writable MemoryView exporter, so these tests build one.
class MemoryViewTest < ClverbsTest
  include NativeBuilds

  SOURCE = File.expand_path("../support/exporter.c", __dir__)
  INCLUDES = RbConfig::CONFIG.values_at("rubyhdrdir", "rubyarchhdrdir").map { |folder| "-I#{folder}" }.freeze

  def setup
    without_stress { require native_library("exporter", [SOURCE], header: "ruby/memory_view.h", flags: INCLUDES) }
  end

  def test_an_exporter_is_read_into_in_place_and_keeps_the_rest
    target = Exporter.new("........", 1)
    OpenCL.buffer("abcdef").read(into: target, offset: 1, size: 3)

    assert_equal ["bcd.....", 0], [target.bytes, target.views]
  end

  def test_a_view_is_held_until_its_command_ends
    target = Exporter.new("....", 1)
    event = queue.enqueue_read_buffer(OpenCL.buffer("abcd"), target, event_wait_list: gate)
    collect_garbage

    assert_equal ["....", 1], [target.bytes, target.views]
    open_gate
    event.wait
    assert_equal ["abcd", 0], [target.bytes, target.views]
  end

  def test_a_view_is_held_while_a_buffer_lives_in_it
    memory = Exporter.new("abcd", 1)
    buffer = context.create_buffer(4, flags: OpenCL::Mem::USE_HOST_PTR, host_ptr: memory)

    assert_equal ["abcd", 1], [buffer.read, memory.views]
    buffer.release
    assert_eventually("the view's release") { memory.views.zero? }
  end

  def test_too_small_a_view_is_refused_and_released
    target = Exporter.new("...", 1)

    assert_error(OpenCL::Error::INVALID_VALUE, 3, 4) { queue.enqueue_read_buffer(ints(1), target) }
    assert_equal ["...", 0], [target.bytes, target.views]
  end

  def test_a_view_with_gaps_is_refused_and_released
    target = Exporter.new("........", 2)

    assert_error(TypeError, "contiguous") { ints(1).read(into: target) }
    assert_equal ["........", 0], [target.bytes, target.views]
  end

  def test_a_frozen_exporter_is_not_written_to
    target = Exporter.new("keep", 1).freeze

    assert_raises(FrozenError) { ints(1).read(into: target) }
    assert_equal ["keep", 0], [target.bytes, target.views]
  end
end
