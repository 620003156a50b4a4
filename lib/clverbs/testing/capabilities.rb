# frozen_string_literal: true

module Clverbs
  module Testing
    # What a test may need. It is kept out of Assertions, where a test's own helpers could override it.
    module Capabilities
      OBSTACLES = {
        fp64: ->(test) { "#{test.device} has no double precision" unless test.device.extension?("cl_khr_fp64") },
        fp16: ->(test) { "#{test.device} has no half precision" unless test.device.extension?("cl_khr_fp16") },
        images: ->(test) { "#{test.device} has no images" unless test.device.image_support? },
        rdma: ->(_) { RDMA.probe.then { |probe| "no RDMA: #{probe.problems.first}" unless probe.available? } }
      }.freeze

      # Why the test cannot have the capability, or nil if it can.
      def self.obstacle(capability, test)
        return OBSTACLES[capability].call(test) if OBSTACLES.key?(capability)

        extension = capability.to_s[/\Acl(es)?_.*/]
        raise ArgumentError, Spelling.unknown("capability", capability, OBSTACLES.keys) unless extension

        "#{test.device} has no #{extension}" unless test.device.extension?(extension)
      end
    end
  end
end
