"""Answers each line of JSON, an expression and the arrays that it names, with what NumPy makes of it."""

import json
import sys
import warnings

import numpy as np
import scipy.linalg

warnings.simplefilter("ignore")


def put(array, index, value):
    array[index] = value
    return array


def after(change, array, *arguments):
    """The array, once a function has changed it in place."""
    change(array, *arguments)
    return array


def wide(array):
    """Sums and means of halves are floats."""
    return array.astype("float32") if array.dtype == "float16" else array


def decode(dtype, shape, data):
    return np.frombuffer(bytes.fromhex(data), dtype).reshape(shape).copy()


def encode(value):
    array = np.asarray(value)
    return {"dtype": array.dtype.name, "shape": array.shape, "data": array.tobytes().hex()}


NAMES = {**vars(np), "np": np, "scipy": scipy, "s": np.s_, "put": put, "after": after, "wide": wide}

for line in sys.stdin:
    request = json.loads(line)
    arrays = {name: decode(**array) for name, array in request["arrays"].items()}
    try:
        result = eval(request["expression"], {**NAMES, **arrays})
        answer = {"results": [encode(one) for one in (result if isinstance(result, (tuple, list)) else [result])]}
    except (ValueError, IndexError) as error:
        answer = {"refusal": repr(error)}
    except Exception as error:
        answer = {"mistake": repr(error)}
    print(json.dumps(answer), flush=True)
