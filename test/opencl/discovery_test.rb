# frozen_string_literal: true

require "test_helper"
require "support/loaders"

class DiscoveryTest < ClverbsTest
  include Loaders
  parallelize_me!

  ANY_DEVICE = { "CLVERBS_DEVICE" => nil }.freeze

  def test_the_oclgrind_command_puts_the_script_on_oclgrind
    need_program "oclgrind"
    outcome = run_ruby("-rclverbs", "-e", "print OpenCL.platforms.map(&:name)", launcher: ["oclgrind"])

    assert_equal '["Oclgrind"]', outcome.stdout, outcome.to_s
  end

  isolated "the default device is a GPU if there is one", env: ANY_DEVICE do
    gpus = OpenCL.devices.select { |candidate| candidate.type.include?(OpenCL::Device::Type::GPU) }

    assert_includes gpus.empty? ? OpenCL.devices : gpus, OpenCL.device
  end

  isolated "CLVERBS_DEVICE takes platform and device indexes" do
    platform = OpenCL.devices.last.platform
    ENV["CLVERBS_DEVICE"] = "#{OpenCL.platforms.index(platform)}:#{platform.devices.size - 1}"

    assert_equal OpenCL.devices.last, OpenCL.device
  end

  isolated "CLVERBS_DEVICE takes a device type" do
    kind = (OpenCL.devices.last.type.names & %w[GPU CPU ACCELERATOR]).first
    ENV["CLVERBS_DEVICE"] = kind.downcase

    assert_includes OpenCL.device.type.names, kind
  end

  isolated "CLVERBS_DEVICE takes part of a device name in any case" do
    part = OpenCL.devices.last.name[1..]
    ENV["CLVERBS_DEVICE"] = part.swapcase

    assert_includes OpenCL.device.name, part
  end

  isolated "CLVERBS_DEVICE takes part of a platform name in any case" do
    part = OpenCL.devices.last.platform.name[1..]
    ENV["CLVERBS_DEVICE"] = part.swapcase

    assert_includes OpenCL.device.platform.name, part
  end

  isolated "CLVERBS_DEVICE that matches nothing is named beside the devices there are" do
    %w[abacus 99:0 0:99].each do |choice|
      ENV["CLVERBS_DEVICE"] = choice
      assert_error(OpenCL::Error::DEVICE_NOT_FOUND, "CLVERBS_DEVICE", choice, OpenCL.devices.first.name) { device }
    end
  end

  isolated "with no ICD there are no devices and the error says what to install", env: -> { without_icd } do
    assert_equal [[], []], [OpenCL.platforms, OpenCL.devices]
    assert_error(OpenCL::Error::DEVICE_NOT_FOUND, /install/i, /pocl/i) { OpenCL.device }
    assert_raises(OpenCL::Error::DEVICE_NOT_FOUND) { OpenCL.queue }
  end

  isolated "with no loader there are no devices and the error says what to install", env: -> { without_loader } do
    assert_equal [[], []], [OpenCL.platforms, OpenCL.devices]
    assert_error(OpenCL::Error::DEVICE_NOT_FOUND, /install/i, "LIBOPENCL_SO") { OpenCL.device }
  end

  isolated "an empty platform from the loader in LIBOPENCL_SO is listed and named in the error",
           env: -> { with_faulty_loader("NO_DEVICES").merge(ANY_DEVICE) } do
    refute_empty OpenCL.platforms
    assert_empty OpenCL.devices
    assert_error(OpenCL::Error::DEVICE_NOT_FOUND, OpenCL.platforms.first.name) { OpenCL.device }
  end

  isolated "the usual loader is tried after LIBOPENCL_SO", env: { "LIBOPENCL_SO" => "/nonexistent/libOpenCL.so" } do
    refute_empty OpenCL.devices
  end
end
