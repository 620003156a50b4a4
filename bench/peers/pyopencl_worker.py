"""PyOpenCL on its tuned path: kernels made once, scalar types declared, a memory pool. See harness/worker.rb."""

import platform
import sys
from functools import cache, partial
from pathlib import Path
from time import perf_counter

try:
    import numpy as np
    import pyopencl as cl
    import pyopencl.array as cl_array
    from array_cases import ArrayCases, keys
    from pyopencl.algorithm import RadixSort
    from pyopencl.clrandom import PhiloxGenerator
    from pyopencl.tools import ImmediateAllocator, MemoryPool
except ImportError as error:
    print("absent", error, sep="\t")
    sys.exit()

STAMP_STRIDE = 1 << 16


class Saxpy:
    def __init__(self, queue, source):
        self.queue = queue
        self.kernel = cl.Program(queue.context, source).build().saxpy
        self.kernel.set_scalar_arg_dtypes([np.float32, None, None])
        self.values = np.arange(1024, dtype=np.float32) % 8
        self.x, self.y = (cl.Buffer(queue.context, cl.mem_flags.READ_WRITE, self.values.nbytes) for _ in range(2))
        cl.enqueue_copy(queue, self.x, self.values)

    def time(self, count, wait):
        kernel, queue, shape, x, y = self.kernel, self.queue, self.values.shape, self.x, self.y
        result = np.zeros_like(self.values)
        cl.enqueue_copy(queue, y, result)

        start = perf_counter()
        for _ in range(count):
            event = kernel(queue, shape, None, 2.0, x, y)
            if wait:
                event.wait()
        queue.finish()
        seconds = perf_counter() - start

        cl.enqueue_copy(queue, result, y)
        if not np.array_equal(result, 2 * count * self.values):
            sys.exit(f"PyOpenCL: wrong result after {count} launches")
        return seconds


class RoundTrip:
    def __init__(self, queue, size, pinned):
        self.queue = queue
        self.buffer = cl.Buffer(queue.context, cl.mem_flags.READ_WRITE, size)
        self.source, self.target = (self.pinned_memory(size) if pinned else np.empty(size, np.uint8) for _ in range(2))
        self.source[:] = np.random.default_rng().integers(256, size=size, dtype=np.uint8)

    def pinned_memory(self, size):
        buffer = cl.Buffer(self.queue.context, cl.mem_flags.ALLOC_HOST_PTR, size)
        return cl.enqueue_map_buffer(self.queue, buffer, cl.map_flags.READ | cl.map_flags.WRITE, 0, size, np.uint8)[0]

    def time(self):
        """Returns the seconds up and the seconds down."""
        # What an earlier trip left behind must not pass the check.
        self.source[::STAMP_STRIDE] += 1

        start = perf_counter()
        cl.enqueue_copy(self.queue, self.buffer, self.source)
        self.queue.finish()
        turn = perf_counter()
        cl.enqueue_copy(self.queue, self.target, self.buffer)
        end = perf_counter()

        if not np.array_equal(self.source, self.target):
            sys.exit("PyOpenCL: the bytes read differ from those written")
        return turn - start, end - turn


class PyOpenCLArrays(ArrayCases):
    def __init__(self, queue):
        self.queue = queue
        self.pool = MemoryPool(ImmediateAllocator(queue))
        self.finish = queue.finish

    def upload(self, values):
        return cl_array.to_device(self.queue, values, allocator=self.pool)

    def download(self, array):
        return array.get()

    def sum(self, size):
        x, _, _ = self.vectors(size)
        return lambda: cl_array.sum(x).get().item()

    def dot(self, size):
        x, y, _ = self.vectors(size)
        return lambda: cl_array.dot(x, y).get().item()

    def random(self, size):
        generator = PhiloxGenerator(self.queue.context, seed=1)
        return lambda: generator.uniform(self.queue, size, np.float32, allocator=self.pool)

    def cumsum(self, size):
        x, _, _ = self.vectors(size)
        return lambda: cl_array.cumsum(x)

    def sort(self, size):
        unsorted = self.upload(keys(size))
        sort = RadixSort(self.queue.context, "int *keys", "(uint) keys[i] ^ 0x80000000u", sort_arg_names=["keys"])
        return lambda: sort(unsorted, key_bits=32, queue=self.queue, allocator=self.pool)[0][0]


def serve(platform_name, device_index, kernel_folder):
    device = next(each for each in cl.get_platforms() if each.name == platform_name).get_devices()[int(device_index)]
    queue = cl.CommandQueue(cl.Context([device]))
    saxpy = cache(lambda: Saxpy(queue, Path(kernel_folder, "saxpy.cl").read_text()))
    round_trip = cache(lambda size, pinned: RoundTrip(queue, size, pinned))
    arrays = PyOpenCLArrays(queue)
    cases = {
        "launch": lambda count: saxpy().time(count, wait=False),
        "launch_and_wait": lambda count: saxpy().time(count, wait=True),
        "upload": lambda size: round_trip(size, pinned=False).time()[0],
        "download": lambda size: round_trip(size, pinned=False).time()[1],
        "pinned_upload": lambda size: round_trip(size, pinned=True).time()[0],
        "pinned_download": lambda size: round_trip(size, pinned=True).time()[1],
    }

    print("ready", f"{cl.VERSION_TEXT} on Python {platform.python_version()}", device.name, sep="\t", flush=True)
    for request in sys.stdin:
        name, amount = request.split()
        case = cases.get(name, partial(arrays.time, name))
        print(case(int(amount)), flush=True)


if __name__ == "__main__":
    serve(*sys.argv[1:])
