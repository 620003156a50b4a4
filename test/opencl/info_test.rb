# frozen_string_literal: true

require "test_helper"

class InfoTest < ClverbsTest
  # Drivers work these out from the machine's state of the moment, so two processes may disagree.
  UNSTABLE = %i[max_clock_frequency global_mem_size max_mem_alloc_size].freeze

  class << self
    attr_accessor :clinfo
  end

  def test_platform_properties_agree_with_clinfo
    platform = device.platform

    %i[name vendor version profile icd_suffix_khr].each do |property|
      assert_equal clinfo.fetch("CL_PLATFORM_#{property.upcase}"), platform.public_send(property).strip
    end
    assert_equal clinfo.fetch("CL_PLATFORM_EXTENSIONS").split, platform.extensions
  end

  def test_numeric_device_properties_agree_with_clinfo
    numbers = reported(/\A(\d+|0x\h+)\z/).reject { |property, _| property.end_with?("_version") }

    assert_operator numbers.size, :>=, device.platform.version_number >= 2 ? 40 : 35
    numbers.each { |property, text| assert_equal [Integer(text)], Array(device.public_send(property)), property }
  end

  def test_boolean_device_properties_are_one_or_zero_and_have_predicates
    booleans = reported(/\ACL_(TRUE|FALSE)\z/)

    assert_operator booleans.size, :>=, 7
    booleans.each do |property, text|
      assert_equal text == "CL_TRUE" ? 1 : 0, device.public_send(property), property
      assert_same text == "CL_TRUE", device.public_send("#{property}?"), property
    end
  end

  def test_text_and_list_device_properties_agree_with_clinfo
    %i[name vendor version profile opencl_c_version].each do |property|
      assert_equal clinfo.fetch("CL_DEVICE_#{property.upcase}"), device.public_send(property).strip
    end
    assert_equal clinfo.fetch("CL_DRIVER_VERSION"), device.driver_version
    assert_equal clinfo.fetch("CL_DEVICE_EXTENSIONS").split, device.extensions
    assert_equal clinfo.fetch("CL_DEVICE_MAX_WORK_ITEM_SIZES").split.map(&:to_i), device.max_work_item_sizes
  end

  def test_enums_and_bit_fields_have_the_names_that_clinfo_prints
    assert_equal clinfo.fetch("CL_DEVICE_TYPE").scan(/CL_DEVICE_TYPE_(\w+)/).flatten.sort, device.type.names.sort
    assert_equal clinfo.fetch("CL_DEVICE_SINGLE_FP_CONFIG").scan(/CL_FP_(\w+)/).flatten.sort,
                 device.single_fp_config.names.sort
    assert_equal clinfo.fetch("CL_DEVICE_LOCAL_MEM_TYPE"), "CL_#{device.local_mem_type}"
    assert_equal clinfo.fetch("CL_DEVICE_GLOBAL_MEM_CACHE_TYPE"), "CL_#{device.global_mem_cache_type}"
  end

  def test_version_numbers_are_floats
    assert_equal clinfo.fetch("CL_PLATFORM_VERSION").split[1].to_f, device.platform.version_number
    assert_equal clinfo.fetch("CL_DEVICE_VERSION").split[1].to_f, device.version_number
    assert_equal clinfo.fetch("CL_DEVICE_OPENCL_C_VERSION").split[2].to_f, device.opencl_c_version_number
  end

  def test_every_info_entry_of_every_class_has_an_accessor_with_the_same_value
    buffer = ints(1)
    event = program.add(queue, 1, buffer, 1).wait

    [device.platform, device, context, queue, buffer, program, program[:add], event].each do |object|
      info = object.info
      refute_empty info
      info.except(:reference_count, *UNSTABLE).each do |property, value|
        assert_equal [property, value], [property, object.public_send(property)]
      end
    end
  end

  def test_a_property_that_the_device_lacks_raises_and_is_left_out_of_info
    property = device.extensions.include?("cl_nv_device_attribute_query") ? :half_fp_config : :warp_size_nv

    error = assert_error(OpenCL::UnsupportedError, /#{property}/i) { device.public_send(property) }
    assert_kind_of OpenCL::Error::INVALID_OPERATION, error
    refute_includes device.info, property
  end

  private

  def reported(pattern)
    properties = device.info.keys - UNSTABLE
    without_stress do
      properties.to_h { |property| [property, clinfo["CL_DEVICE_#{property.upcase}"]] }
                .select { |_, text| pattern.match?(text) }
    end
  end

  def clinfo
    self.class.clinfo ||= without_stress do
      need_program "clinfo"
      platform = OpenCL.platforms.index(device.platform)
      # The listing opens with a paragraph for each platform. Asking for one device leaves those out.
      of_platform = run_command("clinfo", "--raw").stdout.split("\n\n").fetch(platform)
      of_device = run_command("clinfo", "--raw", "-d", "#{platform}:#{device.platform.devices.index(device)}").stdout
      "#{of_platform}\n#{of_device}".scan(/^(?:\[.*?\])? *(CL_\w+) +(.*?) *$/).to_h
    end
  end
end
