//! One request, posted over and over behind the ledger's back, for loops that count their own completions.

use std::ptr;
use std::sync::Arc;

use ibverbs_sys::{ibv_recv_wr, ibv_send_flags, ibv_send_wr, ibv_sge};

use super::work_queue::Link;
use super::{MAY_SEND, QueuePair};
use crate::error::{check, refuse};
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

/// Requests that are still under way when it goes can do no harm, since memory is deregistered before it is freed.
pub(crate) struct Repeater<L> {
    links: Vec<L>,
    segments: Vec<ibv_sge>,
    start: u64,
    cycle: Cycle,
    place: u64,
    post: Box<dyn Fn(*mut L) -> Result<()>>,
    _holds: Holds,
}

// SAFETY: the links point into the repeater itself or at what it holds, and `post` at a queue that it holds.
unsafe impl<L> Send for Repeater<L> {}

impl QueuePair {
    /// The request's one slice must be followed by the rest of the cycle. Up to `most` are posted at a time.
    pub(crate) fn repeat_send(self: &Arc<Self>, request: &Request, cycle: Cycle, most: usize) -> Result<Sender> {
        self.check_stage(MAY_SEND)?;
        let (mut link, mut holds) = (ibv_send_wr::default(), Holds::new());
        holds.extend(self.describe_send(request, &mut link)?.map(|(_, address)| address as _));
        let (segment, qp) = (self.sends.sole_segment(request, &mut holds)?, self.clone());
        let post = move |first| check("ibv_post_send", qp.sends.post_unrecorded(first));
        // SAFETY: reads, writes and atomics all have the remote address first. It is not used for a send.
        let remote = request.has_remote().then_some(unsafe { link.wr.rdma.remote_addr });
        Ok(Sender { repeater: Repeater::new(link, segment, cycle, most, post, holds), remote })
    }

    pub(crate) fn repeat_recv(self: &Arc<Self>, request: &Request, cycle: Cycle) -> Result<Repeater<ibv_recv_wr>> {
        let (mut holds, qp) = (Holds::new(), self.clone());
        let segment = match &self.queues.shared {
            Some(shared) => shared.receives.sole_segment(request, &mut holds)?,
            None => self.check_receive().and_then(|()| self.receives.sole_segment(request, &mut holds))?,
        };
        let post = move |first| match &qp.queues.shared {
            Some(shared) => check("ibv_post_srq_recv", shared.receives.post_unrecorded(first)),
            None => check("ibv_post_recv", qp.receives.post_unrecorded(first)),
        };
        Ok(Repeater::new(ibv_recv_wr::default(), segment, cycle, 1, post, holds))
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
    fn new(
        link: L,
        segment: ibv_sge,
        cycle: Cycle,
        most: usize,
        post: impl Fn(*mut L) -> Result<()> + 'static,
        holds: Holds,
    ) -> Self {
        let (links, segments) = (vec![link; most], vec![segment; most]);
        Self { links, segments, start: segment.addr, cycle, place: 0, post: Box::new(post), _holds: holds }
    }

    /// Posts `count` links in one call. `finish` is given each, with its offset in the cycle and whether it is the last.
    #[inline]
    pub fn post(&mut self, count: usize, wr_id: u64, finish: impl Fn(&mut L, u64, bool)) -> Result<()> {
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
        (self.post)(first)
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
        self.repeater.post(count, wr_id, |link, offset, is_last| {
            link.send_flags = link.send_flags & !SIGNALLED | if is_last && is_signalled { SIGNALLED } else { 0 };
            if let Some(start) = remote {
                link.wr.rdma.remote_addr = start.wrapping_add(offset);
            }
        })
    }
}
