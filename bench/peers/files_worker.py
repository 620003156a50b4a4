"""The suite of files in NumPy, alone or with PyTorch's upload. See harness/worker.rb for the protocol."""

import os
import sys
import tempfile
from time import perf_counter


class NumPy:
    def __init__(self, _platform_name, _device_index):
        import numpy

        self.numpy, self.version = numpy, numpy.__version__
        self.upload = self.download = numpy.asarray

    def load_npy(self, folder, size):
        expected = self.numpy.arange(size // 4, dtype="int32")
        path = os.path.join(folder, f"{size}.npy")
        if not os.path.exists(path):
            self.save(expected, path)
        start = perf_counter()
        on_host = self.numpy.load(path)
        loaded = self.upload(on_host)
        elapsed = perf_counter() - start
        if not self.numpy.array_equal(self.download(loaded), expected):
            sys.exit(f"{type(self).__name__}: wrong load_npy")
        return elapsed

    def save(self, array, path):
        """The file is written out at once, and not beside a sample."""
        with open(path, "wb") as file:
            self.numpy.save(file, array)
            file.flush()
            os.fsync(file)


class CUDA(NumPy):
    def __init__(self, platform_name, device_index):
        if platform_name != "NVIDIA CUDA":
            raise ImportError("not an NVIDIA device")
        import numpy
        import torch

        if not torch.cuda.is_available():
            raise ImportError("PyTorch finds no CUDA device")
        torch.cuda.set_device(device_index)
        self.numpy, self.torch = numpy, torch
        self.version = f"NumPy {numpy.__version__} and PyTorch {torch.__version__}"

    def upload(self, values):
        array = self.torch.from_numpy(values).cuda()
        self.torch.cuda.synchronize()
        return array

    def download(self, array):
        return array.cpu().numpy()


def serve(peer, platform_name, device_index, _kernel_folder):
    try:
        library = {"numpy": NumPy, "cuda": CUDA}[peer](platform_name, int(device_index))
    except ImportError as error:
        print("absent", str(error).strip().partition("\n")[0], sep="\t")
        return

    print("ready", library.version, sep="\t", flush=True)
    with tempfile.TemporaryDirectory(prefix="clverbs-bench") as folder:
        for request in sys.stdin:
            name, size = request.split()
            print(getattr(library, name)(folder, int(size)), flush=True)


if __name__ == "__main__":
    serve(*sys.argv[1:])
