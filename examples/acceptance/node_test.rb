# frozen_string_literal: true

require "minitest/autorun"
require "clverbs/minitest"

# Run once. The figures come from the Rakefile.
class NodeTest < Minitest::Test
  def test_device_count
    assert_equal Integer(ENV.fetch("DEVICES")), devices.size, "Found #{devices.size} of the kind #{ENV.fetch("KIND")}"
  end

  def test_drivers_and_ports
    assert_healthy_node rdma: Integer(ENV.fetch("RDMA_PORTS")), rate: Float(ENV.fetch("RDMA_RATE"))
  end

  def test_burn_in
    assert_passes_burn devices, seconds: Float(ENV.fetch("BURN_SECONDS")), memory: Float(ENV.fetch("BURN_MEMORY"))
  end

  private

  def devices = OpenCL.devices.select(&:"#{ENV.fetch("KIND")}?")
end
