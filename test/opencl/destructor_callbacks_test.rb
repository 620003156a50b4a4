# frozen_string_literal: true

require "test_helper"
require "support/features"

class DestructorCallbacksTest < ClverbsTest
  include Features

  def test_an_images_callback_runs_when_it_is_released
    need :images
    image = OpenCL.image(width: 2, height: 2)
    OpenCL.set_mem_object_destructor_callback(image, user_data: :image, &recorder)

    assert_called_on_release image, :image
  end

  def test_a_parents_callback_waits_for_its_sub_buffer
    parent = context.create_buffer(16).set_destructor_callback(user_data: :parent, &recorder)
    part = sub_buffer(parent, 0, 4)
    parent.release

    assert_called_on_release part, :parent
  end

  def test_a_contexts_callback_waits_for_its_buffer
    own = OpenCL.create_context(device)
    return assert_unsupported("3.0") { own.set_destructor_callback(&recorder) } unless version?(3.0)

    assert_same own, own.set_destructor_callback(user_data: :context, &recorder)
    buffer = own.create_buffer(4)
    own.release
    assert_called_on_release buffer, :context
  end

  # OpenCL 3.0 lets a device refuse it, and no query tells.
  def test_a_programs_callback_runs_on_release_or_is_refused
    built = context.build("kernel void nothing(global int *x) {}")
    built.set_release_callback(user_data: :program, &recorder)
    assert_called_on_release built, :program
  rescue OpenCL::UnsupportedError => e
    assert_match(/release.?callback/i, e.message)
  end

  private

  def calls = @calls ||= []
  def recorder = calls.then { |list| proc { |_, user_data| list << user_data } }

  def assert_called_on_release(object, user_data)
    sleep 0.02
    assert_empty calls
    object.release
    assert_eventually("the callback") { calls.any? }
    assert_equal [user_data], calls
  end
end
