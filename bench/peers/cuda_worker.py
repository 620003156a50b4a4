"""Eager CUDA: PyTorch, but CuPy for the sort, because PyTorch's also computes indices. See harness/worker.rb."""

import sys

try:
    if sys.argv[1] != "NVIDIA CUDA":
        raise ImportError("not an NVIDIA device")
    # PyTorch comes first, so that it loads the CUDA libraries that it was built with.
    import torch
    import cupy
    from array_cases import REPEATS, ArrayCases, gathered, keys, positions
except ImportError as error:
    print("absent", str(error).strip().partition("\n")[0], sep="\t")
    sys.exit()


class CudaArrays(ArrayCases):
    def __init__(self, index):
        torch.cuda.set_device(index)
        cupy.cuda.Device(index).use()
        self.device = torch.device("cuda", index)
        # Both libraries work on CUDA's default stream.
        self.finish = torch.cuda.current_stream().synchronize

    def upload(self, values):
        return torch.from_numpy(values).to(self.device)

    def download(self, array):
        return array.cpu().numpy() if isinstance(array, torch.Tensor) else cupy.asnumpy(array)

    def sum(self, size):
        x, _, _ = self.vectors(size)
        return lambda: x.sum().item()

    def dot(self, size):
        x, y, _ = self.vectors(size)
        return lambda: torch.dot(x, y).item()

    def random(self, size):
        return lambda: torch.rand(size, device=self.device)

    def cumsum(self, size):
        x, _, _ = self.vectors(size)
        return lambda: torch.cumsum(x, 0)

    def sort(self, size):
        unsorted = cupy.asarray(keys(size))
        return lambda: cupy.sort(unsorted)

    def matmul(self, side):
        """In true single precision: PyTorch uses TF32 only when asked."""
        a, b, _ = (vector.reshape(side, side) for vector in self.vectors(side * side))
        return lambda: a @ b

    def histogram(self, size):
        x, _, _ = self.vectors(size)
        return lambda: torch.histc(x, 256, -1, 1)

    def gather(self, size):
        (table, _, _), places = self.vectors(size // REPEATS), self.upload(positions(size))
        return lambda: table[places]

    def scatter_add(self, size):
        places, values = self.upload(positions(size)), self.upload(gathered(size))
        return lambda: torch.zeros(size // REPEATS, device=self.device).scatter_add_(0, places, values)

    def select_by_mask(self, size):
        x, _, _ = self.vectors(size)
        mask = x > 0
        return lambda: x[mask]

    def median(self, size):
        values = self.upload(positions(size)).float()
        return lambda: values.median().item()


def serve(_platform_name, device_index, _kernel_folder):
    if not torch.cuda.is_available():
        print("absent", "PyTorch finds no CUDA device", sep="\t")
        return

    index = int(device_index)
    arrays = CudaArrays(index)
    version = f"PyTorch {torch.__version__}, and CuPy {cupy.__version__} for the sort"
    print("ready", version, torch.cuda.get_device_name(index), sep="\t", flush=True)
    for request in sys.stdin:
        name, amount = request.split()
        print(arrays.time(name, int(amount)), flush=True)


if __name__ == "__main__":
    serve(*sys.argv[1:])
