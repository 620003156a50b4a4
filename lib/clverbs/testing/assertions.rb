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

    # The health of a device or an RDMA port has no failure. If `strict`, nothing is a warning or unknown either.
    def assert_healthy(subject = device, strict: false) = assert_no_findings(subject.health.findings, strict)

    # The doctor finds no failure, with requirements such as `gpu: 8, rdma: 8, rate: 400`.
    def assert_healthy_node(strict: false, **required) = assert_no_findings(Doctor.run(required:).findings, strict)

    # The devices pass a burn-in together. It takes the `seconds:` and `memory:` of Burn.run.
    def assert_passes_burn(devices = [device], **options)
      report = Burn.run(devices, **options)
      assert report.passed?, -> { report.failures.join("\n") }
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

    private

    def assert_no_findings(findings, strict)
      found = findings.select { |finding| finding.failure? || (strict && (finding.warning? || finding.unknown?)) }
      assert found.empty?, -> { found.join("\n") }
    end
  end
end
