# frozen_string_literal: true

require "test_helper"
require "support/clinfo"
require "support/loaders"
require "support/native_builds"
require "support/test_icd"

# `clverbs info` on the test driver, playing every vendor's GPU and then a broken one.
class CLIInfoVendorsTest < ClverbsTest
  include Clinfo
  include Loaders
  include NativeBuilds

  # Answers that need more than a number, by the numbers in cl_ext.h.
  STRUCTURED = {
    0x1000 => [4].pack("Q"), 0x101C => 2, 0x1022 => 1, 0x1044 => [0x1086, 0x4052, 0].pack("Q*"),
    0x4055 => [0x4050, 0x4052].pack("Q*"), 0x4056 => [1, 16].pack("Q*"), 0x4037 => [1, 3, 4, 5].pack("Lx17C3"),
    0x410F => [1, 0x2A, 3, 4].pack("L*"), 0x106A => "0123456789abcdef", 0x106B => "fedcba9876543210",
    0x106D => "01234567", 0x4088 => 2, 0x4089 => [0x1000, 0x2000].pack("Q*"), 0x41E4 => [0x111].pack("Q"),
    0x4104 => [0x2008, 0x200A, 0, 0x4097, 0].pack("L*"), 0x418B => [3, 0x4000100, 2, "ccs"].pack("QQLZ64x4"),
    0x4231 => [0x20001].pack("Q"), 0x11B3 => [32].pack("Q")
  }.freeze
  # Where clinfo 3.0.25.02.14 misnames the bits or shows another field's.
  MISTAKEN = /FP_ATOMIC_CAPABILITIES|QUEUE_FAMILY_PROPERTIES/

  def stressed? = false

  def test_every_vendors_properties_match_clinfo
    env = every_vendor

    assert_same_lines "--raw", env:, except: MISTAKEN
    assert_same_lines "--raw", "-a", env:, except: MISTAKEN
    refute_match(/error/, listing("-a", env:))
  end

  def test_what_clinfo_gets_wrong_follows_the_specification
    gpu = json(env: every_vendor).dig("devices", 0, "online", 0)

    assert_equal %w[CL_DEVICE_GLOBAL_FP_ATOMIC_LOAD_STORE_EXT CL_DEVICE_LOCAL_FP_ATOMIC_ADD_EXT],
                 gpu.dig("CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT", "config")
    assert_equal %w[CL_QUEUE_CAPABILITY_TRANSFER_BUFFER_INTEL CL_QUEUE_CAPABILITY_KERNEL_INTEL],
                 gpu.dig("CL_DEVICE_QUEUE_FAMILY_PROPERTIES_INTEL", "ccs", "capabilities", "capabilities")
  end

  def test_the_same_rows_are_accessors
    outcome = run_ruby("-rclverbs", "-rjson", "-e", <<~RUBY, env: every_vendor)
      gpu = OpenCL.devices.first
      puts JSON.generate([gpu.pci_bus_info_khr, gpu.p2p_devices_amd, gpu.info[:simultaneous_interops_intel].map(&:size)])
    RUBY

    assert_equal [{ "domain" => 1, "bus" => 0x2A, "device" => 3, "function" => 4 }, [0x1000, 0x2000], [2, 1]],
                 JSON.parse(outcome.stdout)
  end

  def test_offline_devices_are_asked_for_and_listed_as_by_clinfo
    env = every_vendor
    listing("--offline", "-l", env:)

    assert_equal [0x403F, 1, 0], driver.calls(:clCreateContextFromType).last.first.last(3)
    assert_same_lines "--offline", "-l", env: env
    assert_same_lines "--offline", "--raw", "-l", env: env
    # clinfo skips the major number by accident.
    expected, actual = [clinfo("--offline", "--raw", env:), listing("--offline", "--raw", env:)].map do |text|
      text[/#OFFDEVICES.*/m].lines.map(&:split).reject(&:empty?)
    end

    assert_equal [["[TEST/0]", "CL_DEVICE_GFXIP_MAJOR_AMD", "16458"]], actual - expected
    assert_empty expected - actual
  end

  def test_an_old_platform_that_refuses_much_matches_clinfo
    env = install("1.0")

    assert_same_lines "--raw", env: env
    assert_match(/^  Max work group size +<error -30: INVALID_VALUE>$/, listing(env:))
  end

  def test_an_empty_or_failing_platform_does_not_hide_the_others
    need_pocl
    env = install("3.0")
    FileUtils.cp(Dir["/etc/OpenCL/vendors/*.icd"], scratch_folder)
    [[:clGetDeviceIDs, -1], [:clGetDeviceIDs, -6], [:clGetDeviceInfo, -5], [:clCreateContext, -2]].each do |call, code|
      outcome = driver.failing(call, code) { info(env:) }

      assert_success outcome
      assert_mentions outcome.stdout, "Test platform", OpenCL.devices.first.name.strip
      assert_equal code == -6, outcome.stderr.match?(/does not list its devices: OUT_OF_HOST_MEMORY/)
    end
  end

  def test_short_and_garbled_answers_stop_nothing
    env = every_vendor
    driver.answer(rows.reject { |row| %i[extensions icd_suffix_khr].include?(row.name) }.to_h { [_1.id, "\xFF\x01"] })

    assert_equal "\uFFFD\x01", json("-A", env:).dig("devices", 0, "online", 0, "CL_DEVICE_NAME")
    assert_includes listing("-A", env:), "ICD loader"
  end

  def test_a_garbled_name_among_the_versions_is_still_json
    env = every_vendor
    driver.answer(OpenCL::DEVICE_EXTENSIONS_WITH_VERSION => [1, "cl_\xE9"].pack("LZ64"))

    assert_equal ["cl_\uFFFD"], json(env:).dig("devices", 0, "online", 0, "CL_DEVICE_EXTENSIONS_WITH_VERSION").keys
  end

  def test_accessors_take_short_answers_too
    env = every_vendor
    driver.answer(OpenCL::DEVICE_TYPE => "\4", OpenCL::DEVICE_NUMERIC_VERSION => "\7", 0x4037 => "\1", 0x410F => "\2")
    outcome = run_ruby("-rclverbs", "-e", <<~RUBY, env:)
      OpenCL.devices.first.info => {type:, numeric_version:, topology_amd:, pci_bus_info_khr:}
      puts type, numeric_version, topology_amd[:pcie].values.join, pci_bus_info_khr.values.join
    RUBY

    assert_equal %w[GPU 0.0.7 1000 2000], outcome.stdout.split, outcome.stderr
  end

  private

  def driver = @driver ||= TestICD.new(scratch_folder)

  def rows
    [OpenCL::Platform, OpenCL::Device].flat_map { |owner| owner.properties[:plain] }
  end

  def install(version, extensions = [])
    sources = Dir["#{ROOT}/test/support/icd/*.c"]
    library = native_library("test_icd", sources, header: "CL/cl_icd.h", flags: %w[-fvisibility=hidden])
    driver.install(library, version:, extensions:)
  end

  # A GPU that has every extension and answers everything. Each number is its property's own, so none can stand in.
  def every_vendor
    driver.answer(rows.uniq(&:id).to_h { |row| [row.id, sample(row)] })
    extensions = rows.filter_map(&:since).grep(/\Acl_/).uniq + %w[cl_khr_fp64 cl_amd_offline_devices]
    install("3.0", extensions).tap { driver.answer(STRUCTURED) }
  end

  def sample(row) # rubocop:disable Metrics/CyclomaticComplexity -- a line for each type
    case row.type
    when "bool" then row.id % 2
    when "uint", "uints", "version" then row.id
    when "ulong", "size", "sizes" then [row.id, 7].pack(row.type == "sizes" ? "Q2" : "Q")
    when "string", "words", "names" then "#{row.name}\0"
    when "name_versions" then [row.id, row.name.to_s].pack("LZ64")
    else row.type.end_with?("_types") ? [1, 0x2055, 0x2067].pack("L*") : [3].pack("Q")
    end
  end
end
