# frozen_string_literal: true

require "test_helper"

class TypedefsTest < ClverbsTest
  def test_a_typedef_takes_plain_numbers
    assert_equal [2.5].pack("f"), stored_real(typedefs, 2.5)
    assert_equal [3.0].pack("f"), stored_real(typedefs, 3)
  end

  def test_chains_of_typedefs_and_typedefs_of_vectors_are_resolved
    out = zeros(9, :float)
    typedefs.store_several(queue, 1, out, 0.5, 65_535, [1, -2, 3, -4], [0.25, 5, 6])

    assert_equal [0.5, 65_535, 1, -2, 3, -4, 0.25, 5, 6], out.to_a
  end

  def test_a_typedef_has_the_range_and_kind_of_its_type
    launch = ->(number) { typedefs.store_several(queue, 1, zeros(9, :float), 0, number, [0] * 4, [0] * 3) }

    assert_error(RangeError, "store_several", "number") { launch.call(65_536) }
    assert_error(RangeError, "store_several", "number") { launch.call(-1) }
    assert_error(TypeError, "store_several", "number") { launch.call(1.5) }
  end

  def test_a_typedef_follows_the_build_options_of_its_own_program
    as_int, as_ulong = %w[int ulong].map { |type| OpenCL.build(Fixtures.source(:typedefs), options: "-D REAL=#{type}") }

    assert_equal [-3].pack("l"), stored_real(as_int, -3)
    assert_equal [(2**64) - 1].pack("Q"), stored_real(as_ulong, (2**64) - 1, bytes: 8)
    assert_equal [-3.0].pack("f"), stored_real(typedefs, -3)
  end

  def test_resolving_a_typedef_leaves_no_trace_in_the_program
    stored_real(typedefs, 1.0)

    assert_equal Fixtures.source(:typedefs), typedefs.source
    assert_equal %w[store_boxed store_real store_record store_several], typedefs.kernel_names.sort
    assert_equal "real", typedefs[:store_real].args[1].type_name
  end

  def test_a_struct_takes_a_packed_string
    out = zeros(2, :float)
    typedefs.store_record(queue, 1, out, [7, 1.5].pack("lf"))

    assert_equal [7.0, 1.5], out.to_a
  end

  def test_a_struct_refuses_a_string_of_another_size
    assert_error([TypeError, ArgumentError, OpenCL::Error::INVALID_ARG_SIZE], "store_record", "item") do
      typedefs.store_record(queue, 1, zeros(2, :float), [7].pack("l"))
    end
  end

  def test_a_struct_is_never_guessed_to_be_a_number
    assert_error(TypeError, "store_boxed", "box") { typedefs.store_boxed(queue, 1, zeros(1, :float), 1.5) }
  end

  def test_without_source_a_typedef_takes_typed_and_packed_values
    assert_equal [2.5].pack("f"), stored_real(from_binary, OpenCL::Float1.new(2.5))
    assert_equal [4.5].pack("f"), stored_real(from_binary, [4.5].pack("f"))
  end

  def test_without_source_a_plain_number_is_refused_naming_the_wrapper
    assert_error(TypeError, "store_real", /OpenCL::Float1?\b/) { stored_real(from_binary, 2.5) }
  end

  private

  def typedefs = Fixtures.program(:typedefs)

  def from_binary
    @from_binary ||= context.create_program_with_binary([device], [typedefs.binaries.dig(0, 1)]).first.build
  end

  def stored_real(built, value, bytes: 4)
    context.create_buffer(bytes).tap { |out| built.store_real(queue, 1, out, value) }.read
  end
end
