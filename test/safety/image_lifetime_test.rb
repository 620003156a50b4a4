# frozen_string_literal: true

require "test_helper"
require "support/pictures"

# Promises 2, 3 and 4, for images, samplers, rectangles and sub-buffers.
class ImageLifetimeTest < ClverbsTest
  include Pictures
  parallelize_me!

  isolated "images and host data dropped in flight stay alive" do
    data = random.bytes(4 * MIB)
    out = context.create_buffer(data.bytesize)
    queue.enqueue_marker(gate)
    out_of_reach do
      image = context.create_image_2d(byte_format, 1024, 1024)
      queue.enqueue_write_image(image, data.reverse.reverse)
      queue.enqueue_read_image(image, blank(data.bytesize))
      queue.enqueue_copy_image_to_buffer(image, out)
      queue.enqueue_read_buffer_rect(out, blank(data.bytesize), [4096, 1024, 1])
      image.release
    end
    collect_garbage
    open_gate
    queue.finish

    assert_bytes data, out.read
  end

  isolated "a kernel holds its image and sampler" do
    reds = zeros(1, :float)
    kernel = image_program.create_kernel("sample")
    out_of_reach do
      image = OpenCL.image([5, 6, 7, 8], width: 1, height: 1, type: :float)
      kernel.set_args(image, context.create_sampler, OpenCL.buffer([[0.5, 0.5]], type: :float2), reds)
    end
    collect_garbage
    queue.enqueue_ndrange_kernel(kernel, [1], event_wait_list: gate)
    kernel.release
    collect_garbage
    open_gate

    assert_equal [5], reds.to_a
  end

  isolated "host memory lasts as long as an image or a sub-buffer lives in it" do
    flags = OpenCL::Mem::USE_HOST_PTR
    children = nil
    out_of_reach do
      parents = Array.new(2) { context.create_buffer(MIB, flags:, host_ptr: "x" * MIB) }
      children = [context.create_image_2d(byte_format, 512, 512, flags:, host_ptr: "x" * MIB),
                  context.create_image(byte_format, description(:image1d_buffer, parents[0])),
                  sub_buffer(parents[1], alignment, 64)]
      parents.each(&:release)
    end
    collect_garbage

    assert_equal(%w[x x x], children.map { |child| child.read.squeeze })
  end

  isolated "a released image or sampler raises" do
    image, = picture(:image2d)
    sampler = context.create_sampler
    kept = image.map(:read) { |view| view }
    2.times { [image, sampler].each(&:release) }
    kernel = image_program.create_kernel("sample")

    assert_all_raise OpenCL::ReleasedError, -> { image.read }, -> { image.map(:read) { flunk } }, -> { kept.read },
                     -> { queue.enqueue_fill_image(image, [1, 2, 3, 4]) }, -> { sampler.filter_mode },
                     -> { kernel.set_arg(0, image) }, -> { kernel.set_arg(1, sampler) }
  end

  isolated "a target is locked in flight and a frozen one is refused" do
    image, = picture(:image2d)
    reads = [->(target) { queue.enqueue_read_image(image, target) },
             ->(target) { queue.enqueue_read_buffer_rect(ints(1), target, [2, 2, 1]) }]
    targets = reads.map { blank(140) }
    queue.enqueue_marker(gate)

    reads.zip(targets) do |read, target|
      assert_raises(FrozenError) { read.call(blank(140).freeze) }
      read.call(target)
      assert_locked target
    end
    open_gate
    queue.finish
    targets.each { |target| assert_unlocked target }
  end
end
