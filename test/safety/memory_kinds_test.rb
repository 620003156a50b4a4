# frozen_string_literal: true

require "test_helper"
require "support/pictures"

# One kind of memory object never reaches the driver in the place of another.
class MemoryKindsTest < ClverbsTest
  include Pictures
  parallelize_me!

  isolated "an image parameter takes only an image of its kind" do
    images = EXTENTS.to_h { |kind, _| [kind, picture(kind).first] }
    out = zeros(1, :uchar4)

    images.each_key do |kind|
      [*images.except(kind).values, out, context.create_sampler, nil, *([context.svm_alloc(4)] if svm?)].each do |wrong|
        assert_error(TypeError, "dump_#{kind}", "image") { image_program["dump_#{kind}"].call(queue, 1, wrong, out) }
      end
    end
  end

  isolated "images and samplers reach no other parameter" do
    image, = picture(:image2d)

    [image, context.create_sampler].each do |wrong|
      assert_error(TypeError, "add", "values") { program.add(queue, 1, wrong, 1) }
      assert_error(TypeError, "spin", "turns") { program.spin(queue, 1, zeros(1, :uint), wrong) }
    end
    assert_error(TypeError, "sample", "sampling") { image_program.create_kernel("sample").set_arg(1, image) }
  end

  isolated "buffer commands refuse images and image commands refuse buffers" do
    image, = picture(:image2d)
    buffer = zeros(140, :uchar)

    assert_all_raise TypeError, -> { queue.enqueue_read_buffer(image, blank(4096)) },
                     -> { queue.enqueue_read_buffer_rect(image, blank(4), [4, 1, 1]) },
                     -> { queue.enqueue_map_buffer(image, OpenCL::MAP_READ) },
                     -> { queue.enqueue_copy_buffer(image, buffer) },
                     -> { queue.enqueue_read_image(buffer, blank(4096)) },
                     -> { queue.enqueue_fill_image(buffer, [1, 2, 3, 4]) },
                     -> { queue.enqueue_map_image(buffer, OpenCL::MAP_READ) },
                     -> { queue.enqueue_copy_image(image, buffer) },
                     -> { queue.enqueue_copy_image_to_buffer(buffer, image) },
                     -> { queue.enqueue_copy_buffer_to_image(image, buffer) }
  end

  isolated "SVM commands refuse other memory" do
    need :svm

    [blank(4), ints(1), OpenCL.pinned_memory(4), nil].each do |wrong|
      assert_all_raise TypeError, -> { context.svm_free(wrong) }, -> { queue.enqueue_svm_free([wrong]) },
                       -> { queue.enqueue_svm_map(wrong, OpenCL::MAP_READ) },
                       -> { queue.enqueue_svm_memfill(wrong, "x") }, -> { program[:add].set_svm_ptrs([wrong]) }
    end
  end
end
