# frozen_string_literal: true

require "json"
require "test_helper"

# Holds on any machine, with or without RDMA.
class RdmaMachineTest < ClverbsTest
  def test_names_and_guids_agree_with_ibv_devinfo
    missing "RDMA support in the extension" unless RDMA.const_defined?(:Native, false)
    need_program "ibv_devinfo"
    listing = run_command("ibv_devinfo").stdout

    assert_equal(listing.scan(/^hca_id:\s+(\S+).*?node_guid:\s+(\S+)/m), RDMA.devices.map { |d| [d.name, d.guid] })
  end

  def test_the_probe_is_available_or_says_why_not
    probe = RDMA.probe

    assert_equal RDMA.devices, probe.devices
    assert probe.available? || probe.problems.any?
  end

  def test_the_probe_survives_json
    report = RDMA.probe.to_h

    assert_equal %i[available devices problems], report.keys
    assert_equal report, JSON.parse(JSON.generate(report), symbolize_names: true)
  end

  def test_the_probe_inspects_on_one_line
    assert_match(/\A#<RDMA::Probe (un)?available: .+>\z/, RDMA.probe.inspect)
  end

  def test_the_extension_links_no_driver_library
    need_program "readelf"
    libraries = run_command("readelf", "-d", $LOADED_FEATURES.grep(%r{/clverbs\.so\z}).fetch(0)).stdout

    assert_match(/NEEDED.*libc\.so/, libraries)
    refute_match(/libOpenCL|libibverbs|librdmacm/, libraries)
  end
end
