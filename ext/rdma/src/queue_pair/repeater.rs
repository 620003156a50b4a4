//! One request, posted over and over outside the request table, for loops that count their own completions.

use std::ptr;
use std::sync::Arc;

use ibverbs_sys::{ibv_recv_wr, ibv_send_flags, ibv_send_wr, ibv_sge};

use super::work_queue::RawWorkRequest;
use super::{MAY_SEND, QueuePair};
use crate::error::refuse;
use crate::request_table::{Holds, STEP};
use crate::{CompletionQueue, Request, Result};

/// Places of `stride` bytes that successive requests take in turn, so that they do not all hit one cache line.
#[derive(Clone, Copy)]
pub struct BufferRing {
    pub places: u64,
    pub stride: u64,
}

impl BufferRing {
    /// The bytes that messages of `size` cover.
    pub(crate) fn span(self, size: usize) -> usize {
        (self.places.saturating_sub(1).saturating_mul(self.stride) as usize).saturating_add(size)
    }
}

/// Its requests may outlast it, so it is their work queue that keeps what they use.
struct Repeater<L> {
    wrs: Vec<L>,
    segments: Vec<ibv_sge>,
    start: u64,
    ring: BufferRing,
    place: u64,
    qp: Arc<QueuePair>,
}

// SAFETY: the work requests point at the repeater's own segments, and at an address that its queue pair keeps.
unsafe impl<L: RawWorkRequest> Send for Repeater<L> {}

impl QueuePair {
    /// Up to `most` are posted at a time.
    ///
    /// # Safety
    /// The request must have one slice, not empty, and its region room for the rest of the ring after that.
    pub(crate) unsafe fn repeat_send(
        self: &Arc<Self>,
        request: &Request,
        ring: BufferRing,
        most: usize,
    ) -> Result<Sender> {
        self.check_stage(MAY_SEND)?;
        let (mut wr, mut holds) = (ibv_send_wr::default(), Holds::new());
        holds.extend(self.describe_send(request, &mut wr)?.map(|(_, address)| address as _));
        // SAFETY: the union started zeroed, and reads, writes and atomics all have the remote address first.
        let remote = request.has_remote().then_some(unsafe { wr.wr.rdma.remote_addr });
        Ok(Sender { repeater: Repeater::new(self, wr, self.sends.keep(request, holds)?, ring, most), remote })
    }

    /// # Safety
    /// As for [`repeat_send`](Self::repeat_send).
    pub(crate) unsafe fn repeat_recv(self: &Arc<Self>, request: &Request, ring: BufferRing) -> Result<Receiver> {
        let segment = match &self.queues.shared {
            Some(shared) => shared.receives.keep(request, Holds::new())?,
            None => self.check_receive().and_then(|()| self.receives.keep(request, Holds::new()))?,
        };
        Ok(Receiver(Repeater::new(self, ibv_recv_wr::default(), segment, ring, 1)))
    }

    pub(crate) fn completion_queues(&self) -> Result<[Arc<CompletionQueue>; 2]> {
        let [send, recv] = [&self.queues.send, &self.queues.recv];
        if Arc::ptr_eq(send, recv) || !Arc::ptr_eq(&send.channel, &recv.channel) {
            refuse!(Argument, "traffic needs two completion queues on one channel");
        }
        Ok([send.clone(), recv.clone()])
    }
}

impl<L: RawWorkRequest + Copy> Repeater<L> {
    fn new(qp: &Arc<QueuePair>, wr: L, segment: ibv_sge, ring: BufferRing, most: usize) -> Self {
        let (wrs, segments) = (vec![wr; most], vec![segment; most]);
        Self { wrs, segments, start: segment.addr, ring, place: 0, qp: qp.clone() }
    }

    /// Links `count` work requests and gives the first. `finish` gets each, with its offset in the ring and whether it is the last.
    /// The last has `wr_id`, and the others lead up to it, for a device that completes them too.
    #[inline]
    fn link(&mut self, count: usize, wr_id: u64, finish: impl Fn(&mut L, u64, bool)) -> *mut L {
        assert!(count > 0);
        let first = self.wrs[..count].as_mut_ptr();
        for index in 0..count {
            let (offset, is_last) = (self.place * self.ring.stride, index + 1 == count);
            self.place = if self.place + 1 < self.ring.places { self.place + 1 } else { 0 };
            let segment = self.segments.as_mut_ptr().wrapping_add(index);
            // SAFETY: there are at least `count` work requests, and as many segments.
            let wr = unsafe {
                (*segment).addr = self.start + offset;
                &mut *first.add(index)
            };
            wr.link(segment, 1, if is_last { ptr::null_mut() } else { first.wrapping_add(index + 1) });
            wr.number(wr_id.wrapping_sub((count - 1 - index) as u64 * STEP));
            finish(wr, offset, is_last);
        }
        first
    }
}

pub(crate) struct Receiver(Repeater<ibv_recv_wr>);

impl Receiver {
    #[inline]
    pub fn post(&mut self, wr_id: u64) -> Result<()> {
        let (wr, qp) = (self.0.link(1, wr_id, |_, _, _| ()), &self.0.qp);
        // SAFETY: the work request has just been linked, to a place in the region that this same queue keeps.
        unsafe {
            match &qp.queues.shared {
                Some(shared) => shared.receives.post_unrecorded(wr),
                None => qp.receives.post_unrecorded(wr),
            }
        }
    }
}

pub(crate) struct Sender {
    repeater: Repeater<ibv_send_wr>,
    remote: Option<u64>,
}

impl Sender {
    /// Only the last can be signalled.
    #[inline]
    pub fn post(&mut self, count: usize, wr_id: u64, is_signalled: bool) -> Result<()> {
        const SIGNALLED: u32 = ibv_send_flags::IBV_SEND_SIGNALED.0;

        let remote = self.remote;
        let first = self.repeater.link(count, wr_id, |wr, offset, is_last| {
            wr.send_flags = wr.send_flags & !SIGNALLED | if is_last && is_signalled { SIGNALLED } else { 0 };
            if let Some(start) = remote {
                wr.wr.rdma.remote_addr = start.wrapping_add(offset);
            }
        });
        // SAFETY: the work requests have just been linked, to places in the region that the queue keeps.
        unsafe { self.repeater.qp.sends.post_unrecorded(first) }
    }
}
