# frozen_string_literal: true

require "test_helper"

# The base of the tests that need an RDMA device. `rake test:rdma` finds or makes one.
class VerbsCase < ClverbsTest
  def before_setup
    super
    missing "an active RDMA device" unless RDMA.devices.any?(&:active?)
  end
end
