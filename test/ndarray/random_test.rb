# frozen_string_literal: true

require "test_helper"
require_relative "tunings"

class RandomTest < ClverbsTest
  include Tunings

  NDArray = OpenCL::NDArray
  WORD = 0xffffffff
  SEED = 0x299f31d0_a4093822

  # Counter, key and result, as published with Random123.
  KNOWN_ANSWERS = [
    [[0, 0, 0, 0], [0, 0], [0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8]],
    [[WORD] * 4, [WORD] * 2, [0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd]],
    [[0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344], [0xa4093822, 0x299f31d0],
     [0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1]]
  ].freeze

  def test_the_reference_gives_the_published_answers
    KNOWN_ANSWERS.each { |counter, key, result| assert_equal result, philox(counter, key) }
  end

  def test_the_kernel_s_rounds_give_the_published_answers
    kernels = File.join(Subprocess::ROOT, "lib/clverbs/ndarray/kernels")
    sources = %w[prelude random].map { |name| File.read("#{kernels}/#{name}.cl") }
    rounds = OpenCL.build([*sources, <<~CL], options: "-D DOUBLE=0 -D NORMAL=0 -D LANES=1 -D STEPS=1")
      kernel void answer(uint4 counter, ulong key, global uint *out) {
        uint x[4] = {counter.x, counter.y, counter.z, counter.w};
        philox(x, key);
        for (int i = 0; i < 4; i++) out[i] = x[i];
      }
    CL
    out = zeros(4, :uint)

    KNOWN_ANSWERS.each do |counter, key, result|
      rounds.answer(queue, 1, counter, (key[1] << 32) | key[0], out)

      assert_equal result, out.to_a
    end
  end

  %i[float double].product(Tunings::NAMES).each do |type, tuning|
    define_method("test_uniform_#{type}s_are_philox_s_at_any_size_when_tuned_for_a_#{tuning}") do
      expected = uniform(8195, type, SEED)

      [1, 2, 3, 4, 5, 63, 64, 65, 4097, 8192, 8195].each do |size|
        array = NDArray.random(size, type:, seed: SEED, context: tuned(tuning))

        assert_equal type, array.element_type
        assert_equal expected.first(size), array.to_a
      end
    end

    define_method("test_normal_#{type}s_are_box_and_muller_s_when_tuned_for_a_#{tuning}") do
      expected = uniform(204, type, 7).each_slice(2).flat_map do |u, v|
        Complex.polar(Math.sqrt(-2 * Math.log(1 - u)), 2 * Math::PI * v).rect
      end
      actual = NDArray.random(203, type:, seed: 7, distribution: :normal, context: tuned(tuning)).to_a

      assert_equal 203, actual.size
      actual.zip(expected) { |value, exact| assert_in_delta exact, value, type == :float ? 1e-5 : 1e-13 }
    end
  end

  def test_normal_numbers_have_the_moments_of_the_standard_distribution
    values = NDArray.random(oclgrind? ? 4096 : 65_536, seed: 1, distribution: :normal).to_a

    # Each power's expectation and variance.
    { 1 => [0, 1], 2 => [1, 2], 3 => [0, 15], 4 => [3, 96] }.each do |power, (moment, variance)|
      assert_in_delta moment, values.sum { _1**power } / values.size, 4 * Math.sqrt(variance.fdiv(values.size))
    end
  end

  def test_a_shape_is_filled_in_row_major_order
    assert_equal uniform(6, :float, 3).each_slice(3).to_a, NDArray.random([2, 3], seed: 3).to_a
  end

  def test_an_empty_shape_gives_an_empty_array
    assert_equal [[], []], NDArray.random([2, 0], seed: 3).to_a
  end

  def test_a_seed_counts_by_its_low_bits
    assert_equal uniform(4, :float, (2**64) - 1), NDArray.random(4, seed: -1).to_a
    assert_equal uniform(4, :float, 5), NDArray.random(4, seed: (2**100) + 5).to_a
  end

  def test_with_no_seed_each_array_differs_and_srand_repeats_them
    previous = srand(11)
    first = Array.new(2) { NDArray.random(8).to_a }
    srand(11)

    assert_equal first, Array.new(2) { NDArray.random(8).to_a }
    refute_equal(*first)
  ensure
    srand(previous)
  end

  def test_mistakes_are_named
    assert_error(ArgumentError, ":int") { NDArray.random(3, type: :int) }
    assert_error(ArgumentError, ":normal") { NDArray.random(3, distribution: :nromal) }
    assert_error(TypeError, "1.5") { NDArray.random(3, seed: 1.5) }
  end

  private

  def philox(counter, key)
    (0...10).reduce(counter) do |(a, b, c, d), round|
      high_a, low_a = (a * 0xD2511F53).divmod(2**32)
      high_c, low_c = (c * 0xCD9E8D57).divmod(2**32)
      [high_c ^ b ^ ((key[0] + (round * 0x9E3779B9)) & WORD), low_c,
       high_a ^ d ^ ((key[1] + (round * 0xBB67AE85)) & WORD), low_a]
    end
  end

  def uniform(count, type, seed)
    words = (0..(count / 2)).flat_map { |block| philox([block, 0, 0, 0], [seed & WORD, seed >> 32]) }
    return words.first(count).map { |word| Math.ldexp(word >> 8, -24) } if type == :float

    words.each_slice(2).first(count).map { |high, low| Math.ldexp(((high << 32) | low) >> 11, -53) }
  end
end
