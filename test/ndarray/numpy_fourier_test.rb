# frozen_string_literal: true

require_relative "numpy_case"

# Fourier transforms, by their distance from NumPy's in doubles.
class NDArrayNumPyFourierTest < NDArrayNumPyCase
  include Tunings

  # The error that is allowed, as a share of the result's norm.
  ERRORS = { float: 6e-7, double: 2e-15 }.freeze
  # Every butterfly, lines that fill no group or vector, several passes, and primes that need a convolution.
  SHAPES = [[[3, 1024], -1], [[19, 1000], -1], [[2, 1001], -1], [[13, 6], -1], [[1], 0], [[9, 97], -1], [[36_000], 0],
            [[2, 1260, 11], 1], [[2, 34, 3], 1], [[10_007], 0]].freeze

  Tunings::NAMES.product(ERRORS.keys) do |tuning, part|
    SHAPES.each_with_index do |(shape, axis), number|
      next if part == :double && number.odd? && !ENV["EVERY_TYPE"]

      define_method("test_#{part}s_of_shape_#{shape.join("_")}_tuned_for_a_#{tuning}") do
        z = NDArray.complex(noise(shape, part, tuning), noise(shape, part, tuning))

        assert_near "fft.fft(a, axis=#{axis})", z, z.fft(axis:)
        assert_near "fft.ifft(a, axis=#{axis})", z, z.ifft(axis:)
      end
    end
  end

  Tunings::NAMES.each do |tuning|
    define_method("test_reals_tuned_for_a_#{tuning}") do
      [[[5, 120], 1], [[2, 4200], 1], [[5, 15], 1], [[12, 3], 0], [[2], 0], [[3, 34], 1]].each do |shape, axis|
        x = noise(shape, :float, tuning)
        z = NDArray.complex(x, x.reverse)

        assert_near "fft.fft(a, axis=#{axis})", x, x.fft(axis:)
        assert_near "fft.rfft(a, axis=#{axis})", x, x.rfft(axis:)
        assert_near "fft.irfft(a, #{shape[axis]}, #{axis})", z, z.irfft(n: shape[axis], axis:)
      end
    end
  end

  def test_three_passes
    x = noise([1 << 19], :float, :gpu)

    assert_near "fft.fft(a)", x, x.fft
  end

  def test_lengths_norms_and_several_axes
    x = noise([3, 6, 8], :double, :cpu).transpose(1, 0, 2)
    { "fft(a, 6, norm='ortho')" => x.fft(n: 6, norm: :ortho),
      "ifft(a, 8, 0, 'forward')" => x.ifft(n: 8, axis: 0, norm: :forward),
      "rfft(a, 12, norm='forward')" => x.rfft(n: 12, norm: :forward), "irfft(a, norm='ortho')" => x.irfft(norm: :ortho),
      "fft2(a)" => x.fft2, "ifft2(a, axes=(2, 0))" => x.ifft2(axes: [2, 0]), "fftn(a)" => x.fftn,
      "ifftn(a, (6, 6))" => x.ifftn(s: [6, 6]), "rfft2(a)" => x.rfft2, "rfftn(a, axes=(2, 0))" => x.rfftn(axes: [2, 0]),
      "irfft2(a, (3, 8))" => x.irfft2(s: [3, 8]), "irfftn(a)" => x.irfftn }.each do |call, result|
      assert_near "fft.#{call}", x, result
    end
  end

  compare("fft.fftshift(a), fft.ifftshift(a, 2)", kinds: %i[real]) { |a| [a.fftshift, a.ifftshift(axes: 2)] }
  compare("fft.fft(a, axis=1)", kinds: %i[bool signed], shapes: [[3, 6]]) { |a| a.fft(axis: 1) }
  compare("fft.fftfreq(5, 0.1), fft.fftfreq(6), fft.rfftfreq(6, -2), fft.rfftfreq(1)", kinds: %i[bool], empty: false) do
    [NDArray.fftfreq(5, 0.1), NDArray.fftfreq(6), NDArray.rfftfreq(6, -2), NDArray.rfftfreq(1)]
  end

  def test_what_has_no_transform_is_refused
    x = floats([1, 2, 3])

    [-> { x[...0].fft }, -> { x.fft(n: 0) }, -> { x[...1].irfft }, -> { x.fft(norm: :none) },
     -> { x.fftn(s: [1, 2], axes: [0]) }].each { assert_raises(ArgumentError, &_1) }
    assert_raises(IndexError) { x.fft2 }
    assert_raises(TypeError) { x.fft.rfft }
  end

  private

  def noise(shape, type, tuning)
    NDArray.random(shape, type:, distribution: :normal, seed: random.rand(1 << 30), context: tuned(tuning))
  end

  def assert_near(call, input, result)
    part = input.real.element_type
    answer = ask("(linalg.norm(b - (c := #{call})) / linalg.norm(c), b.shape == c.shape, b.dtype.kind == c.dtype.kind)",
                 [input.cast_to(input.complex? ? :complex_double : :double), result])
    error, *agreements = answer.fetch(:results).map { [_1[:data]].pack("H*") }

    assert_equal [["\1", "\1"], part], [agreements, result.real.element_type], call
    assert_operator error.unpack1("d"), :<, ERRORS[part], "#{call} of #{input.shape}"
  end
end
