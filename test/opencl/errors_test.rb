# frozen_string_literal: true

require "test_helper"

class ErrorsTest < ClverbsTest
  CODES = {
    DEVICE_NOT_FOUND: -1, MEM_OBJECT_ALLOCATION_FAILURE: -4, OUT_OF_RESOURCES: -5, BUILD_PROGRAM_FAILURE: -11,
    EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST: -14, INVALID_VALUE: -30, INVALID_KERNEL_NAME: -46,
    INVALID_OPERATION: -59, INVALID_BUFFER_SIZE: -61
  }.freeze

  def test_each_code_has_its_class_under_two_names
    CODES.each do |name, code|
      error_class = OpenCL::Error.const_get(name)

      assert_same error_class, OpenCL::Error.error_class(code)
      assert_same error_class, OpenCL::Error.const_get(name.to_s.split("_").map(&:capitalize).join)
      assert_operator error_class, :<, OpenCL::Error
    end
  end

  def test_there_is_one_root
    assert_operator OpenCL::Error, :<, StandardError
    [OpenCL::ReleasedError, OpenCL::ForkError, OpenCL::UnsupportedError].each do |error_class|
      assert_operator error_class, :<, OpenCL::Error
    end
  end

  def test_an_error_has_the_code_and_name_of_the_specification
    error = assert_error(OpenCL::Error::InvalidBufferSize, "INVALID_BUFFER_SIZE") { context.create_buffer(0) }

    assert_equal [-61, "INVALID_BUFFER_SIZE"], [error.code, error.name]
  end

  def test_a_misspelt_option_gets_a_suggestion
    buffer = ints(1)
    {
      "blocking" => -> { queue.enqueue_read_buffer(buffer, blank(4), blockng: true) },
      "offset" => -> { queue.enqueue_write_buffer(buffer, blank(4), ofset: 0) },
      "local_work_size" => -> { program.add(queue, 1, buffer, 1, local_worksize: [1]) },
      "flags" => -> { context.create_buffer(4, flag: OpenCL::Mem::READ_ONLY) },
      "properties" => -> { context.create_command_queue(device, propertes: 0) }
    }.each { |meant, call| assert_refused_unless_drop_in(ArgumentError, /did you mean\W+#{meant}/i, &call) }
  end

  def test_a_misspelt_option_of_a_short_form_gets_a_suggestion
    assert_error(ArgumentError, /did you mean\W+count/i) { OpenCL.buffer("abcd", cuont: 1) }
    assert_error(ArgumentError, /did you mean\W+offset/i) { ints(1).read(offest: 0) }
  end

  def test_an_object_of_the_wrong_class_is_a_type_error
    assert_raises(TypeError) { queue.enqueue_read_buffer(queue, blank(4)) }
    assert_raises(TypeError) { context.create_command_queue(context) }
    assert_raises(TypeError) { program.add(context, 1, ints(1), 1) }
    assert_raises(TypeError) { queue.enqueue_ndrange_kernel(program, [1]) }
  end

  def test_objects_of_two_contexts_do_not_mix
    foreign = OpenCL.create_context(device).buffer([1], type: :int)

    assert_raises(OpenCL::Error::INVALID_CONTEXT) { queue.enqueue_read_buffer(foreign, blank(4)) }
    assert_raises(OpenCL::Error::INVALID_CONTEXT, OpenCL::Error::INVALID_MEM_OBJECT) do
      program.add(queue, 1, foreign, 1)
    end
  end
end
