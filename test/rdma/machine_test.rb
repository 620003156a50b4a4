# frozen_string_literal: true

require "json"
require_relative "rdma_case"

# Holds on any machine, with or without RDMA.
class RdmaMachineTest < RdmaCase
  def test_names_and_guids_agree_with_ibv_devinfo
    require_rdma_build
    listing, = run_tool("ibv_devinfo")

    assert_equal(listing.scan(/^hca_id:\s+(\S+).*?node_guid:\s+(\S+)/m), RDMA.devices.map { |d| [d.name, d.guid] })
  end

  def test_the_probe_has_either_devices_or_problems
    probe = RDMA.probe

    assert_equal RDMA.devices, probe.devices
    assert_equal probe.devices.any?, probe.available?
    assert_equal probe.available?, probe.problems.empty?
  end

  def test_the_probe_survives_json
    report = RDMA.probe.to_h

    assert_equal %i[available devices problems], report.keys
    assert_equal report, JSON.parse(JSON.generate(report), symbolize_names: true)
  end

  def test_the_probe_inspects_on_one_line
    assert_match(/\A#<RDMA::Probe (un)?available: .+>\z/, RDMA.probe.inspect)
  end
end
