"""One of the two ranks that workers/mpi_worker.rb launches. It uses mpi4py's buffer calls."""

import sys
from time import perf_counter

import numpy
from mpi4py import MPI

REPEATS = 10
world = MPI.COMM_WORLD


def time(count, step):
    for _ in range(count // 5):
        step()
    world.Barrier()
    start = perf_counter()
    for _ in range(count):
        step()
    return (perf_counter() - start) / count


def checked(seconds, is_right):
    return seconds if is_right else sys.exit("mpi4py gave a wrong result")


def version(_):
    return MPI.Get_library_version()


def ping_pong(count):
    message, reply = bytearray(b"12345678"), bytearray(8)

    def ping():
        world.Send(message, 1)
        world.Recv(reply, 1)

    def pong():
        world.Recv(reply, 0)
        world.Send(reply, 0)

    return checked(count * time(count, pong if world.rank else ping), reply == message)


def allreduce(own, count):
    total = numpy.empty_like(own)
    return checked(time(count, lambda: world.Allreduce(own, total, MPI.SUM)), (total == 4).all())


def allreduce_number(count):
    return count * allreduce(numpy.array([world.rank + 1.5]), count)


def allreduce_host(size):
    return allreduce(numpy.full(size // 4, world.rank + 1.5, "float32"), REPEATS)


def allreduce_fresh(size):
    own, total = numpy.full(size // 4, world.rank + 1.5, "float32"), None

    def step():
        nonlocal total
        total = numpy.empty_like(own)
        world.Allreduce(own, total, MPI.SUM)

    return checked(time(REPEATS, step), (total == 4).all())


def allreduce_array(size):
    """Staged through pinned memory that is made once, which is the quickest way to do it by hand."""
    try:
        import cupy
        import cupyx
    except ImportError:
        return "absent"
    own = cupy.full(size // 4, world.rank + 1.5, "float32")
    total = cupy.empty_like(own)
    sent, received = (cupyx.empty_pinned(own.shape, "float32") for _ in range(2))

    def step():
        own.get(out=sent)
        world.Allreduce(sent, received, MPI.SUM)
        total.set(received)
        cupy.cuda.Device().synchronize()

    return checked(time(REPEATS, step), (total.get() == 4).all())


answer = globals()[sys.argv[1]](int(sys.argv[2]))
if world.rank == 0:
    print(answer)
