"""The numerics suite in NumPy or PyTorch, which spell it alike. See harness/worker.rb for the protocol."""

import sys
import time
from functools import lru_cache

try:
    import numpy as np
    from array_cases import mean_seconds

    if sys.argv[1] == "cuda":
        if sys.argv[2] != "NVIDIA CUDA":
            raise ImportError("not an NVIDIA device")
        import torch as xp

        xp.cuda.set_device(int(sys.argv[3]))
        upload, download, finish = lambda a: xp.from_numpy(a).cuda(), lambda a: a.cpu().numpy(), xp.cuda.synchronize
    else:
        xp, upload, download, finish = np, np.asarray, np.asarray, lambda: None
except ImportError as error:
    print("absent", str(error).strip().partition("\n")[0], sep="\t")
    sys.exit()

TOLERANCE = 1e-4
COARSE_TOLERANCES = {"tf32_product": 1e-3, "half_product": 1e-3}
FREQUENCY = 3
# OpenBLAS's threads spin for a while after their work, and would take the cores from whoever is timed next.
SETTLING_SECONDS = 0.15
RANDOM = np.random.default_rng(1)


def noise(*shape):
    return RANDOM.standard_normal(shape, "float32")


def signal(*shape):
    return noise(*shape) + 1j * noise(*shape)


def positive(side):
    a = noise(side, side)
    return a + a.T + np.eye(side, dtype="float32") * side * 4


def at_frequency(x):
    return x @ np.exp(-2j * np.pi * FREQUENCY / x.shape[-1] * np.arange(x.shape[-1]))


# Each gives a function, its operands, and what gives two arrays that are alike if its result is right.
def product(*shape, dtype="float32"):
    a, b, probe = noise(*shape).astype(dtype), noise(*shape).astype(dtype), noise(shape[-1], 1)
    return xp.matmul, [a, b], lambda result: (result @ probe, a @ (b @ probe))


def layer(x, weights, bias):
    linear = (lambda x, weights, bias: x @ weights + bias) if xp is np else (lambda x, weights, bias: xp.addmm(bias, x, weights))
    return lambda *operands: linear(*operands).clip(0), [x, weights, bias], lambda y: (y[0], (x[0] @ weights + bias).clip(0))


def transform(function, x):
    return function, [x], lambda result: (result[..., FREQUENCY], at_frequency(x))


def square_transform(x):
    return xp.fft.fft2, [x], lambda result: (result[FREQUENCY, FREQUENCY], at_frequency(at_frequency(x)))


def solving(a, b):
    return xp.linalg.solve, [a, b], lambda x: (a @ x, b)


def factoring(a):
    return xp.linalg.cholesky, [a], lambda lower: (lower @ lower.T, a)


CASES = {
    "float_product": lambda side: product(side, side),
    "double_product": lambda side: product(side, side, dtype="float64"),
    "tf32_product": lambda side: product(side, side),
    "half_product": lambda side: product(side, side, dtype="float16"),
    "layer": lambda side: layer(noise(side, side), noise(side, side), noise(side)),
    "odd_product": lambda side: product(side, side),
    "stacked_product": lambda count: product(count, 64, 64),
    "long_fft": lambda length: transform(xp.fft.fft, signal(length)),
    "ffts_of_a_power": lambda count: transform(xp.fft.fft, signal(count, 1024)),
    "ffts_of_a_thousand": lambda count: transform(xp.fft.fft, signal(count, 1000)),
    "square_fft": lambda side: square_transform(signal(side, side)),
    "real_ffts": lambda count: transform(xp.fft.rfft, noise(count, 1024)),
    "prime_ffts": lambda count: transform(xp.fft.fft, signal(count, 1009)),
    "solve": lambda side: solving(positive(side)[::-1].copy(), noise(side)),
    "cholesky": lambda side: factoring(positive(side)),
}


@lru_cache(maxsize=1)
def checked(name, amount):
    if xp is not np:
        xp.backends.cuda.matmul.allow_tf32 = name == "tf32_product"
    function, operands, check = CASES[name](amount)
    operands = [upload(operand) for operand in operands]
    found, expected = check(download(function(*operands)))
    if not np.linalg.norm(found - expected) < COARSE_TOLERANCES.get(name, TOLERANCE) * np.linalg.norm(expected):
        sys.exit(f"{xp.__name__}: wrong {name}")
    return lambda: function(*operands)


print("ready", xp.__version__ if xp is np else f"PyTorch {xp.__version__}", sep="\t", flush=True)
for request in sys.stdin:
    name, amount = request.split()
    seconds = mean_seconds(checked(name, int(amount)), finish)
    time.sleep(SETTLING_SECONDS if xp is np else 0)
    print(seconds, flush=True)
