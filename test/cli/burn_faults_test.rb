# frozen_string_literal: true

require "test_helper"
require "json"

# That a burn can fail. Each runs in a child process, with faults from support/burn_faults.rb.
class CLIBurnFaultsTest < ClverbsTest
  parallelize_me!

  def test_a_flipped_bit_is_reported_with_its_address
    result, failures = failed_burn("flip_bit(offset: 0x12344, bit: 9, pass: 2)")
    wrong = result.dig(:wrong_values, :memory)
    value = wrong[:listed].first

    assert_equal [1, 0x12344, 2, 1 << 9], [wrong[:total], value[:offset], value[:pass], flipped_bits(value)]
    assert_equal 1, failures.size
    assert_mentions failures.first, device.name.strip, "1 wrong value in memory, first at offset 0x0000012344, pass 2"
  end

  def test_the_kernels_for_a_gpu_find_just_the_faults
    result, = failed_burn("pose_as_gpu", "flip_bit(offset: 0xabcd8, bit: 31, pass: 1)", "miscalculate(work_item: 77)")
    memory, arithmetic = result[:wrong_values].values_at(:memory, :arithmetic)

    assert_equal([[0xabcd8, 1 << 31]], memory[:listed].map { [_1[:offset], flipped_bits(_1)] })
    assert_equal [77], arithmetic[:listed].map { _1[:work_item] }.uniq
  end

  def test_lost_writes_are_all_counted_and_few_are_listed
    result, = failed_burn("lose_writes(pass: 2)")
    wrong = result.dig(:wrong_values, :memory)

    assert_equal result[:tested_bytes] / 4, wrong[:total]
    assert_equal([0xFFFFFFFF] * 16, wrong[:listed].map { flipped_bits(_1) })
  end

  def test_a_broken_address_line_spoils_half_the_memory
    result, = failed_burn("break_address_line(16)")

    assert_wrong_in_each_pass result[:tested_bytes] / 2, result
  end

  def test_buffers_that_overlap_leave_only_the_last_right
    result, = failed_burn("overlap_buffers")

    assert_wrong_in_each_pass result[:tested_bytes] - MIB, result
  end

  def test_one_wrong_last_bit_survives_to_the_end_of_its_chain
    result, failures = failed_burn("miscalculate(work_item: 77)")
    values = result.dig(:wrong_values, :arithmetic, :listed)

    assert_equal [[77, 1]], values.map { [_1[:work_item], (_1[:expected].hex - _1[:found].hex).abs] }.uniq
    assert_match(/wrong values? in arithmetic, first in work-item 77/, failures.join)
  end

  def test_the_arithmetic_is_exact_without_fused_multiply_adds
    assert_success burn('edit_source(/\A/, "#pragma OPENCL FP_CONTRACT OFF\n")')
  end

  def test_a_check_that_silently_does_not_run_is_a_failure
    result, = failed_burn('edit_source("WORDS found[VECTORS]", "return; \\\\0")')

    assert_match(/launches that check the memory, it ran 0/, result[:error])
  end

  def test_a_rate_that_sags_is_a_failure
    result, failures = failed_burn("pose_as_gpu", "slow_down(pass: 10)")

    assert_equal %i[arithmetic], result[:sags].keys
    assert_match(/: arithmetic sagged by 50% after \d+ s/, failures.join)
  end

  def test_memory_that_is_refused_at_first_touch_is_no_smaller_test
    result, failures = failed_burn("limit_buffers", "refuse(-4) { _1.name == 'write_pattern' && _1.origin == 1 << 19 }")

    assert_equal [0, 0], result.values_at(:tested_bytes, :passes)
    assert_mentions failures.join, "gave only 2 MiB", "another program", "MEM_OBJECT_ALLOCATION_FAILURE"
  end

  def test_a_device_that_fails_is_named_and_the_other_goes_on
    assert_only_the_second_fails(/OUT_OF_RESOURCES/, "refuse(-5) { _1.pass == 2 && _1.on_last_device? }")
  end

  def test_a_device_that_hangs_is_named_and_the_other_goes_on
    assert_only_the_second_fails(/it hung/, "hang")
  end

  def test_ctrl_c_prints_what_was_found_and_is_no_pass
    outcome = burn("flip_bit(offset: 64, bit: 0, pass: 1)", "interrupt(pass: 5)", options: %w[--seconds 600])

    assert_equal 130, outcome.status&.exitstatus, outcome.to_s
    assert_mentions outcome.stdout, /^    at offset 0x0000000040, pass 1: expected 0x\h{8}, found 0x\h{8}$/,
                    /^Not a pass: cut short/
    assert_empty outcome.stderr.lines.grep_v(/\A(Preparing|\d+ of 600 s|Failed: )/)
  end

  private

  def flipped_bits(value) = value[:expected].hex ^ value[:found].hex

  def burn(*faults, options: [], env: {}, selector: device.name)
    script = "BurnFaults.instance_eval { #{faults.join("; ")} }; load '#{ROOT}/exe/clverbs'"
    run_ruby("-rsupport/burn_faults", "-e", script, "burn", "-d", selector, "--seconds", "0.001", "--memory", "0.1%",
             *options, env:)
  end

  def failed_report(*faults, **settings)
    outcome = burn(*faults, options: ["--json"], **settings)

    assert_equal 1, outcome.status&.exitstatus, outcome.to_s
    refute_empty outcome.stdout, outcome.to_s
    JSON.parse(outcome.stdout, symbolize_names: true).tap { refute _1[:passed] }
  end

  def failed_burn(*faults) = failed_report(*faults).then { [_1.dig(:devices, 0), _1[:failures]] }

  # The first buffer is also checked once before the first pass.
  def assert_wrong_in_each_pass(bytes, result)
    assert_includes result[:passes]..(result[:passes] + 1), result.dig(:wrong_values, :memory, :total).fdiv(bytes / 4)
  end

  def assert_only_the_second_fails(cause, fault)
    need_pocl
    report = failed_report(fault, env: { "POCL_DEVICES" => "pthread pthread" }, selector: "Portable")
    first, second = report[:devices]

    assert_nil first[:error]
    assert_operator first[:passes], :>=, 2
    assert_match cause, second[:error]
    assert_equal([second[:place]], report[:failures].map { _1.split.first })
  end
end
