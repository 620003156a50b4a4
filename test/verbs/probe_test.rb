# frozen_string_literal: true

require "ipaddr"
require "json"
require_relative "verbs_case"

# The probe on a real device, against ibv_devinfo.
class ProbeTest < VerbsCase
  # Our names for those lines of ibv_devinfo that go by another.
  NAMES = { "port_lid" => "lid", "port_lmc" => "lmc", "max_ops" => "tm_max_ops", "flags" => "tm_flags",
            "completion timestamp_mask" => "completion_timestamp_mask",
            "maximum available device memory" => "max_dm_size" }.freeze

  def test_the_device_agrees_with_ibv_devinfo
    assert_agrees adapter, devinfo.split(/^\s+port:/).first.sub(/\Ahca_id/, "name"), at_least: 45
  end

  def test_the_port_agrees_with_ibv_devinfo
    assert_agrees adapter_port, port_devinfo, at_least: 20
  end

  def test_the_gids_agree_with_ibv_devinfo
    expected = port_devinfo.scan(/GID\[ *(\d+)\]:\s+([\h:.]+)(?:, RoCE (v\d))?/).map do |index, address, version|
      [index.to_i, IPAddr.new(address).hton, version ? :"roce_#{version}" : :ib]
    end

    refute_empty expected
    assert_equal(expected, adapter_port.gids.map { |gid| [gid.index, IPAddr.new(gid.to_s).hton, gid.type] })
    assert_equal(adapter_port.gids, expected.map { |index, *| adapter_port.gid(index) })
  end

  def test_the_guest_defaults_to_its_ipv4_address
    skip "only the guest's addresses are known" unless ENV["RDMA_VM"]
    gid = adapter_port.default_gid

    assert_equal ["::ffff:192.0.2.1", :roce_v2, "rdma0", true], [gid.to_s, gid.type, gid.netdev, gid.ipv4?]
  end

  def test_the_rate_is_the_width_times_the_speed
    port = adapter_port

    assert_in_delta port.active_width * (port.active_speed_ex || port.active_speed), port.rate
  end

  def test_the_counters_are_those_of_the_rdma_tool
    need_program "rdma"
    listing = run_command("rdma", "-j", "statistic", "show", "link", "#{adapter.name}/#{adapter_port.number}").stdout
    names = JSON.parse(listing).first.keys - %w[ifindex ifname port]

    assert_equal names.sort, adapter_port.hw_counters.keys.map(&:to_s).sort
  end

  def test_an_absent_port_or_gid_names_those_present
    assert_error(RDMA::Error, adapter.name, "no port 99", /ports are: 1/) { adapter.port(99) }
    [-1, adapter_port.gid_tbl_len, "0"].each do |index|
      assert_error(RDMA::Error, "at index #{index.inspect}", adapter_port.default_gid) { adapter_port.gid(index) }
    end
  end

  def test_the_probe_is_available_and_survives_json
    probe = RDMA.probe

    assert_predicate probe, :available?
    assert_equal probe.to_h, JSON.parse(JSON.generate(probe.to_h), symbolize_names: true)
  end

  def test_the_command_prints_every_attribute
    outcome = run_ruby("#{ROOT}/exe/clverbs", "rdma", adapter.name)
    names = (RDMA::Device.attributes + RDMA::Port.attributes).map { _1.name.name } - %w[name number]

    assert_success outcome
    assert_empty names - outcome.stdout.scan(/^ +(\w+): +\S/).flatten
    assert_mentions outcome.stdout, /^  max_qp_wr: +#{devinfo[/max_qp_wr:\s+(\d+)/, 1]}$/, adapter_port.default_gid
  end

  private

  def adapter = @adapter ||= RDMA.devices.find(&:active?)
  def adapter_port = @adapter_port ||= adapter.ports.find(&:active?)
  def port_devinfo = devinfo.split(/^\s+port:.*/).fetch(adapter_port.number)

  def devinfo
    need_program "ibv_devinfo"
    @devinfo ||= run_command("ibv_devinfo", "-v", "-d", adapter.name).stdout
  end

  # Every line that has a value must have an accessor, and its value.
  def assert_agrees(owner, listing, at_least:)
    # The tag matching section reuses the name max_sge.
    lines = listing.scan(/^\t*([\w ]+):\t+(\S.*)((?:\n\t{5}\w+$)*)/).uniq(&:first)

    assert_operator lines.size, :>=, at_least
    lines.each do |name, text, flag_names|
      value = owner.public_send(NAMES.fetch(name, name))
      value.is_a?(Array) ? assert_flags(name, text, flag_names, value) : assert_equal(parse(text, value), value, name)
    end
  end

  def assert_flags(name, mask, flag_names, flags)
    assert_equal mask.hex.digits(2).sum, flags.size, name
    assert_empty flag_names.downcase.split - flags.map(&:name), name
  end

  def parse(text, like)
    case like
    when Symbol then text[/\w+/].downcase.sub(/\A(port|atomic)_/, "").to_sym
    when Integer then text.start_with?("0x") ? text.hex : text.to_i
    when Float then text.to_f
    else text
    end
  end
end
