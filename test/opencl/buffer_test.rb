# frozen_string_literal: true

require "test_helper"

class BufferTest < ClverbsTest
  Types::SCALARS.each do |scalar|
    define_method("test_#{scalar.name}_buffers_of_every_width_are_laid_out_as_c_does") do
      Types::WIDTHS.each do |width|
        elements = scalar.samples(2 * width, random).each_slice(width).to_a
        data = width == 1 ? elements.flatten : elements
        buffer = OpenCL.buffer(data, type: scalar.type(width))

        assert_equal [scalar.type(width), 2, 2 * scalar.size(width)], [buffer.element_type, buffer.count, buffer.size]
        assert_equal elements.map { |lanes| scalar.pack_element(lanes) }.join, buffer.read
        assert_equal data, buffer.to_a
      end
    end
  end

  def test_a_counted_buffer_is_zeroed_even_in_recycled_memory
    rounds(20).times do
      buffer = zeros(1000)

      assert_bytes blank(4000), buffer.read
      buffer.write("\xFF".b * 4000).release
    end
  end

  def test_a_string_makes_a_buffer_of_bytes_unless_a_type_is_given
    bytes = OpenCL.buffer("hé")

    assert_equal [:uchar, "hé".bytes], [bytes.element_type, bytes.to_a]
    assert_equal [1.5, -2.0], OpenCL.buffer([1.5, -2].pack("f*"), type: :float).to_a
  end

  def test_a_buffer_keeps_a_copy_of_its_initial_data
    data = +"abcd"
    buffer = OpenCL.buffer(data)
    data.replace("wxyz")

    assert_equal "abcd", buffer.read
  end

  def test_read_takes_an_offset_and_a_size_in_bytes
    buffer = OpenCL.buffer("abcdefgh")

    assert_equal %w[fgh ab cde], [buffer.read(offset: 5), buffer.read(size: 2), buffer.read(offset: 2, size: 3)]
    assert_equal Encoding::BINARY, buffer.read.encoding
  end

  def test_write_changes_only_the_bytes_given_and_returns_the_buffer
    buffer = ints(1, 2, 3, 4)

    assert_same buffer, buffer.write([8], offset: 4)
    assert_equal [1, 8, 9, 4], buffer.write([9].pack("l"), offset: 8).to_a
  end

  def test_reads_and_writes_come_after_work_enqueued_on_any_queue
    buffer = ints(1)
    program.add(queue, 1, buffer, 10, event_wait_list: gate)
    opener = Thread.new { sleep(0.05) && open_gate }

    assert_equal [11], buffer.to_a
    opener.join
    rounds(100).times { program.add(queue, 1, buffer, 1) }
    buffer.write([-5])
    queue.finish
    assert_equal [-5], buffer.to_a
  end

  def test_create_buffer_takes_a_size_in_bytes_and_one_flag_or_several
    single = context.create_buffer(24, flags: OpenCL::Mem::READ_ONLY)
    several = context.create_buffer(4, flags: [OpenCL::Mem::READ_ONLY, OpenCL::Mem::COPY_HOST_PTR], host_ptr: "abcd")

    assert_equal [24, %w[READ_ONLY]], [single.size, single.flags.names]
    assert_equal [4 | 32, "abcd"], [several.flags.to_i, several.read]
    assert_operator single.type, :==, OpenCL::Mem::Type::BUFFER
    assert_kind_of OpenCL::Mem, single
  end

  def test_the_short_form_takes_flags
    buffer = OpenCL.buffer([1, 2], type: :int, flags: OpenCL::Mem::READ_ONLY)

    assert_includes buffer.flags, OpenCL::Mem::READ_ONLY
    assert_equal [1, 2], buffer.to_a
  end

  def test_a_kernel_works_on_a_buffer_that_uses_host_memory
    host = [1, 2, 3].pack("l*")
    buffer = context.create_buffer(12, flags: OpenCL::Mem::USE_HOST_PTR, host_ptr: host)
    program.add(queue, 3, buffer, 10)

    assert_equal [11, 12, 13], buffer.read.unpack("l*")
  end

  def test_three_vectors_have_the_stride_that_the_device_expects
    triples = OpenCL.buffer([[1, 2, 3], [4, 5, 6]], type: :float3)
    program.scale_triples(queue, 2, triples)

    assert_equal [[2, 4, 6], [8, 10, 12]], triples.to_a
  end

  def test_halves_mean_to_the_device_what_they_mean_to_us
    values = [1.5, -0.25, 65_504.0, 2.0**-14, Float::INFINITY]
    out = zeros(values.size, :float)
    program.widen_halves(queue, values.size, OpenCL.buffer(values, type: :half), out)

    assert_equal values, out.to_a
  end

  def test_elements_that_do_not_fit_the_type_are_refused
    assert_error(RangeError, 300, "uchar") { OpenCL.buffer([1, 300], type: :uchar) }
    assert_error(TypeError, "int") { OpenCL.buffer([1.5], type: :int) }
    assert_raises(TypeError) { OpenCL.buffer([1, nil], type: :float) }
    assert_raises(TypeError, ArgumentError) { OpenCL.buffer([[1, 2, 3]], type: :int4) }
  end

  def test_a_refused_write_changes_nothing
    buffer = ints(1, 2)

    assert_raises(TypeError) { buffer.write([7, "8"]) }
    assert_equal [1, 2], buffer.to_a
  end

  def test_an_unknown_type_is_named
    assert_error(ArgumentError, "flaot") { OpenCL.buffer([1], type: :flaot) }
  end

  def test_an_empty_or_oversized_buffer_is_refused
    too_much = device.global_mem_size * 1024

    assert_raises(OpenCL::Error::INVALID_BUFFER_SIZE) { context.create_buffer(0) }
    assert_error(OpenCL::Error::INVALID_BUFFER_SIZE, too_much) { context.create_buffer(too_much) }
  end
end
