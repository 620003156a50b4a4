//! The room in completion queues. An adapter that finds one full loses completions, so a request takes an entry when it
//! is posted, and keeps it until it is retired. So does an unsignalled one, which has a completion if it fails.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use smallvec::SmallVec;

use crate::{Error, Result};

/// One completion queue's entries.
pub(crate) struct Room {
    pub capacity: usize,
    /// Changed only under the lock of the request table, so a load and a store will do.
    taken: AtomicUsize,
}

impl Room {
    pub fn new(capacity: usize) -> Arc<Self> {
        Arc::new(Self { capacity, taken: AtomicUsize::new(0) })
    }

    #[inline(always)]
    pub fn check(&self, wanted: usize) -> Result<()> {
        match self.capacity - self.taken.load(Relaxed) {
            room if room < wanted => Err(Error::CompletionQueueFull { capacity: self.capacity, room, wanted }),
            _ => Ok(()),
        }
    }

    #[inline(always)]
    fn take(&self, count: usize) {
        self.taken.store(self.taken.load(Relaxed) + count, Relaxed);
    }

    #[inline(always)]
    fn release(&self, count: usize) {
        self.taken.store(self.taken.load(Relaxed) - count, Relaxed);
    }
}

/// Where a work queue's requests may complete, each place with the number of queue pairs that lead there. Only a shared
/// receive queue has several, and any one of them may get all its completions.
#[derive(Default)]
pub(crate) struct Rooms(SmallVec<[(Arc<Room>, usize); 1]>);

impl Rooms {
    /// For a work queue that has `open` requests already.
    pub fn attach(&mut self, room: &Arc<Room>, open: usize) -> Result<()> {
        match self.position(room) {
            Some(index) => self.0[index].1 += 1,
            None => {
                room.check(open)?;
                room.take(open);
                self.0.push((room.clone(), 1));
            }
        }
        Ok(())
    }

    pub fn detach(&mut self, room: &Arc<Room>, open: usize) {
        let Some(index) = self.position(room) else { return };
        self.0[index].1 -= 1;
        if self.0[index].1 == 0 {
            self.0.swap_remove(index);
            room.release(open);
        }
    }

    #[inline(always)]
    pub fn check(&self, wanted: usize) -> Result<()> {
        self.0.iter().try_for_each(|(room, _)| room.check(wanted))
    }

    #[inline(always)]
    pub fn take(&self, count: usize) {
        self.0.iter().for_each(|(room, _)| room.take(count));
    }

    #[inline(always)]
    pub fn release(&self, count: usize) {
        self.0.iter().for_each(|(room, _)| room.release(count));
    }

    fn position(&self, room: &Arc<Room>) -> Option<usize> {
        self.0.iter().position(|(known, _)| Arc::ptr_eq(known, room))
    }
}
