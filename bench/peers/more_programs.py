"""The programs of workers/more_programs.rb, for any library that programs_worker.py adapts."""

import math

import numpy

import program_data
from programs import HIGH, INNER, LOW

HEADS = 4
DIRECTIONS = ((0, 0), (0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1))
WEIGHTS = [share / 36 for share in (16, 4, 4, 4, 4, 1, 1, 1, 1)]
BANDS = [-16411, -127, -1, 1, 127, 16411]


def define(library, scale):
    """By name, each program's step and the function that makes its inputs."""
    xp, put, data = library.xp, library.put, program_data.source(library)
    side_scale = math.isqrt(scale)
    i, lo, hi = INNER, LOW, HIGH

    def attention(x, *projections):
        d = x - x.mean(-1)[..., None]
        normal = d / xp.sqrt((d * d).mean(-1)[..., None] + 1e-5)
        q, k, v = [(normal @ w).reshape(x.shape[0], x.shape[1], HEADS, -1).swapaxes(1, 2) for w in projections]
        scores = q @ k.swapaxes(2, 3) / math.sqrt(q.shape[-1])
        e = xp.exp(scores - xp.amax(scores, -1)[..., None])
        attended = (e / e.sum(-1)[..., None]) @ v
        return [abs(x + attended.swapaxes(1, 2).reshape(x.shape))]

    def sobel(image):
        red, green, blue = [library.cast(image[:, :, channel], "int32") for channel in range(3)]
        grey = (77 * red + 150 * green + 29 * blue) // 256
        across, down = grey[:, hi] - grey[:, lo], grey[hi] - grey[lo]
        gx = across[lo] + 2 * across[i] + across[hi]
        gy = down[:, lo] + 2 * down[:, i] + down[:, hi]
        return [library.cast(xp.clip(abs(gx) + abs(gy), 0, 255), "uint8")]

    def lattice_boltzmann(f, streamed, cy, cx, weights):
        side = f.shape[-1]
        for k, (dy, dx) in enumerate(DIRECTIONS):
            streamed = put(streamed, (k, i, i), f[k, 1 - dy : side - 1 - dy, 1 - dx : side - 1 - dx])
        density = streamed.sum(0)
        uy, ux = (streamed * cy).sum(0) / density, (streamed * cx).sum(0) / density
        squared = ux**2 + uy**2
        along = 3 * (cx * ux + cy * uy)
        equilibrium = weights * density * (1 + along + 0.5 * along**2 - 1.5 * squared)
        return [put(f, slice(None), streamed - 1.2 * (streamed - equilibrium)), xp.sqrt(squared)]

    def lattice():
        side = 2048 // side_scale
        tables = numpy.array([*zip(*DIRECTIONS), WEIGHTS], dtype="float32").reshape(3, 9, 1, 1)
        cy, cx, weights = [library.upload(table) for table in tables]
        return [*(weights * (0.5 + data(9, side, side, salt)) for salt in (1, 2)), cy, cx, weights]

    def monte_carlo(shocks):
        paths = 100 * xp.exp(xp.cumsum(0.0001 + 0.02 * shocks, 1))
        payoffs = [library.relu(paths.mean(1) - 100), xp.amax(paths, 1) - paths[:, -1]]
        return [0.95 * payoff.mean() for payoff in payoffs]

    def conjugate_gradient(columns, diagonal, b):
        x = xp.zeros_like(b)
        residual = direction = b
        error = residual @ residual
        for _ in range(5):
            product = diagonal * direction - direction[columns].sum(1)
            alpha = error / (direction @ product)
            x = x + alpha * direction
            residual = residual - alpha * product
            previous, error = error, residual @ residual
            direction = residual + error / previous * direction
        return [abs(x)]

    def sparse_system():
        n = 2**21 // scale
        columns = (numpy.arange(n)[:, None] + BANDS) % n
        return [library.upload(columns.astype("int32")), data(n, 1) + 6, data(n, 2) - 0.5]

    def viterbi(transitions, emissions):
        scores = emissions[0]
        for time in range(1, 16):
            scores = xp.amax(scores[:, :, None] + transitions, 1) + emissions[time]
        return [xp.amax(scores, 1)]

    inputs = {
        attention: lambda: [data(64 // scale, 256, 256, 1), *((data(256, 256, salt) - 0.5) * 0.25 for salt in (2, 3, 4))],
        sobel: lambda: [library.cast(data(4096 // side_scale, 8192 // side_scale, 3, 1) * 256, "uint8")],
        lattice_boltzmann: lattice,
        monte_carlo: lambda: [(data(2**17 // scale, 252, 1) - 0.5) * math.sqrt(12)],
        conjugate_gradient: sparse_system,
        viterbi: lambda: [xp.log(data(64, 64, 1) + 0.01), xp.log(data(16, 8192 // scale, 64, 2) + 0.01)],
    }
    return {step.__name__: (step, make) for step, make in inputs.items()}
