# frozen_string_literal: true

require "test_helper"
require "support/features"

class UnsupportedTest < ClverbsTest
  include Features

  def test_scripts_that_rescue_invalid_operation_catch_it
    assert_operator OpenCL::UnsupportedError, :<, OpenCL::Error::INVALID_OPERATION
  end

  def test_the_opengl_methods_say_that_sharing_is_left_out
    [
      -> { OpenCL.create_event_from_glsync_khr(context, nil) }, -> { context.create_event_from_glsync_khr(nil) },
      -> { context.create_event_from_GLsync_KHR(nil) }, -> { context.get_gl_info_khr(OpenCL::GL_CONTEXT_KHR) },
      -> { OpenCL.get_gl_context_info_khr([], OpenCL::DEVICES_FOR_GL_CONTEXT_KHR) }
    ].each { |call| assert_unsupported("OpenGL", &call) }
  end

  def test_svm_is_refused_only_by_a_device_without_it
    return assert_equal 4, context.svm_alloc(4).size if svm?

    assert_unsupported { context.svm_alloc(4) }
  end

  def test_images_are_refused_only_by_a_device_without_them
    return assert_equal 2, OpenCL.image(width: 2).width if images?

    assert_all_raise OpenCL::UnsupportedError, -> { OpenCL.image(width: 2) }, -> { context.create_sampler }
  end

  def test_native_kernels_are_refused_only_by_a_device_without_them
    return assert_predicate queue.enqueue_native_kernel { nil }.wait, :complete? if native_kernels?

    assert_unsupported { queue.enqueue_native_kernel { flunk } }
  end

  def test_pipes_are_refused_only_by_a_device_without_them
    return assert_equal 8, context.create_pipe(4, 8).max_packets if version?(2.0) && device.max_pipe_args.positive?

    assert_unsupported(/pipe/i) { context.create_pipe(4, 8) }
  end

  def test_intermediate_language_is_unsupported_or_else_checked
    il = version?(2.1) && !device.il_version.strip.empty?

    assert_raises(il ? OpenCL::Error : OpenCL::UnsupportedError) { context.create_program_with_il("nonsense").build }
  end
end
