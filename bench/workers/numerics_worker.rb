# frozen_string_literal: true

require "clverbs"
require_relative "serving"

module Bench
  # The numerics suite in clverbs. See harness/worker.rb for the protocol.
  class NumericsWorker
    include Serving

    NDArray = OpenCL::NDArray
    Linalg = OpenCL::Linalg
    # A result may be so far from what it is checked against, as a share of that's norm.
    TOLERANCE = 1e-4
    COARSE_TOLERANCE = 1e-3
    # The frequency at which a transform is checked.
    FREQUENCY = 3

    # An operation, and what gives two arrays that are alike if its result is right.
    Case = Struct.new(:operation, :check, :tolerance)

    def serve = answer_requests(Clverbs::VERSION, OpenCL.device.name)

    {
      float_product: ->(side) { product([side, side]) },
      double_product: ->(side) { product([side, side], :double) },
      tf32_product: ->(side) { product([side, side], precision: :tf32, tolerance: COARSE_TOLERANCE) },
      half_product: ->(side) { product([side, side], :half, tolerance: COARSE_TOLERANCE) },
      layer: ->(side) { rectified(noise([side, side]), noise([side, side]), noise([side])) },
      odd_product: ->(side) { product([side, side]) },
      stacked_product: ->(count) { product([count, 64, 64]) },
      long_fft: ->(length) { transform(:fft, signal(length)) },
      ffts_of_a_power: ->(count) { transform(:fft, signal(count, 1024)) },
      ffts_of_a_thousand: ->(count) { transform(:fft, signal(count, 1000)) },
      square_fft: ->(side) { square_transform(signal(side, side)) },
      real_ffts: ->(count) { transform(:rfft, noise([count, 1024])) },
      prime_ffts: ->(count) { transform(:fft, signal(count, 1009)) },
      solve: ->(side) { solving(positive(side).flip(0).dup.evaluate, noise([side])) },
      cholesky: ->(side) { factoring(positive(side)) }
    }.each do |name, make|
      define_method(name) do |amount|
        @case = checked(name, instance_exec(amount, &make)) unless @name == name
        @name = name
        mean_seconds { @case.operation.call.wait }
      end
    end

    private

    def noise(shape) = NDArray.random(shape, distribution: :normal)
    def signal(*shape) = NDArray.complex(noise(shape), noise(shape)).evaluate
    def positive(side) = noise([side, side]).then { (_1 + _1.transpose + (NDArray.eye(side) * side * 4)).evaluate }

    def product(shape, type = :float, tolerance: nil, **options)
      a, b = Array.new(2) { noise(shape).cast_to(type).evaluate }
      probe = noise([shape.last, 1])
      check = ->(result) { [result.matmul(probe), a.matmul(b.matmul(probe))] }
      Case.new(-> { a.matmul(b, **options) }, check, tolerance)
    end

    def rectified(x, weights, bias)
      Case.new(-> { (x.matmul(weights) + bias).maximum(0) },
               ->(result) { [result[0, true], (x[0, true].matmul(weights) + bias).maximum(0)] })
    end

    def transform(name, x)
      Case.new(-> { x.public_send(name) }, ->(result) { [result[:rest, FREQUENCY, :new], at_frequency(x)] })
    end

    def square_transform(x)
      corner = FREQUENCY..FREQUENCY
      Case.new(-> { x.fft2 }, ->(result) { [result[corner, corner], at_frequency(at_frequency(x).transpose)] })
    end

    def at_frequency(x)
      waves = (NDArray.arange(x.shape.last) * Complex(0, -2 * Math::PI * FREQUENCY / x.shape.last)).exp
      x.mulsum(waves, -1, keepdims: true)
    end

    def solving(a, b) = Case.new(-> { Linalg.solve(a, b) }, ->(x) { [a.matmul(x), b] })
    def factoring(a) = Case.new(-> { Linalg.cholesky(a) }, ->(lower) { [lower.matmul(lower.transpose), a] })

    def checked(name, work)
      found, expected = work.check.call(work.operation.call.evaluate)
      is_right = Linalg.norm(found - expected) < (work.tolerance || TOLERANCE) * Linalg.norm(expected)
      is_right ? work : abort("clverbs: wrong #{name}")
    end
  end
end

Bench::NumericsWorker.new.serve
