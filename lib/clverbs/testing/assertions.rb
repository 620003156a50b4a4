# frozen_string_literal: true

require_relative "../testing"
require_relative "capabilities"
require_relative "comparison"

module Clverbs
  # What `require "clverbs/minitest"` adds to every test.
  module Assertions
    # The device under test, which is also the one that `OpenCL.build`, `.buffer` and `.array` use.
    def device = OpenCL.device

    # Its queue. A test that asks for it ends only when the queue is empty, so its kernels fail no other test.
    def queue = @clverbs_queue = OpenCL.queue

    # Each element of `actual` is within `atol + rtol * expected.abs` of its counterpart. Either side is a
    # buffer, an NDArray, nested Arrays or a number. By default `rtol` is 1e-5, but Integers must be equal.
    def assert_all_close(expected, actual, message = nil, rtol: nil, atol: nil)
      mismatch = Testing::Comparison.new(expected, actual, rtol:, atol:).mismatch
      assert mismatch.nil?, -> { [message.is_a?(Proc) ? message.call : message, mismatch].compact.join("\n") }
    end

    # Skips the test unless it has each capability: :fp64, :fp16, :images, :rdma, or an extension's name.
    def skip_unless(*capabilities)
      obstacle = capabilities.filter_map { |capability| Testing::Capabilities.obstacle(capability, self) }.first
      skip obstacle, caller if obstacle
    end

    # Minitest's hook, in which the test's `queue` is finished.
    def before_teardown
      super
      @clverbs_queue.finish if @clverbs_queue && !@clverbs_queue.released?
    end
  end
end
