# frozen_string_literal: true

require_relative "program_set"

module Bench
  # Stencils, machine learning and other common array programs. peers/programs.py has the same ones.
  class Programs < ProgramSet
    def jacobi2d
      a, b = [1, 2].map { |salt| square(4096, salt) }
      i = INNER
      mean = ->(u) { 0.2 * (u[i, i] + u[i, ..-3] + u[i, 2..] + u[2.., i] + u[..-3, i]) }
      lambda do
        b[i, i] = mean[a]
        a[i, i] = mean[b]
        [a]
      end
    end

    def heat3d
      u = data(256 / @side_scale, 256 / @side_scale, 256, 1)
      i = INNER
      lambda do
        neighbours = u[2.., i, i] + u[..-3, i, i] + u[i, 2.., i] + u[i, ..-3, i] + u[i, i, 2..] + u[i, i, ..-3]
        u[i, i, i] += 0.1 * (neighbours - (6 * u[i, i, i]))
        [u]
      end
    end

    def softmax
      x = data(16_384 / @scale, 2048, 1)
      -> { [softmax_of(x)] }
    end

    def standardize
      x = data((2**20) / @scale, 32, 1)
      lambda do
        d = x - x.mean(axis: 0)
        [(d / (d * d).mean(axis: 0).sqrt).abs]
      end
    end

    def kmeans
      x = data((2**20) / @scale, 16, 1)
      centres = data(32, 16, 2)
      ids = NDArray.arange(32)
      lambda do
        hot = ((x[true, :new, true] - centres)**2).sum(axis: 2).argmin(axis: 1)[true, :new].eq(ids).cast_to(:float)
        [hot.transpose.matmul(x) / (hot.sum(axis: 0)[true, :new] + 1)]
      end
    end

    def logistic
      x = data((2**20) / @scale, 64, 1)
      y = data((2**20) / @scale, 2)
      w = data(64, 3)
      -> { [w - (0.1 * x.transpose.matmul((1 / (1 + (-x.matmul(w - 0.5)).exp)) - y) / y.size)] }
    end

    def mlp
      x = data(256, 784, 1)
      y = data(256, 10, 2)
      weights = [data(784, 256, 3), data(256, 10, 4)].map { |w| ((w - 0.5) * 0.1).evaluate }
      -> { descend(x, y, *weights) }
    end

    def nbody
      places = data(8192 / @side_scale, 3, 1)
      lambda do
        d = places[:new, true, true] - places[true, :new, true]
        [(d * (((d * d).sum(axis: 2, keepdims: true) + 0.01)**-1.5)).sum(axis: 1).abs]
      end
    end

    def black_scholes
      inputs = (1..3).map { |salt| (data((2**25) / @scale, salt) + 0.5).evaluate }
      -> { option_prices(*inputs) }
    end

    def power_iteration
      m = square(8192, 1)
      v = data(8192 / @side_scale, 2)
      lambda do
        w = m.matmul(v)
        [w / (w * w).sum(keepdims: true).sqrt]
      end
    end

    def transpose
      m = square(8192, 1)
      -> { [m.transpose + m] }
    end

    def short_rows
      m = data((2**24) / @scale, 3, 1)
      -> { [(m * m).sum(axis: 1).sqrt] }
    end

    def row_sort
      m = data((2**17) / @scale, 128, 1)
      -> { [m.sort(axis: 1)] }
    end

    def small_ode
      start = [data(1000, 1), data(1000, 2)]
      lambda do
        x, v = start
        20.times do
          v -= 0.01 * x.sin
          x += 0.01 * v
        end
        [x]
      end
    end

    private

    def square(side, salt) = data(side / @side_scale, side / @side_scale, salt)

    def descend(x, y, first, second)
      h = x.matmul(first).maximum(0)
      g = (softmax_of(h.matmul(second)) - y) / 256
      [second - (0.1 * h.transpose.matmul(g)), first - (0.1 * x.transpose.matmul(g.matmul(second.transpose) * h.gt(0)))]
    end

    def cdf(x) = 0.5 * (1 + (x * 0.70710678).erf)

    def option_prices(spot, strike, time)
      d1 = ((spot / strike).log + (0.065 * time)) / (0.3 * time.sqrt)
      paid = strike * (-0.02 * time).exp
      call = (spot * cdf(d1)) - (paid * cdf(d1 - (0.3 * time.sqrt)))
      [call, call - spot + paid]
    end
  end
end
