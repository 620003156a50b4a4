"""pyverbs on its tuned path: work requests built and chained once, methods bound once. See harness/worker.rb."""

import os
import platform
import sys
from errno import ENOENT
from itertools import pairwise
from time import perf_counter

try:
    from pyverbs import enums
    from pyverbs.addr import AHAttr, GlobalRoute
    from pyverbs.cq import CQ, CQEX, CqInitAttrEx, PollCqAttr
    from pyverbs.device import Context
    from pyverbs.mr import MR
    from pyverbs.pd import PD
    from pyverbs.qp import QP, QPAttr, QPCap, QPInitAttr
    from pyverbs.wr import SGE, SendWR
except ImportError as error:
    print("absent", error, sep="\t")
    sys.exit()

BYTES = 64
BATCH = 64


class Loopback:
    def __init__(self, make_cq, device_name, port, gid_index):
        self.context = Context(name=device_name)
        pd = PD(self.context)
        self.cq = make_cq(self.context)
        self.source = MR(pd, BATCH * BYTES, enums.IBV_ACCESS_LOCAL_WRITE)
        self.target = MR(pd, BATCH * BYTES, enums.IBV_ACCESS_LOCAL_WRITE | enums.IBV_ACCESS_REMOTE_WRITE)
        shape = QPInitAttr(enums.IBV_QPT_RC, scq=self.cq, rcq=self.cq, cap=QPCap(max_send_wr=BATCH), sq_sig_all=0)
        self.qp, self.peer = QP(pd, shape), QP(pd, shape)
        self.qp.to_rts(self.path_to(self.peer, port, gid_index))
        self.peer.to_rts(self.path_to(self.qp, port, gid_index))

    def path_to(self, peer, port, gid_index):
        link = self.context.query_port(port)
        route = GlobalRoute(dgid=self.context.query_gid(port, gid_index), sgid_index=gid_index, hop_limit=64)
        is_global = link.link_layer == enums.IBV_LINK_LAYER_ETHERNET
        path = QPAttr(port_num=port, path_mtu=link.active_mtu)
        path.ah_attr = AHAttr(port_num=port, dlid=link.lid, is_global=is_global, gr=route)
        path.dest_qp_num = peer.qp_num
        path.qp_access_flags = enums.IBV_ACCESS_REMOTE_WRITE
        path.timeout, path.retry_cnt = 14, 7
        return path

    def request(self, index, signaled):
        slot = SGE(self.source.buf + index * BYTES, BYTES, self.source.lkey)
        flags = enums.IBV_SEND_SIGNALED if signaled else 0
        request = SendWR(opcode=enums.IBV_WR_RDMA_WRITE, num_sge=1, sg=[slot], send_flags=flags)
        request.set_wr_rdma(self.target.rkey, self.target.buf + index * BYTES)
        return request

    def time_posts(self, loop, count, writes):
        requests = [self.request(index, signaled=index == writes - 1) for index in range(writes)]
        for request, following in pairwise(requests):
            request.next_wr = following
        expected = os.urandom(writes * BYTES)
        self.source.write(expected, len(expected))

        start = perf_counter()
        loop(self.qp.post_send, requests[0], self.cq, count)
        seconds = perf_counter() - start

        if self.target.read(len(expected), 0) != expected:
            sys.exit("pyverbs: the wrong bytes arrived")
        return seconds


def without_objects(post, first, cq, count):
    """The extended queue makes no object for a completion, and polls several times as fast as the plain one."""
    options, success, start_poll, end_poll = PollCqAttr(), enums.IBV_WC_SUCCESS, cq.start_poll, cq.end_poll
    for _ in range(count):
        post(first)
        while start_poll(options) == ENOENT:
            pass
        if cq.status != success:
            sys.exit(f"pyverbs: a write ended in status {cq.status}")
        end_poll()


def with_objects(post, first, cq, count):
    success, poll = enums.IBV_WC_SUCCESS, cq.poll
    for _ in range(count):
        post(first)
        while not (completions := poll(1)[1]):
            pass
        if completions[0].status != success:
            sys.exit(f"pyverbs: a write ended in status {completions[0].status}")


def serve(device_name, port, gid_index):
    place = device_name, int(port), int(gid_index)
    extended = Loopback(lambda context: CQEX(context, CqInitAttrEx(cqe=BATCH, wc_flags=0)), *place)
    plain = Loopback(lambda context: CQ(context, BATCH), *place)
    cases = {
        "post_and_poll": (extended, without_objects, 1),
        "write_and_wait": (plain, with_objects, 1),
        "post_batch": (extended, without_objects, BATCH),
    }

    print("ready", f"on Python {platform.python_version()}", device_name, sep="\t", flush=True)
    for request in sys.stdin:
        name, count = request.split()
        loopback, loop, writes = cases[name]
        print(loopback.time_posts(loop, int(count), writes), flush=True)


if __name__ == "__main__":
    serve(*sys.argv[1:])
