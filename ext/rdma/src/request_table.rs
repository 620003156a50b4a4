//! The requests that an adapter has been given, with what they hold.
//!
//! The `wr_id` that a driver sees is ours: the request's number in its work queue, then that queue's slot in the request table.
//! The script's own id waits here for the completion.

use std::collections::VecDeque;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::{Context, Error, Opcode, Result};

/// From the `wr_id` of one request to that of the next.
pub(crate) const STEP: u64 = 1 << 32;

/// What a completion needs to know of its request.
#[derive(Clone, Copy)]
pub(crate) struct RequestInfo {
    pub id: u64,
    pub size: u32,
    pub opcode: Opcode,
}

pub(crate) enum RequestInfos {
    One(RequestInfo),
    Many(Arc<[RequestInfo]>),
}

impl RequestInfos {
    #[inline(always)]
    pub fn as_slice(&self) -> &[RequestInfo] {
        match self {
            Self::One(info) => std::slice::from_ref(info),
            Self::Many(infos) => infos,
        }
    }
}

pub(crate) type Holds = SmallVec<[Arc<dyn Send + Sync>; 1]>;

/// Requests that were posted together, and hold their memory together.
struct PostedBatch {
    first: u32,
    /// How many have not ended.
    open: usize,
    len: usize,
    infos: RequestInfos,
    _holds: Holds,
}

/// A work queue's requests. Their numbers go on when the slot is cleared or used again, so that a completion from
/// before is not taken for a later request's.
#[derive(Default)]
pub(crate) struct Outstanding {
    batches: VecDeque<PostedBatch>,
    open: usize,
    next: u32,
}

#[derive(Default)]
pub(crate) struct RequestTable {
    queues: Vec<Outstanding>,
    free: Vec<usize>,
}

impl RequestTable {
    #[inline(always)]
    pub fn outstanding(&mut self, slot: &QueueSlot) -> &mut Outstanding {
        &mut self.queues[slot.index]
    }

    /// The request that has completed, unless its queue has been reset or destroyed since.
    #[inline(always)]
    pub fn retire(&mut self, wr_id: u64) -> Option<RequestInfo> {
        self.queues.get_mut((wr_id % STEP) as usize)?.retire((wr_id / STEP) as u32)
    }
}

impl Outstanding {
    #[inline(always)]
    fn enter(&mut self, infos: RequestInfos, len: usize, holds: Holds) {
        self.batches.push_back(PostedBatch { first: self.next, open: len, len, infos, _holds: holds });
        self.next = self.next.wrapping_add(len as u32);
        self.open += len;
    }

    #[inline(always)]
    fn retire(&mut self, number: u32) -> Option<RequestInfo> {
        let offset_in = |batch: &PostedBatch| number.wrapping_sub(batch.first) as usize;
        let mut index = self.batches.iter().position(|batch| offset_in(batch) < batch.len)?;
        let offset = offset_in(&self.batches[index]);
        let info = self.batches[index].infos.as_slice()[offset];
        // A send queue completes in order, unsignalled requests too. A shared receive queue does not.
        let is_ordered = info.opcode != Opcode::Recv;
        if is_ordered && index > 0 {
            self.open -= self.batches.drain(..index).map(|batch| batch.open).sum::<usize>();
            index = 0;
        }
        let batch = &mut self.batches[index];
        let ended = if is_ordered { batch.open.checked_sub(batch.len - offset - 1)? } else { 1 };
        batch.open -= ended;
        self.open -= ended;
        if batch.open == 0 {
            drop(if index == 0 { self.batches.pop_front() } else { self.batches.remove(index) });
        }
        Some(info)
    }

    pub fn clear(&mut self) {
        self.batches.clear();
        self.open = 0;
    }
}

/// A work queue's claim on a slot. Dropping it lets go of all that its requests hold.
pub(crate) struct QueueSlot {
    index: usize,
    name: &'static str,
    pub capacity: usize,
    context: Arc<Context>,
}

impl QueueSlot {
    pub fn open(context: &Arc<Context>, name: &'static str, capacity: u32) -> Self {
        let mut requests = context.requests.lock();
        let index = requests.free.pop().unwrap_or_else(|| {
            requests.queues.push(Outstanding::default());
            requests.queues.len() - 1
        });
        Self { index, name, capacity: capacity as usize, context: context.clone() }
    }

    /// The `wr_id` of the first of `wanted` further requests, if there is room for them. That is counted as an adapter
    /// does, by completions polled. Soft-RoCE would take more, and overflow the completion queue.
    #[inline(always)]
    pub fn reserve(&self, requests: &mut RequestTable, wanted: usize) -> Result<u64> {
        let (outstanding, capacity) = (requests.outstanding(self), self.capacity);
        match capacity - outstanding.open {
            room if room < wanted => Err(Error::QueueFull { queue: self.name, capacity, room, wanted }),
            _ => Ok(u64::from(outstanding.next) * STEP + self.index as u64),
        }
    }

    /// Records the first `len` of the requests that were reserved for.
    #[inline(always)]
    pub fn enter(&self, requests: &mut RequestTable, infos: RequestInfos, len: usize, holds: Holds) {
        if len > 0 {
            requests.outstanding(self).enter(infos, len, holds);
        }
    }
}

impl Drop for QueueSlot {
    fn drop(&mut self) {
        let mut requests = self.context.requests.lock();
        requests.outstanding(self).clear();
        requests.free.push(self.index);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A request with the id 0 and a batch with 1 to 3, numbered so that they wrap round; and what each holds.
    fn posted(opcode: Opcode) -> (Outstanding, Arc<()>) {
        let (mut outstanding, held) = (Outstanding { next: u32::MAX - 1, ..Outstanding::default() }, Arc::new(()));
        let (info, holds) = (|id| RequestInfo { id, size: 0, opcode }, || Holds::from_buf([held.clone() as _]));
        outstanding.enter(RequestInfos::One(info(0)), 1, holds());
        outstanding.enter(RequestInfos::Many([1, 2, 3].map(info).into()), 3, holds());
        (outstanding, held)
    }

    fn retire(outstanding: &mut Outstanding, id: u32) -> Option<u64> {
        outstanding.retire(id.wrapping_sub(2)).map(|info| info.id)
    }

    #[test]
    fn a_send_vouches_for_those_before_it() {
        let (mut outstanding, held) = posted(Opcode::Write);
        assert_eq!(retire(&mut outstanding, 2), Some(2));
        assert_eq!((outstanding.open, Arc::strong_count(&held)), (1, 2));
        assert_eq!(retire(&mut outstanding, 0), None);
        assert_eq!(retire(&mut outstanding, 3), Some(3));
        assert_eq!((outstanding.open, Arc::strong_count(&held)), (0, 1));
    }

    #[test]
    fn receives_end_one_by_one_in_any_order() {
        let (mut outstanding, held) = posted(Opcode::Recv);
        assert_eq!([3, 1].map(|id| retire(&mut outstanding, id)), [Some(3), Some(1)]);
        assert_eq!((outstanding.open, Arc::strong_count(&held)), (2, 3));
        assert_eq!(retire(&mut outstanding, 2), Some(2));
        assert_eq!((outstanding.open, Arc::strong_count(&held)), (1, 2));
    }

    #[test]
    fn a_completion_from_before_a_reset_matches_nothing() {
        let (mut outstanding, _) = posted(Opcode::Write);
        outstanding.clear();
        outstanding.enter(RequestInfos::One(RequestInfo { id: 4, size: 0, opcode: Opcode::Send }), 1, Holds::new());
        assert_eq!([0, 4].map(|id| retire(&mut outstanding, id)), [None, Some(4)]);
    }
}
