# frozen_string_literal: true

require_relative "program_set"

module Bench
  # Programs from other fields than those of Programs, to show whether its figures hold in general.
  # peers/more_programs.py has the same ones.
  class MorePrograms < ProgramSet
    HEADS = 4
    # The D2Q9 lattice: the steps in y and x along which particles move, and the weight of each.
    DIRECTIONS = [[0, 0], [0, 1], [1, 0], [0, -1], [-1, 0], [1, 1], [1, -1], [-1, -1], [-1, 1]].freeze
    WEIGHTS = [16, 4, 4, 4, 4, 1, 1, 1, 1].map { |share| share / 36.0 }.freeze
    # How far from the diagonal a sparse matrix has its other entries.
    BANDS = [-16_411, -127, -1, 1, 127, 16_411].freeze

    # A transformer's layer norm and self-attention, with the residual.
    def attention
      x = data(64 / @scale, 256, 256, 1)
      projections = [2, 3, 4].map { |salt| ((data(256, 256, salt) - 0.5) * 0.25).evaluate }
      lambda do
        normal = layer_norm(x)
        q, k, v = projections.map { |w| normal.matmul(w).reshape(*x.shape.take(2), HEADS, -1).transpose(0, 2, 1, 3) }
        [(x + attend(q, k, v).transpose(0, 2, 1, 3).reshape(*x.shape)).abs]
      end
    end

    # The edges of an RGB image of bytes.
    def sobel
      image = (data(4096 / @side_scale, 8192 / @side_scale, 3, 1) * 256).cast_to(:uchar).evaluate
      lambda do
        red, green, blue = Array.new(3) { |channel| image[true, true, channel].cast_to(:int) }
        [edges(((77 * red) + (150 * green) + (29 * blue)) / 256)]
      end
    end

    # A fluid's particles stream to the next cells, and collide there.
    def lattice_boltzmann
      side = 2048 / @side_scale
      cy, cx, weights = [*DIRECTIONS.transpose, WEIGHTS].map { OpenCL.array(_1, type: :float, shape: [9, 1, 1]) }
      f, streamed = [1, 2].map { |salt| (weights * (0.5 + data(9, side, side, salt))).evaluate }
      lambda do
        stream(f, streamed)
        collided, speed = collide(streamed, cy, cx, weights)
        [f.store(collided), speed]
      end
    end

    # The prices of an Asian and a lookback option, over a year of daily moves.
    def monte_carlo
      shocks = ((data((2**17) / @scale, 252, 1) - 0.5) * Math.sqrt(12)).evaluate
      lambda do
        paths = 100 * (0.0001 + (0.02 * shocks)).cumsum(axis: 1).exp
        payoffs = [(paths.mean(axis: 1) - 100).maximum(0), paths.max(axis: 1) - paths[true, -1]]
        payoffs.map { |payoff| 0.95 * payoff.mean(keepdims: true) }
      end
    end

    # Five iterations on a sparse matrix, which has -1 in the columns that each row lists.
    def conjugate_gradient
      n = (2**21) / @scale
      columns = ((NDArray.arange(n)[true, :new] + BANDS) % n).cast_to(:int).evaluate
      diagonal = (data(n, 1) + 6).evaluate
      b = (data(n, 2) - 0.5).evaluate
      -> { [solve(b) { |x| (diagonal * x) - x[columns].sum(axis: 1) }.abs] }
    end

    # The score of the likeliest path through a hidden Markov model, for each of many sequences.
    def viterbi
      transitions = (data(64, 64, 1) + 0.01).log.evaluate
      emissions = (data(16, 8192 / @scale, 64, 2) + 0.01).log.evaluate
      lambda do
        scores = emissions[0]
        (1...16).each { |time| scores = (scores[true, true, :new] + transitions).max(axis: 1) + emissions[time] }
        [scores.max(axis: 1)]
      end
    end

    private

    def layer_norm(x)
      d = x - x.mean(axis: -1, keepdims: true)
      d / ((d * d).mean(axis: -1, keepdims: true) + 1e-5).sqrt
    end

    def attend(q, k, v) = softmax_of(q.matmul(k.transpose(0, 1, 3, 2)) / Math.sqrt(q.shape.last)).matmul(v)

    def edges(grey)
      across = grey[true, 2..] - grey[true, ..-3]
      down = grey[2.., true] - grey[..-3, true]
      gx = across[..-3, true] + (2 * across[INNER, true]) + across[2.., true]
      gy = down[true, ..-3] + (2 * down[true, INNER]) + down[true, 2..]
      (gx.abs + gy.abs).clip(0, 255).cast_to(:uchar)
    end

    def stream(from, to)
      side = from.shape.last
      DIRECTIONS.each_with_index do |(dy, dx), k|
        to[k, INNER, INNER] = from[k, (1 - dy)...(side - 1 - dy), (1 - dx)...(side - 1 - dx)]
      end
    end

    def collide(f, cy, cx, weights)
      density = f.sum(axis: 0)
      uy, ux = [cy, cx].map { |c| (f * c).sum(axis: 0) / density }
      squared = (ux**2) + (uy**2)
      equilibrium = weights * density * expansion(3 * ((cx * ux) + (cy * uy)), squared)
      [f - (1.2 * (f - equilibrium)), squared.sqrt]
    end

    # Maxwell's distribution to the second order in the speed.
    def expansion(along, squared) = 1 + along + (0.5 * (along**2)) - (1.5 * squared)

    # The block multiplies a vector by the matrix.
    def solve(b)
      x = NDArray.zeros(b.shape)
      residual = direction = b
      error = inner(residual, residual)
      5.times do
        product = yield direction
        alpha = error / inner(direction, product)
        x += alpha * direction
        residual -= alpha * product
        previous = error
        error = inner(residual, residual)
        direction = residual + (error / previous * direction)
      end
      x
    end

    # It stays on the device, as the peers' does. `dot` would wait for a Ruby number.
    def inner(one, other) = (one * other).sum(keepdims: true)
  end
end
