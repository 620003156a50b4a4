//! One request, posted over and over behind the ledger's back, for loops that count their own completions.

use std::ptr;
use std::sync::Arc;

use ibverbs_sys::{ibv_recv_wr, ibv_send_flags, ibv_send_wr, ibv_sge};

use super::work_queue::Link;
use super::{MAY_SEND, QueuePair};
use crate::error::refuse;
use crate::ledger::Holds;
use crate::{CompletionQueue, Request, Result};

/// Places of `stride` bytes that successive requests take in turn, so that they do not all hit one cache line.
#[derive(Clone, Copy)]
pub struct Cycle {
    pub places: u64,
    pub stride: u64,
}

impl Cycle {
    /// The bytes that messages of `size` cover.
    pub(crate) fn span(self, size: usize) -> usize {
        (self.places.saturating_sub(1).saturating_mul(self.stride) as usize).saturating_add(size)
    }
}

/// Its requests may outlast it, so it is their work queue that keeps what they use.
struct Repeater<L> {
    links: Vec<L>,
    segments: Vec<ibv_sge>,
    start: u64,
    cycle: Cycle,
    place: u64,
    qp: Arc<QueuePair>,
}

// SAFETY: the links point at the repeater's own segments, and at an address that its queue pair keeps.
unsafe impl<L: Link> Send for Repeater<L> {}

impl QueuePair {
    /// Up to `most` are posted at a time.
    ///
    /// # Safety
    /// The request must have one slice, not empty, and its region room for the rest of the cycle after that.
    pub(crate) unsafe fn repeat_send(self: &Arc<Self>, request: &Request, cycle: Cycle, most: usize) -> Result<Sender> {
        self.check_stage(MAY_SEND)?;
        let (mut link, mut holds) = (ibv_send_wr::default(), Holds::new());
        holds.extend(self.describe_send(request, &mut link)?.map(|(_, address)| address as _));
        // SAFETY: the union started zeroed, and reads, writes and atomics all have the remote address first.
        let remote = request.has_remote().then_some(unsafe { link.wr.rdma.remote_addr });
        Ok(Sender { repeater: Repeater::new(self, link, self.sends.keep(request, holds)?, cycle, most), remote })
    }

    /// # Safety
    /// As for [`repeat_send`](Self::repeat_send).
    pub(crate) unsafe fn repeat_recv(self: &Arc<Self>, request: &Request, cycle: Cycle) -> Result<Receiver> {
        let segment = match &self.queues.shared {
            Some(shared) => shared.receives.keep(request, Holds::new())?,
            None => self.check_receive().and_then(|()| self.receives.keep(request, Holds::new()))?,
        };
        Ok(Receiver(Repeater::new(self, ibv_recv_wr::default(), segment, cycle, 1)))
    }

    pub(crate) fn completion_queues(&self) -> Result<[Arc<CompletionQueue>; 2]> {
        let [send, recv] = [&self.queues.send, &self.queues.recv];
        if Arc::ptr_eq(send, recv) || !Arc::ptr_eq(&send.channel, &recv.channel) {
            refuse!(Argument, "traffic needs two completion queues on one channel");
        }
        Ok([send.clone(), recv.clone()])
    }
}

impl<L: Link + Copy> Repeater<L> {
    fn new(qp: &Arc<QueuePair>, link: L, segment: ibv_sge, cycle: Cycle, most: usize) -> Self {
        let (links, segments) = (vec![link; most], vec![segment; most]);
        Self { links, segments, start: segment.addr, cycle, place: 0, qp: qp.clone() }
    }

    /// Ties `count` links and gives the first. `finish` gets each, with its offset in the cycle and whether it is the last.
    #[inline]
    fn tie(&mut self, count: usize, wr_id: u64, finish: impl Fn(&mut L, u64, bool)) -> *mut L {
        assert!(count > 0);
        let first = self.links[..count].as_mut_ptr();
        for index in 0..count {
            let (offset, is_last) = (self.place * self.cycle.stride, index + 1 == count);
            self.place = if self.place + 1 < self.cycle.places { self.place + 1 } else { 0 };
            let segment = self.segments.as_mut_ptr().wrapping_add(index);
            // SAFETY: there are at least `count` links, and as many segments.
            let link = unsafe {
                (*segment).addr = self.start + offset;
                &mut *first.add(index)
            };
            link.tie(segment, 1, if is_last { ptr::null_mut() } else { first.wrapping_add(index + 1) });
            link.number(wr_id);
            finish(link, offset, is_last);
        }
        first
    }
}

pub(crate) struct Receiver(Repeater<ibv_recv_wr>);

impl Receiver {
    #[inline]
    pub fn post(&mut self, wr_id: u64) -> Result<()> {
        let (link, qp) = (self.0.tie(1, wr_id, |_, _, _| ()), &self.0.qp);
        // SAFETY: the link has just been tied, to a place in the region that this same queue keeps.
        unsafe {
            match &qp.queues.shared {
                Some(shared) => shared.receives.post_unrecorded(link),
                None => qp.receives.post_unrecorded(link),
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
        let first = self.repeater.tie(count, wr_id, |link, offset, is_last| {
            link.send_flags = link.send_flags & !SIGNALLED | if is_last && is_signalled { SIGNALLED } else { 0 };
            if let Some(start) = remote {
                link.wr.rdma.remote_addr = start.wrapping_add(offset);
            }
        });
        // SAFETY: the links have just been tied, to places in the region that the queue keeps.
        unsafe { self.repeater.qp.sends.post_unrecorded(first) }
    }
}
