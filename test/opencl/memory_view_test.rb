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

  def test_a_view_gives_its_type_and_shape
    view = Exporter.new([1, 2, 3, 4, 5, 6].pack("s*"), 1).describe("s", 2, 3)

    assert_equal [:short, [1, 2, 3, 4, 5, 6]], OpenCL.buffer(view).then { [_1.element_type, _1.to_a] }
    assert_equal([[1, 2, 3], [4, 5, 6]], without_stress { OpenCL.array(view).to_a })
    assert_equal 0, view.views
  end

  def test_doubles_are_converted_or_refused_but_never_taken_for_floats
    view = Exporter.new([1.5, 2.5].pack("d*"), 1).describe("d", 8, 2)

    assert_error(TypeError, "double", "float") { OpenCL.buffer(view, type: :float) }
    assert_error(TypeError, "double", "float") { zeros(4, :float).read(into: view) }
    assert_equal([[1.5, 2.5]], without_stress { OpenCL.array(view, type: :float).to_a }) if doubles?
  end

  def test_another_byte_order_and_records_are_refused
    assert_error(TypeError, "byte order") { OpenCL.buffer(Exporter.new([1.5].pack("g"), 1).describe("g", 4, 1)) }
    assert_error(TypeError, "records") { zeros(2).write(Exporter.new("12345678", 1).describe("lf", 8, 1)) }
  end

  def test_a_frozen_exporter_is_not_written_to
    target = Exporter.new("keep", 1).freeze

    assert_raises(FrozenError) { ints(1).read(into: target) }
    assert_equal ["keep", 0], [target.bytes, target.views]
  end
end
