# frozen_string_literal: true

require "test_helper"

class LinkingTest < ClverbsTest
  BinaryType = OpenCL::Program::BinaryType

  MAIN = <<~CL
    #include "scale.h"
    kernel void apply(global int *values, int extra) { values[0] = scale(values[0]) + OFFSET + extra; }
  CL

  # Compiled once for all the tests.
  def self.objects
    @objects ||= begin
      header, main, scale = ["int scale(int x);", MAIN, "int scale(int x) { return 3 * x; }"].map do |source|
        OpenCL.context.create_program_with_source(source)
      end
      [main.compile(options: "-D OFFSET=100", input_headers: { "scale.h" => header }), scale.compile]
    end
  end

  def test_objects_compiled_with_headers_link_into_kernels_that_take_plain_values
    linked = context.link_program(objects)

    assert_equal [116], result_of(linked)
    assert_equal [BinaryType::COMPILED_OBJECT, BinaryType::EXECUTABLE], [objects.first, linked].map { type_of(_1) }
    assert_error(TypeError, "apply", "extra") { linked.apply(queue, 1, ints(5), 1.5) }
  end

  def test_a_library_is_linked_again
    library = context.link_program(objects.last, options: "-create-library")

    assert_equal BinaryType::LIBRARY, type_of(library)
    assert_equal [116], result_of(OpenCL.link_program(context, [objects.first, library], device_list: [device]))
  end

  def test_a_linked_program_survives_a_trip_through_its_binary
    devices, binaries = context.link_program(objects).binaries.transpose
    loaded, = context.create_program_with_binary(devices, binaries)
    values = ints(5)
    loaded.build.apply(queue, 1, values, OpenCL::Int1.new(1))

    assert_equal [116], values.to_a
  end

  def test_compile_and_link_call_their_blocks
    calls = []
    object = context.create_program_with_source("kernel void nothing(global int *x) {}")
    OpenCL.compile_program(object, user_data: :compiled) { |*arguments| calls << arguments }
    linked = context.link_program(object, user_data: :linked) { |*arguments| calls << arguments }

    assert_eventually("both callbacks") { calls.size == 2 }
    assert_equal [[object, :compiled], [linked, :linked]], calls
  end

  def test_a_failed_compile_carries_its_log
    error = assert_error(OpenCL::Error::COMPILE_PROGRAM_FAILURE, "scale.h") do
      context.create_program_with_source(MAIN).compile
    end

    assert_includes error.log, "scale.h"
  end

  def test_a_function_defined_twice_fails_the_link
    skip "Oclgrind's linker ends the process" if oclgrind?
    rival = context.create_program_with_source("int scale(int x) { return x; }").compile

    assert_raises(OpenCL::Error::LINK_PROGRAM_FAILURE) { context.link_program([*objects, rival]) }
  end

  def test_only_compiled_programs_are_linked
    assert_raises(OpenCL::Error::INVALID_VALUE) { context.link_program([]) }
    assert_raises(TypeError) { context.link_program([MAIN]) }
    assert_raises(OpenCL::Error) { context.link_program(context.create_program_with_source(MAIN)) }
  end

  private

  def objects = self.class.objects
  def type_of(program) = program.binary_type.dig(0, 1).to_i
  def result_of(linked) = ints(5).tap { |values| linked.apply(queue, 1, values, 1) }.to_a
end
