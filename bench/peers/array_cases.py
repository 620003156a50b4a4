"""What the Python workers share of the arrays suite: inputs, timing and checks. See workers/array_checks.rb."""

import sys
from functools import cache
from itertools import count
from time import perf_counter

import numpy as np

SAMPLE_SECONDS = 0.04
PERIOD = 127
REPEATS = 64
SCRAMBLE = 2_654_435_761
X, Y, Z = (((np.arange(PERIOD) * step % PERIOD - 63) / 64).astype(np.float32) for step in (1, 2, 37))


def repeat(period, size):
    return np.tile(period, size // PERIOD + 1)[:size]


def total(period, size):
    return float(period.sum()) * (size // PERIOD) + float(period[: size % PERIOD].sum())


def keys(size):
    return np.random.default_rng(1).integers(-(1 << 31), 1 << 31, size, dtype=np.int32)


def positions(size):
    return np.arange(size) * SCRAMBLE % (size // REPEATS)


def gathered(size):
    return repeat(X, size // REPEATS)[positions(size)]


def is_sorted_keys(result, size):
    return (result[:-1] <= result[1:]).all() and result.sum(dtype=np.int64) == keys(size).sum(dtype=np.int64)


def is_uniform(result, size):
    spans_the_range = 0 <= result.min() < 0.01 and 0.99 < result.max() <= 1
    return result.size == size and spans_the_range and abs(result.mean(dtype=np.float64) - 0.5) < 0.02


def is_product(result, side):
    a, b = (repeat(period, side * side).reshape(side, side) for period in (X, Y))
    return np.allclose(result[::31], a[::31] @ b, rtol=0, atol=1e-2)


CHECKS = {
    "fused": lambda result, size: np.array_equal(result, repeat(2.5 * X + Y * Z - 1, size)),
    "add": lambda result, size: np.array_equal(result, repeat(X + Y, size)),
    "sum": lambda result, size: result == total(X, size),
    "dot": lambda result, size: abs(result / total(X * Y, size) - 1) < 1e-3,
    "random": is_uniform,
    "cumsum": lambda result, size: np.array_equal(result, repeat(X.cumsum(), size)),
    "sort": is_sorted_keys,
    "matmul": is_product,
    "histogram": lambda result, size: np.array_equal(result, np.histogram(repeat(X, size), 256, (-1, 1))[0]),
    "gather": lambda result, size: np.array_equal(result, gathered(size)),
    "scatter_add": lambda result, size: np.array_equal(result, repeat(X, size // REPEATS) * REPEATS),
    "select_by_mask": lambda result, size: np.array_equal(result, repeat(X, size)[repeat(X, size) > 0]),
    # PyTorch gives the lower of the two in the middle.
    "median": lambda result, size: result == (size // REPEATS - 1) // 2,
}

# Rows that differ only in size, or only for clverbs.
SAME_AS = {"small_add": "add"}


def mean_seconds(operation, finish):
    start = perf_counter()
    for done in count(1):
        operation()
        finish()
        elapsed = perf_counter() - start
        if elapsed >= SAMPLE_SECONDS:
            return elapsed / done


class ArrayCases:
    """A subclass gives `upload`, `download`, `finish`, and a method for each row that returns its operation."""

    def time(self, name, size):
        return mean_seconds(*self.prepare(SAME_AS.get(name, name), size))

    @cache
    def vectors(self, size):
        return [self.upload(repeat(period, size)) for period in (X, Y, Z)]

    @cache
    def prepare(self, name, size):
        """Compiles, fills the pool, and checks a result."""
        operation = getattr(self, name)(size)
        # These end with a blocking read, and need no other wait.
        gives_number = name in ("sum", "dot", "median")
        finish = (lambda: None) if gives_number else self.finish
        for _ in range(2):
            mean_seconds(operation, finish)
        result = operation()
        finish()
        if not CHECKS[name](result if gives_number else self.download(result), size):
            sys.exit(f"{type(self).__name__}: wrong {name}")
        return operation, finish

    def fused(self, size):
        x, y, z = self.vectors(size)
        return lambda: 2.5 * x + y * z - 1

    def add(self, size):
        x, y, _ = self.vectors(size)
        return lambda: x + y
