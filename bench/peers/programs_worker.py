"""The suites of whole programs in NumPy, JAX or torch.compile. See harness/worker.rb for the protocol."""

import math
import os
import sys
import time

SAMPLE_SECONDS = 0.06
MAX_STEPS = 200


class NumPy:
    """What the programs need that the libraries spell differently."""

    def __init__(self, _device_index):
        import numpy
        from scipy.special import erf

        self.xp, self.erf = numpy, erf
        self.version = numpy.__version__
        self.upload = self.download = numpy.asarray

    def compile(self, step):
        return step

    def finish(self, results):
        pass

    def put(self, array, where, value):
        array[where] = value
        return array

    def cast(self, array, type_name):
        return array.astype(type_name)

    def relu(self, array):
        return self.xp.maximum(array, 0)

    def sort_rows(self, array):
        return self.xp.sort(array, axis=1)


class JAX(NumPy):
    def __init__(self, device_index):
        os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
        os.environ["JAX_PLATFORMS"] = "cpu" if device_index is None else "cuda"
        import jax
        import numpy
        from jax.scipy.special import erf

        # Matrix products are to keep a float's accuracy.
        jax.config.update("jax_default_matmul_precision", "highest")
        jax.config.update("jax_default_device", jax.devices()[device_index or 0])
        self.xp, self.erf, self.version = jax.numpy, erf, jax.__version__
        self.upload, self.download = jax.numpy.asarray, numpy.asarray
        self.compile, self.finish = jax.jit, jax.block_until_ready

    def put(self, array, where, value):
        return array.at[where].set(value)


class TorchCompile(NumPy):
    def __init__(self, device_index):
        if device_index is None:
            raise ImportError("not an NVIDIA device")
        import torch

        torch.cuda.set_device(device_index)
        self.xp, self.erf, self.version = torch, torch.erf, f"PyTorch {torch.__version__}"
        self.compile, self.relu = torch.compile, torch.relu

    def upload(self, values):
        return self.xp.from_numpy(values).cuda()

    def download(self, array):
        return array.cpu().numpy()

    def finish(self, results):
        self.xp.cuda.synchronize()

    def cast(self, array, type_name):
        return array.to(getattr(self.xp, type_name))

    def sort_rows(self, array):
        return array.sort(1).values


class Program:
    def __init__(self, library, step, make_inputs):
        self.library, self.step, self.inputs = library, library.compile(step), make_inputs()
        self.step_seconds = self.first_step_seconds = None

    def checksum(self):
        """That of the first step, which compiles the program."""
        self.library.finish(self.inputs)
        start = time.perf_counter()
        results = self.step(*self.inputs)
        self.library.finish(results)
        self.first_step_seconds = time.perf_counter() - start
        return sum(self.library.download(result).sum(dtype="float64") for result in results)

    def sample(self):
        self.step_seconds = self.step_seconds or [self.time_steps(2) for _ in range(2)][-1]
        self.step_seconds = self.time_steps(min(MAX_STEPS, math.ceil(SAMPLE_SECONDS / self.step_seconds)))
        return self.step_seconds

    def time_steps(self, count):
        start = time.perf_counter()
        for _ in range(count):
            results = self.step(*self.inputs)
        self.library.finish(results)
        return (time.perf_counter() - start) / count


def serve(peer, platform_name, device_index, _kernel_folder):
    try:
        adapter = {"numpy": NumPy, "jax": JAX, "torch_compile": TorchCompile}[peer]
        library = adapter(int(device_index) if platform_name == "NVIDIA CUDA" else None)
        import more_programs
        import programs
    except (ImportError, RuntimeError) as error:
        print("absent", str(error).strip().partition("\n")[0], sep="\t")
        return

    print("ready", library.version, sep="\t", flush=True)
    for request in sys.stdin:
        name, scale = request.split()
        if name.endswith("_checksum"):
            defined = programs.define(library, int(scale)) | more_programs.define(library, int(scale))
            program = Program(library, *defined[name.removesuffix("_checksum")])
            print(program.checksum(), flush=True)
        elif name.endswith("_first_step"):
            print(program.first_step_seconds, flush=True)
        else:
            print(program.sample(), flush=True)


if __name__ == "__main__":
    serve(*sys.argv[1:])
