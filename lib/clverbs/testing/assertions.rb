# frozen_string_literal: true

require_relative "comparison"

module Clverbs
  # What `require "clverbs/rake"` and `require "clverbs/minitest"` are made of.
  module Testing
    # What `require "clverbs/minitest"` adds to every test.
    module Assertions
      # For each capability, why a test cannot have it, or nil if it can.
      OBSTACLES = {
        fp64: -> { "#{device} has no double precision" unless device.extension?("cl_khr_fp64") },
        fp16: -> { "#{device} has no half precision" unless device.extension?("cl_khr_fp16") },
        images: -> { "#{device} has no images" unless device.image_support? },
        rdma: -> { RDMA.probe.then { |probe| "no RDMA: #{probe.problems.first}" unless probe.available? } }
      }.freeze
      private_constant :OBSTACLES

      # The device under test, which is also the one that `OpenCL.build`, `.buffer` and `.array` use.
      def device = OpenCL.device

      # Its queue. A test that asks for it ends only when the queue is empty, so its kernels fail no other test.
      def queue = @clverbs_queue = OpenCL.queue

      # Each element of `actual` is within `atol + rtol * expected.abs` of its counterpart. See Comparison.
      def assert_all_close(expected, actual, note = nil, rtol: nil, atol: nil)
        mismatch = Comparison.new(expected, actual, rtol:, atol:).mismatch
        assert mismatch.nil?, -> { [*note, mismatch].join("\n") }
      end

      # Skips the test unless it has each capability: :fp64, :fp16, :images, :rdma, or an extension's name as a String.
      def skip_unless(*capabilities)
        obstacle = capabilities.filter_map { |capability| obstacle_to(capability) }.first
        skip obstacle, caller if obstacle
      end

      def before_teardown
        super
        @clverbs_queue.finish if @clverbs_queue && !@clverbs_queue.released?
      end

      private

      def obstacle_to(capability)
        return ("#{device} has no #{capability}" unless device.extension?(capability)) if extension_name?(capability)

        check = OBSTACLES[capability] or raise ArgumentError, Spelling.unknown("capability", capability, OBSTACLES.keys)
        instance_exec(&check)
      end

      def extension_name?(name) = name.is_a?(String) && name.start_with?("cl_")
    end
  end
end
