# frozen_string_literal: true

require "test_helper"

class EnumsTest < ClverbsTest
  def test_constants_have_the_values_of_the_specification
    assert_equal [2, 4, 0xFFFFFFFF], [OpenCL::Device::Type::CPU, OpenCL::Device::Type::GPU, OpenCL::Device::Type::ALL]
    assert_equal [1, 8, 32], [OpenCL::Mem::READ_WRITE, OpenCL::Mem::USE_HOST_PTR, OpenCL::Mem::COPY_HOST_PTR]
    assert_equal [0, 1, 2, 3], [OpenCL::COMPLETE, OpenCL::RUNNING, OpenCL::SUBMITTED, OpenCL::QUEUED]
    assert_equal [2, 0x11F0], [OpenCL::CommandQueue::PROFILING_ENABLE, OpenCL::CommandType::NDRANGE_KERNEL]
  end

  def test_an_enum_compares_with_integers_from_either_side
    type = OpenCL::CommandType.new(0x11F3)

    assert_operator type, :==, 0x11F3
    assert_operator 0x11F3, :==, type
    refute_operator type, :==, 0x11F4
    assert_equal OpenCL::CommandType.new(0x11F3), type
    assert type.is?(OpenCL::CommandType::READ_BUFFER)
  end

  def test_an_enum_matches_its_constant_in_a_case
    verdict = case queue.enqueue_marker.wait.command_execution_status
              when OpenCL::CommandExecutionStatus::QUEUED then :queued
              when OpenCL::CommandExecutionStatus::COMPLETE then :complete
              end

    assert_equal :complete, verdict
  end

  def test_an_enum_has_a_name_and_a_number
    status = OpenCL::BuildStatus.new(-2)

    assert_equal ["ERROR", "ERROR", -2], [status.name, status.to_s, status.to_i]
    assert_mentions status.inspect, "ERROR"
  end

  def test_a_bit_field_lists_and_tests_its_flags
    flags = OpenCL::Mem::Flags.new(4 | 32)

    assert_equal %w[COPY_HOST_PTR READ_ONLY], flags.names.sort
    assert_includes flags, OpenCL::Mem::READ_ONLY
    refute_includes flags, OpenCL::Mem::READ_ONLY | OpenCL::Mem::USE_HOST_PTR
    assert_equal "CPU", OpenCL::Device::Type.new(2).to_s
    assert_equal flags.names, flags.to_s.split("|")
  end

  def test_bit_fields_combine_like_integers
    flags = OpenCL::Mem::Flags.new(0b0110)

    assert_equal [0b0111, 0b0010, 0b0101], [flags | 1, flags & 3, flags ^ 3].map(&:to_i)
    assert_instance_of OpenCL::Mem::Flags, flags | 1
  end
end
