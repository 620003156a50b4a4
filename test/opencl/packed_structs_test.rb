# frozen_string_literal: true

require "test_helper"

class PackedStructsTest < ClverbsTest
  PARTICLE = "l x4 l2 f4 f x12"

  def test_a_packed_string_is_a_struct_argument
    out = zeros(5, :float)
    structs.spell_out(queue, 1, [7, 1, -2, 0, 0, 0, 0.5, 9].pack(PARTICLE), out)

    assert_equal [7, 1, -2, 0.5, 9], out.to_a
  end

  def test_a_buffer_of_bytes_is_an_array_of_structs
    particles = OpenCL.buffer([1, 10, 20, 0, 0, 0, 1, 1.5, 2, 30, 40, 0, 0, 0, 1, 4].pack(PARTICLE * 2))
    structs.advance(queue, 2, particles, [1, -1])

    assert_equal [1, 11, 19, 0, 0, 0, 1, 3, 2, 31, 39, 0, 0, 0, 1, 8], particles.read.unpack(PARTICLE * 2)
  end

  def test_a_string_of_another_size_than_the_struct_is_refused
    [47, 49].each do |size|
      assert_error([TypeError, OpenCL::Error::INVALID_ARG_SIZE], "spell_out") do
        structs.spell_out(queue, 1, blank(size), zeros(5, :float))
      end
    end
  end

  private

  def structs = Fixtures.program(:structs)
end
