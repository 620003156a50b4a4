"""The programs of workers/programs.rb, for any library that programs_worker.py adapts."""

import math

import numpy

import program_data

INNER, LOW, HIGH = slice(1, -1), slice(None, -2), slice(2, None)


def define(library, scale):
    """By name, each program's step and the function that makes its inputs."""
    xp, put, data = library.xp, library.put, program_data.source(library)
    side_scale = math.isqrt(scale)
    i, lo, hi = INNER, LOW, HIGH

    def square(side, salt):
        return data(side // side_scale, side // side_scale, salt)

    def jacobi2d(a, b):
        b = put(b, (i, i), 0.2 * (a[i, i] + a[i, lo] + a[i, hi] + a[hi, i] + a[lo, i]))
        return [put(a, (i, i), 0.2 * (b[i, i] + b[i, lo] + b[i, hi] + b[hi, i] + b[lo, i]))]

    def heat3d(u):
        neighbours = u[hi, i, i] + u[lo, i, i] + u[i, hi, i] + u[i, lo, i] + u[i, i, hi] + u[i, i, lo]
        return [put(u, (i, i, i), u[i, i, i] + 0.1 * (neighbours - 6 * u[i, i, i]))]

    def softmax(x):
        e = xp.exp(x - xp.amax(x, 1)[:, None])
        return [e / e.sum(1)[:, None]]

    def standardize(x):
        d = x - x.mean(0)
        return [abs(d / xp.sqrt((d * d).mean(0)))]

    def kmeans(x, centres, ids):
        hot = library.cast(((x[:, None, :] - centres) ** 2).sum(2).argmin(1)[:, None] == ids, "float32")
        return [hot.T @ x / (hot.sum(0)[:, None] + 1)]

    def logistic(x, y, w):
        return [w - 0.1 * (x.T @ (1 / (1 + xp.exp(-(x @ (w - 0.5)))) - y)) / len(y)]

    def mlp(x, y, first, second):
        h = library.relu(x @ first)
        g = (softmax(h @ second)[0] - y) / 256
        return [second - 0.1 * (h.T @ g), first - 0.1 * (x.T @ (g @ second.T * (h > 0)))]

    def nbody(places):
        d = places[None] - places[:, None]
        return [abs((d * ((d * d).sum(2)[..., None] + 0.01) ** -1.5).sum(1))]

    def cdf(x):
        return 0.5 * (1 + library.erf(x * 0.70710678))

    def black_scholes(spot, strike, time):
        d1 = (xp.log(spot / strike) + 0.065 * time) / (0.3 * xp.sqrt(time))
        paid = strike * xp.exp(-0.02 * time)
        call = spot * cdf(d1) - paid * cdf(d1 - 0.3 * xp.sqrt(time))
        return [call, call - spot + paid]

    def power_iteration(m, v):
        w = m @ v
        return [w / xp.sqrt((w * w).sum())]

    def transpose(m):
        return [m.T + m]

    def short_rows(m):
        return [xp.sqrt((m * m).sum(1))]

    def row_sort(m):
        return [library.sort_rows(m)]

    def small_ode(x, v):
        for _ in range(20):
            v = v - 0.01 * xp.sin(x)
            x = x + 0.01 * v
        return [x]

    inputs = {
        jacobi2d: lambda: [square(4096, 1), square(4096, 2)],
        heat3d: lambda: [data(256 // side_scale, 256 // side_scale, 256, 1)],
        softmax: lambda: [data(16384 // scale, 2048, 1)],
        standardize: lambda: [data(2**20 // scale, 32, 1)],
        kmeans: lambda: [data(2**20 // scale, 16, 1), data(32, 16, 2), library.upload(numpy.arange(32, dtype="int32"))],
        logistic: lambda: [data(2**20 // scale, 64, 1), data(2**20 // scale, 2), data(64, 3)],
        mlp: lambda: [data(256, 784, 1), data(256, 10, 2), (data(784, 256, 3) - 0.5) * 0.1, (data(256, 10, 4) - 0.5) * 0.1],
        nbody: lambda: [data(8192 // side_scale, 3, 1)],
        black_scholes: lambda: [data(2**25 // scale, salt) + 0.5 for salt in (1, 2, 3)],
        power_iteration: lambda: [square(8192, 1), data(8192 // side_scale, 2)],
        transpose: lambda: [square(8192, 1)],
        short_rows: lambda: [data(2**24 // scale, 3, 1)],
        row_sort: lambda: [data(2**17 // scale, 128, 1)],
        small_ode: lambda: [data(1000, 1), data(1000, 2)],
    }
    return {step.__name__: (step, make) for step, make in inputs.items()}
