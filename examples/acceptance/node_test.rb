# frozen_string_literal: true

require "minitest/autorun"
require "clverbs/minitest"

# Run once. The figures come from the Rakefile.
class NodeTest < Minitest::Test
  def test_device_count
    kind = ENV.fetch("KIND")
    found = OpenCL.devices.select(&:"#{kind}?")

    assert_equal Integer(ENV.fetch("DEVICES")), found.size, "Found #{found.size} of the kind #{kind}"
  end

  def test_active_ports
    wanted = Integer(ENV.fetch("RDMA_PORTS"))
    skip "no RDMA was ordered" if wanted.zero?
    probe = RDMA.probe
    active = probe.devices.flat_map(&:ports).count(&:active?)

    assert active >= wanted, ["Found #{active} active RDMA ports, not #{wanted}", *probe.problems].join("\n")
  end
end
