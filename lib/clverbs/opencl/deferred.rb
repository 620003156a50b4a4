# frozen_string_literal: true

# Methods whose files are read on first use.
module OpenCL
  # `autoload` for the methods that most scripts never call. Parsing them all would make `require` a fifth slower.
  module Deferred
    FILES = {
      "context/binaries" => [Context, %i[create_program_with_binary create_program_with_il
                                         create_program_with_built_in_kernels link_program]],
      "context/images" => [Context, %i[image create_image create_image_1d create_image_1D create_image_2d
                                       create_image_2D create_image_3d create_image_3D supported_image_formats
                                       create_sampler]],
      "context/svm" => [Context, %i[svm_alloc svm_free]],
      "command_queue/buffers" => [CommandQueue, %i[enqueue_copy_buffer enqueue_fill_buffer enqueue_map_buffer
                                                   enqueue_unmap_mem_object enqueue_migrate_mem_objects]],
      "command_queue/images" => [CommandQueue, %i[enqueue_read_image enqueue_write_image enqueue_copy_image
                                                  enqueue_copy_image_to_buffer enqueue_copy_buffer_to_image
                                                  enqueue_fill_image enqueue_map_image]],
      "command_queue/native_kernels" => [CommandQueue, %i[enqueue_native_kernel]],
      "command_queue/rectangles" => [CommandQueue, %i[enqueue_read_buffer_rect enqueue_write_buffer_rect
                                                      enqueue_copy_buffer_rect]],
      "command_queue/svm" => [CommandQueue, %i[enqueue_svm_memcpy enqueue_svm_memfill enqueue_svm_mem_fill
                                               enqueue_svm_map enqueue_svm_unmap enqueue_svm_migrate_mem
                                               enqueue_svm_free]],
      "device/partitions" => [Device, %i[create_sub_devices create_sub_devices_ext partition_equally
                                         partition_equally_ext partition_by_counts partition_by_counts_ext
                                         partition_by_names_intel partition_by_names_ext
                                         partition_by_affinity_domain partition_by_affinity_domain_ext]]
    }.freeze

    def self.load_all = FILES.each_key { |file| require_relative file }

    # Finds the constants of the tables that are read on first use.
    def const_missing(name)
      require_relative "extensions"
      constants(false).include?(name) ? const_get(name) : super
    end

    [OpenCL, Platform, Device, Context, CommandQueue].each { |home| home.extend(self) }

    # The stand-ins are in a module, so the methods that the file then gives the class come before them.
    FILES.each do |file, (home, names)|
      stand_ins = Module.new
      names.each do |name|
        stand_ins.define_method(name) do |*arguments, &block|
          require_relative file
          public_send(name, *arguments, &block)
        end
      end
      home.include(stand_ins)
    end
  end

  private_constant :Deferred
end
