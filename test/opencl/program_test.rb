# frozen_string_literal: true

require "test_helper"

class ProgramTest < ClverbsTest
  ANSWER = "kernel void answer(global int *out) { out[0] = N; }\n"

  def test_build_options_reach_the_compiler_and_read_back_as_given
    built = context.build(ANSWER, options: "-D N=42")

    assert_equal [42], answer_of(built)
    assert_equal([[device, "-D N=42"]], built.build_options.map { |owner, options| [owner, options.strip] })
  end

  def test_build_options_hide_what_we_add
    assert_equal([""], program.build_options.map { |_, options| options.strip })
  end

  def test_the_argument_info_option_is_shown_if_the_caller_gave_it
    built = context.build(ANSWER, options: "-D N=42 -cl-kernel-arg-info")

    assert_equal %w[-D N=42 -cl-kernel-arg-info], built.build_options.dig(0, 1).split
  end

  def test_source_may_come_in_pieces_and_be_built_later
    unbuilt = context.create_program_with_source(["#define N 7\n", ANSWER])

    assert_operator unbuilt.build_status.dig(0, 1), :==, OpenCL::BuildStatus::NONE
    assert_raises(OpenCL::Error::INVALID_PROGRAM_EXECUTABLE) { unbuilt.create_kernel("answer") }
    assert_same unbuilt, unbuilt.build
    assert_equal [[device, OpenCL::BuildStatus::SUCCESS]], unbuilt.build_status
    assert_equal [7], answer_of(unbuilt)
  end

  def test_a_program_knows_its_source_devices_and_kernels
    names = Fixtures.source(:basic).scan(/^kernel void (\w+)/).flatten.sort

    assert_equal [Fixtures.source(:basic), [device], context], [program.source, program.devices, program.context]
    assert_equal [names, names], [program.kernel_names.sort, program.kernels.map(&:name).sort]
    assert_equal names.size, program.num_kernels
  end

  def test_a_failed_build_can_be_examined_and_tried_again
    broken = context.create_program_with_source(ANSWER)
    error = assert_raises(OpenCL::Error::BUILD_PROGRAM_FAILURE) { broken.build(options: "-D N=no_such_name") }

    assert_mentions error.log, "no_such_name"
    assert_mentions broken.build_log.dig(0, 1), "no_such_name"
    assert_equal [[device, OpenCL::BuildStatus::ERROR]], broken.build_status
    skip "Intel's runtime carries a failed build's -D into the next" if device.platform.name.start_with?("Intel")
    assert_equal [42], answer_of(broken.build(options: "-D N=42"))
  end

  def test_a_binary_makes_a_program_that_runs
    (owner, binary), = context.build(ANSWER, options: "-D N=42").binaries
    loaded, statuses = context.create_program_with_binary([owner], [binary])

    assert_equal [[device, 0]], statuses
    assert_equal [42], answer_of(loaded.build)
  end

  def test_a_kernel_is_found_by_symbol_string_or_send
    values = ints(0)
    program[:add].call(queue, 1, values, 1)
    program["add"].call(queue, 1, values, 10)
    program.send(:add, queue, [1], values, 100)

    assert_equal [111], values.to_a
    assert_respond_to program, :add
  end

  def test_an_unknown_kernel_is_named
    assert_error(OpenCL::Error::INVALID_KERNEL_NAME, "nope") { program[:nope] }
    assert_error(OpenCL::Error::INVALID_KERNEL_NAME, "nope") { program.create_kernel("nope") }
    assert_error(NoMethodError, "nope") { program.nope(queue, 1) }
    refute_respond_to program, :nope
  end

  def test_kernels_win_over_new_methods_and_lose_to_old_ones
    names = %w[info release source]
    clashing = OpenCL.build(names.map { |name| "kernel void #{name}(global int *x) { x[0] += 1; }\n" }.join)
    calls = ints(0)
    clashing.info(queue, 1, calls)
    clashing.release(queue, 1, calls)
    clashing[:source].call(queue, 1, calls)

    assert_equal [3], calls.to_a
    assert_match(/\Akernel void info/, clashing.source)
  end

  def test_kernels_of_one_name_in_two_programs_stay_apart
    programs = [42, 43].map { |number| context.build(ANSWER, options: "-D N=#{number}") }

    assert_equal([[42], [43], [42], [43]], (programs * 2).map { |built| answer_of(built) })
    refute_respond_to program, :answer
  end

  private

  def answer_of(built) = zeros(1).tap { |out| built.answer(queue, 1, out) }.to_a
end
