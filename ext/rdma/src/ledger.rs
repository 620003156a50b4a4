//! The requests that an adapter has been given, with what each of them holds.
//!
//! The `wr_id` that a driver sees is ours: the number of a work queue, then the request's number in it. The script's
//! own id waits here for the completion.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use smallvec::SmallVec;

use crate::{Context, Error, Opcode, Result, lock};

pub(crate) struct Posted {
    pub id: u64,
    pub opcode: Opcode,
    pub size: u32,
    pub holds: SmallVec<[Arc<dyn Send + Sync>; 1]>,
}

#[derive(Default)]
pub(crate) struct Ledger {
    queues: BTreeMap<u32, Outstanding>,
    last: u32,
}

#[derive(Default)]
pub(crate) struct Outstanding {
    requests: VecDeque<(u32, Posted)>,
    queue: u32,
    next: u32,
}

impl Ledger {
    fn open(&mut self) -> u32 {
        self.last += 1;
        self.queues.insert(self.last, Outstanding { queue: self.last, ..Default::default() });
        self.last
    }

    #[inline]
    pub fn of(&mut self, account: &Account) -> &mut Outstanding {
        self.queues.get_mut(&account.number).expect("an account is open until it is dropped")
    }

    /// The request that has completed, unless its queue has been reset or destroyed since.
    #[inline]
    pub fn retire(&mut self, wr_id: u64) -> Option<Posted> {
        let requests = &mut self.queues.get_mut(&((wr_id >> 32) as u32))?.requests;
        let first = requests.front()?.0;
        let place = |number: u32| number.wrapping_sub(first);
        let index = requests.binary_search_by_key(&place(wr_id as u32), |(number, _)| place(*number)).ok()?;
        let (_, posted) = requests.remove(index)?;
        // A send queue completes in order, unsignalled requests too. A shared receive queue does not.
        if index > 0 && posted.opcode != Opcode::Recv {
            requests.drain(..index);
        }
        Some(posted)
    }
}

impl Outstanding {
    /// Comes before the driver is told. Gives the `wr_id`.
    #[inline]
    pub fn enter(&mut self, posted: Posted) -> u64 {
        let number = self.next;
        self.next = number.wrapping_add(1);
        self.requests.push_back((number, posted));
        u64::from(self.queue) << 32 | u64::from(number)
    }

    /// Takes back the latest requests, which the driver did not accept.
    pub fn withdraw(&mut self, count: usize) {
        self.requests.truncate(self.requests.len() - count);
    }

    pub fn clear(&mut self) {
        self.requests.clear();
    }
}

/// A work queue's part of the ledger. Dropping it lets go of all that its requests hold.
pub(crate) struct Account {
    number: u32,
    name: &'static str,
    pub capacity: usize,
    context: Arc<Context>,
}

impl Account {
    pub fn open(context: &Arc<Context>, name: &'static str, capacity: u32) -> Self {
        Self { number: lock(&context.ledger).open(), name, capacity: capacity as usize, context: context.clone() }
    }

    /// Counts as an adapter does, by completions polled. Soft-RoCE would take more, and overflow the completion queue.
    #[inline]
    pub fn check_room(&self, ledger: &mut Ledger, wanted: usize) -> Result<()> {
        let (queue, capacity) = (self.name, self.capacity);
        let room = capacity - ledger.of(self).requests.len();
        if wanted > room { Err(Error::QueueFull { queue, capacity, room, wanted }) } else { Ok(()) }
    }
}

impl Drop for Account {
    fn drop(&mut self) {
        lock(&self.context.ledger).queues.remove(&self.number);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Three requests whose numbers wrap round, and what they all hold.
    fn three(opcode: Opcode) -> (Ledger, [u64; 3], Arc<()>) {
        let (mut ledger, held) = (Ledger::default(), Arc::new(()));
        let number = ledger.open();
        let queue = ledger.queues.get_mut(&number).unwrap();
        queue.next = u32::MAX;
        let holds = || SmallVec::from_buf([held.clone() as _]);
        let wr_ids = [10, 11, 12].map(|id| queue.enter(Posted { id, opcode, size: 0, holds: holds() }));
        (ledger, wr_ids, held)
    }

    #[test]
    fn a_send_vouches_for_those_before_it() {
        let (mut ledger, wr_ids, held) = three(Opcode::Write);
        assert_eq!(ledger.retire(wr_ids[1]).unwrap().id, 11);
        assert_eq!(Arc::strong_count(&held), 2);
        assert!(ledger.retire(wr_ids[0]).is_none());
    }

    #[test]
    fn receives_end_one_by_one_in_any_order() {
        let (mut ledger, wr_ids, held) = three(Opcode::Recv);
        assert_eq!(ledger.retire(wr_ids[1]).unwrap().id, 11);
        assert_eq!(Arc::strong_count(&held), 3);
        assert_eq!([2, 0].map(|index| ledger.retire(wr_ids[index]).unwrap().id), [12, 10]);
    }
}
