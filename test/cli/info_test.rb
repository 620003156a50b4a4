# frozen_string_literal: true

require "test_helper"
require "clverbs/cli"
require "socket"
require "stringio"
require "support/clinfo"
require "support/loaders"

# `clverbs info` on real drivers.
class CLIInfoTest < ClverbsTest
  include Clinfo
  include Loaders

  def stressed? = false

  [%w[--raw], %w[--raw -a], %w[--raw -A], %w[-l], %w[--raw -l], %w[--raw -d 1:0],
   %w[-l --null-platform], %w[--prop max-work -d 0:0], %w[--prop name]].each do |options|
    define_method(:"test_#{options.join("_")}_matches_clinfo") { assert_same_lines(*options, env: both_drivers) }
  end

  def test_json_has_clinfos_shape_and_values
    assert_same_json env: both_drivers
  end

  # clinfo fails to make a context there, and so to ask a kernel.
  def test_the_null_platform_matches_clinfo
    assert_same_lines "--raw", "--null-platform", env: both_drivers, except: /CL_KERNEL_/
  end

  # Debian 12's clinfo heeds only the last --prop, and garbles --json -l.
  def test_properties_add_up_and_a_list_can_be_json
    names = OpenCL.platforms.map { |platform| { "online" => platform.devices.map(&:name) } }

    assert_equal %w[CL_DEVICE_VENDOR_ID CL_DEVICE_ADDRESS_BITS],
                 here("-d0:0", "--prop", "address_bits", "--prop", "vendor_id").scan(/CL_\w+/)
    assert_equal({ "host" => Socket.gethostname, "platforms" => OpenCL.platforms.map(&:name), "devices" => names },
                 JSON.parse(here("--json", "-l")))
  end

  def test_json_keeps_every_version_of_a_recurring_name
    expected = clinfo("--prop", "OPENCL_C_ALL_VERSIONS", "-d", "0:0").scan(/:(0x\h+)/).flatten.map(&:hex)
    versions = json.dig("devices", 0, "online", 0, "CL_DEVICE_OPENCL_C_ALL_VERSIONS")

    assert_operator expected.size, :>, 1
    assert_equal(expected, versions.values.map { |version| version["raw"] })
  end

  def test_people_get_labels_and_units
    first = OpenCL.devices.first

    assert_mentions here, /^  Device Name +#{Regexp.escape(first.name.strip)}$/,
                    /^  Max compute units +#{first.max_compute_units}$/, /^  Max clock frequency +\d+ MHz$/,
                    /^  Local memory size +#{first.local_mem_size} \([\d.]+ [KM]iB\)$/,
                    /^  Single precision +.*round to nearest/, /^NULL platform behavior$/,
                    /\AHost +#{Socket.gethostname}$/
  end

  def test_every_output_names_the_device
    [%w[--raw -A], %w[--json -a], %w[-l], %w[--raw --human]].each do |options|
      assert_includes here(*options), OpenCL.devices.first.name.strip
    end
  end

  def test_a_property_may_have_digits_in_its_name
    assert_match(/\A\S+ +CL_DEVICE_IMAGE2D_MAX_WIDTH +#{OpenCL.devices.first.image2d_max_width}\n\z/,
                 here("--prop", "image2d_max_width", "-d0:0"))
  end

  def test_a_mistake_gets_one_message
    { %w[-d 0] => [2, "such as 0:1"], %w[-d 0:99] => [1, "no device 0:99"], %w[-d 99:0] => [1, "no device 99:0"],
      %w[--prop max_comptue_units] => [2, "did you mean MAX_COMPUTE_UNITS?"] }.each do |options, (status, message)|
      out, err = Array.new(2) { StringIO.new }

      assert_equal [status, ""], [Clverbs::CLI.run(["info", *options], out:, err:), out.string]
      assert_includes err.string, message
    end
  end

  def test_no_driver_is_an_empty_listing_with_a_hint
    assert_same_lines "--raw", env: without_icd
    outcome = info("--json", env: without_loader)

    assert_equal({ "host" => Socket.gethostname, "platforms" => [], "devices" => [] }, JSON.parse(outcome.stdout))
    assert_includes outcome.stderr, "clverbs doctor"
  end

  private

  # In this process, where the calls can be checked against their signatures.
  def here(*options)
    out = StringIO.new

    assert_equal 0, Clverbs::CLI.run(["info", *options], out:, err: StringIO.new)
    out.string
  end

  def both_drivers
    need_program "oclgrind"
    pocl = Dir["/etc/OpenCL/vendors/*pocl*.icd"].first or missing "PoCL"
    FileUtils.cp([pocl, "#{ROOT}/test/support/oclgrind/oclgrind.icd"], scratch_folder)
    # PoCL's memory sizes would follow what is free at the moment.
    { "OCL_ICD_VENDORS" => scratch_folder, "OCL_ICD_FILENAMES" => nil, "POCL_MEMORY_LIMIT" => "1" }
  end
end
