//! The requests that an adapter has been given, with what they hold.
//!
//! The `wr_id` that a driver sees is ours: the request's number in its work queue, then that queue's slot in the request table.
//! The script's own id waits here for the completion.

use std::collections::VecDeque;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::completion::{Room, Rooms};
use crate::{Context, Error, Opcode, Result};

/// From the `wr_id` of one request to that of the next.
pub(crate) const STEP: u64 = 1 << 32;

/// Set in the `wr_id` of a request whose success is not to be told, since some devices complete every request.
pub(crate) const UNSIGNALLED: u64 = STEP / 4;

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
    /// Whether a completion stands for the requests before its own too, which may have none.
    is_ordered: bool,
    rooms: Rooms,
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
        self.rooms.take(len);
    }

    #[inline(always)]
    fn retire(&mut self, number: u32) -> Option<RequestInfo> {
        let offset_in = |batch: &PostedBatch| number.wrapping_sub(batch.first) as usize;
        let mut index = self.batches.iter().position(|batch| offset_in(batch) < batch.len)?;
        let offset = offset_in(&self.batches[index]);
        let info = self.batches[index].infos.as_slice()[offset];
        let is_ordered = self.is_ordered;
        if is_ordered && index > 0 {
            let earlier = self.batches.drain(..index).map(|batch| batch.open).sum();
            self.release(earlier);
            index = 0;
        }
        let batch = &mut self.batches[index];
        let ended = if is_ordered { batch.open.checked_sub(batch.len - offset - 1)? } else { 1 };
        batch.open -= ended;
        if batch.open == 0 {
            drop(if index == 0 { self.batches.pop_front() } else { self.batches.remove(index) });
        }
        self.release(ended);
        Some(info)
    }

    #[inline(always)]
    fn release(&mut self, count: usize) {
        self.open -= count;
        self.rooms.release(count);
    }

    /// From now on its requests, those that are open too, take entries of that completion queue.
    pub fn attach(&mut self, room: &Arc<Room>) -> Result<()> {
        self.rooms.attach(room, self.open)
    }

    pub fn detach(&mut self, room: &Arc<Room>) {
        self.rooms.detach(room, self.open);
    }

    pub fn clear(&mut self) {
        self.batches.clear();
        self.release(self.open);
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
    pub fn open(context: &Arc<Context>, name: &'static str, capacity: u32, is_ordered: bool) -> Self {
        let mut requests = context.requests.lock();
        let index = requests.free.pop().unwrap_or_else(|| {
            requests.queues.push(Outstanding::default());
            requests.queues.len() - 1
        });
        requests.queues[index].is_ordered = is_ordered;
        Self { index, name, capacity: capacity as usize, context: context.clone() }
    }

    /// The `wr_id` of the first of `wanted` further requests, if there is room for them here and in the completion
    /// queue. That is counted as an adapter does, by completions polled.
    #[inline(always)]
    pub fn reserve(&self, requests: &mut RequestTable, wanted: usize) -> Result<u64> {
        let (outstanding, capacity) = (requests.outstanding(self), self.capacity);
        match capacity - outstanding.open {
            room if room < wanted => Err(Error::QueueFull { queue: self.name, capacity, room, wanted }),
            _ => outstanding.rooms.check(wanted).map(|()| u64::from(outstanding.next) * STEP + self.index as u64),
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
        let outstanding = requests.outstanding(self);
        outstanding.clear();
        outstanding.rooms = Rooms::default();
        requests.free.push(self.index);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A request with the id 0 and a batch with 1 to 3, numbered so that they wrap round; and what each holds.
    fn posted(opcode: Opcode) -> (Outstanding, Arc<()>) {
        let is_ordered = opcode != Opcode::Recv;
        let (mut outstanding, held) =
            (Outstanding { next: u32::MAX - 1, is_ordered, ..Outstanding::default() }, Arc::new(()));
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

    /// Against a plain list of the requests that may still complete in each completion queue.
    #[test]
    fn a_completion_queue_has_exactly_the_room_that_its_work_queues_leave() {
        const CAPACITY: usize = 24;

        for mut seed in 1..=20u64 {
            let mut below = |bound: usize| {
                seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
                (seed >> 33) as usize % bound
            };
            let rooms = [Room::new(CAPACITY), Room::new(CAPACITY)];
            let mut queues =
                [true, false, false].map(|is_ordered| Outstanding { is_ordered, ..Outstanding::default() });
            let (mut open, mut users) = ([const { Vec::<u32>::new() }; 3], [[0; 2]; 3]);
            for _ in 0..500 {
                let free = |open: &[Vec<u32>; 3], users: &[[u32; 2]; 3], cq: usize| {
                    CAPACITY - (0..3).filter(|&at| users[at][cq] > 0).map(|at| open[at].len()).sum::<usize>()
                };
                let (at, cq, len) = (below(3), below(2), 1 + below(6));
                let queue = &mut queues[at];
                match below(12) {
                    0 => {
                        let fits = users[at][cq] > 0 || open[at].len() <= free(&open, &users, cq);
                        assert_eq!(queue.attach(&rooms[cq]).is_ok(), fits);
                        users[at][cq] += u32::from(fits);
                    }
                    1 if users[at][cq] > 0 => {
                        queue.detach(&rooms[cq]);
                        users[at][cq] -= 1;
                    }
                    2 => {
                        queue.clear();
                        open[at].clear();
                    }
                    3..7 if queue.rooms.check(len).is_ok() => {
                        open[at].extend(queue.next..queue.next + len as u32);
                        let infos = vec![RequestInfo { id: 0, size: 0, opcode: Opcode::Send }; len];
                        queue.enter(RequestInfos::Many(infos.into()), len, Holds::new());
                    }
                    _ if !open[at].is_empty() => {
                        let last = below(open[at].len());
                        assert!(queue.retire(open[at][last]).is_some());
                        open[at].drain(if queue.is_ordered { 0 } else { last }..=last);
                    }
                    _ => {}
                }
                for (cq, room) in rooms.iter().enumerate() {
                    let free = free(&open, &users, cq);
                    assert!(room.check(free).is_ok() && room.check(free + 1).is_err());
                }
            }
        }
    }

    #[test]
    fn a_completion_from_before_a_reset_matches_nothing() {
        let (mut outstanding, _) = posted(Opcode::Write);
        outstanding.clear();
        outstanding.enter(RequestInfos::One(RequestInfo { id: 4, size: 0, opcode: Opcode::Send }), 1, Holds::new());
        assert_eq!([0, 4].map(|id| retire(&mut outstanding, id)), [None, Some(4)]);
    }
}
