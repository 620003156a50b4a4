//! The commands that have not been seen to end, each with what it holds.
//!
//! These lists are also the record of each buffer's last use, which therefore costs a launch nothing. Commands are
//! retired only under the interpreter's lock, so whoever has retired them knows that their holds are gone.

use super::Queue;
use super::measure::Pending;
use crate::resource::Holds;
use crate::{Event, Resource, Result, driver, lock};
use opencl3::event::CL_COMPLETE;
use smallvec::SmallVec;
use std::collections::VecDeque;
use std::sync::atomic::{
    AtomicU64,
    Ordering::{Acquire, Relaxed, Release},
};
use std::sync::{Arc, Mutex};

/// Asking the driver about events is the dear part, so a busy queue is swept once in this many commands.
const SWEEP_EVERY: u64 = 64;

/// The queues with commands in flight. Being listed keeps a queue from a release, which could block.
static BUSY: Mutex<Vec<Arc<Queue>>> = Mutex::new(Vec::new());

pub(super) struct Flight {
    pub in_order: bool,
    /// With this many unfinished commands, an enqueue waits for the oldest quarter.
    limit: usize,
    state: Mutex<State>,
    boarded: AtomicU64,
    next_sweep: AtomicU64,
}

#[derive(Default)]
struct State {
    entries: VecDeque<Entry>,
    listed: bool,
}

struct Entry {
    event: Arc<Event>,
    holds: Holds,
    number: u64,
    /// Commands numbered below this reached the driver first. Two threads can board in another order than they enqueued.
    follows: u64,
    measured: Option<Box<Pending>>,
}

impl Flight {
    pub fn new(in_order: bool, limit: usize) -> Self {
        Self {
            in_order,
            limit,
            state: Mutex::default(),
            boarded: AtomicU64::new(0),
            next_sweep: AtomicU64::new(SWEEP_EVERY),
        }
    }

    pub fn boarded(&self) -> u64 {
        self.boarded.load(Acquire)
    }

    pub fn len(&self) -> usize {
        lock(&self.state).entries.len()
    }

    /// The last command that has neither ended nor been cancelled.
    pub fn last_unfinished(&self) -> Option<Arc<Event>> {
        let is_unfinished = |event: &&Arc<Event>| !event.dependencies.any_failed() && !event.has_ended();
        lock(&self.state).entries.iter().map(|entry| &entry.event).rfind(is_unfinished).cloned()
    }

    /// Each event, and whether its command works on memory that is used in place.
    pub fn events(&self) -> Vec<(Arc<Event>, bool)> {
        let is_in_place = |entry: &Entry| entry.holds.iter().any(|held| held.is_used_in_place());
        lock(&self.state).entries.iter().map(|entry| (entry.event.clone(), is_in_place(entry))).collect()
    }

    /// Adds a launch, with what it holds, to the batch that has `event`.
    #[inline]
    pub fn extend(&self, event: &Arc<Event>, holds: Holds) {
        let mut state = lock(&self.state);
        let entry = state
            .entries
            .iter_mut()
            .rfind(|entry| Arc::ptr_eq(&entry.event, event))
            .expect("an open batch has not ended");
        for held in holds {
            if !entry.holds.iter().any(|known| Arc::ptr_eq(known, &held)) {
                entry.holds.push(held);
            }
        }
        self.boarded.store(self.boarded() + 1, Release);
    }

    /// Sweeps if that is due, and names the command to wait for if too many remain.
    #[inline]
    pub fn congestion(&self, any_order: bool) -> Option<Arc<Event>> {
        if self.boarded() < self.next_sweep.load(Relaxed) {
            return None;
        }
        self.retire_oldest(any_order);
        let state = lock(&self.state);
        let (backlog, oldest) = match state.entries.front() {
            Some(first) if !any_order => ((self.boarded() - first.number) as usize, state.entries.len() / 4),
            _ => (state.entries.len(), 0),
        };
        if backlog >= self.limit {
            return Some(state.entries[oldest].event.clone());
        }
        self.next_sweep.store(self.boarded() + SWEEP_EVERY, Relaxed);
        None
    }

    fn last_matching(&self, matches: impl Fn(&Entry) -> bool, any_order: bool) -> Vec<Arc<Event>> {
        let state = lock(&self.state);
        let mut covered = 0;
        let mut found = Vec::new();
        for entry in state.entries.iter().rev() {
            if entry.number < covered {
                break;
            }
            if matches(entry) {
                found.push(entry.event.clone());
                covered = if any_order { 0 } else { covered.max(entry.follows) };
            }
        }
        found
    }

    /// Retires the ended commands at the front. In order, one that is complete vouches for those before it, so a
    /// search takes the place of a question for each.
    pub fn retire_oldest(&self, any_order: bool) {
        let mut state = lock(&self.state);
        let entries = &mut state.entries;
        let mut count = 0;
        if !any_order {
            let ended = count_ended(entries);
            if let Some(witness) = ended.checked_sub(1).map(|last| &entries[last]) {
                if matches!(witness.event.status(), Ok(CL_COMPLETE)) {
                    count = entries
                        .iter()
                        .take_while(|entry| entry.number < witness.follows && !entry.event.is_open())
                        .count();
                    entries.range(..count).for_each(|entry| entry.event.assume_complete());
                }
            }
        }
        count += entries.range(count..).take_while(|entry| entry.event.has_ended()).count();
        let retired: SmallVec<[Entry; 1]> = entries.drain(..count).collect();
        // Letting go can submit a command, an unmap, so the lock goes first.
        drop(state);
        drop(retired);
    }

    fn retire_each(&self) {
        let mut state = lock(&self.state);
        let (retired, pending): (VecDeque<_>, _) = state.entries.drain(..).partition(|entry| entry.event.has_ended());
        state.entries = pending;
        drop(state);
        drop(retired);
    }
}

/// A device usually keeps close behind the script, or is far behind it, so the search gallops back from the end.
fn count_ended(entries: &VecDeque<Entry>) -> usize {
    let has_ended = |index: usize| entries[index].event.has_ended();
    let (mut low, mut high, mut step) = (0, entries.len(), 1);
    while low < high {
        let probe = high.saturating_sub(step).max(low + (high - low) / 2);
        if has_ended(probe) {
            low = probe + 1;
        } else {
            (high, step) = (probe, step * 4);
        }
    }
    low
}

impl Drop for Entry {
    fn drop(&mut self) {
        self.measured.take().and_then(|pending| pending.report(&self.event));
        self.event.shed();
    }
}

impl Queue {
    #[inline]
    pub(super) fn board(
        self: &Arc<Self>,
        event: Arc<Event>,
        holds: Holds,
        follows: u64,
        measured: Option<Box<Pending>>,
    ) {
        let mut state = lock(&self.flight.state);
        let number = self.flight.boarded();
        state.entries.push_back(Entry { event, holds, number, follows, measured });
        self.flight.boarded.store(number + 1, Release);
        if !std::mem::replace(&mut state.listed, true) {
            lock(&BUSY).push(self.clone());
        }
    }

    /// A cancelled command ends ahead of its turn, even on an in-order queue.
    pub(super) fn ends_out_of_order(&self) -> bool {
        !self.flight.in_order || self.context.gates.any_failed.load(Relaxed)
    }

    fn retire(self: &Arc<Self>) {
        self.close_batch();
        match self.ends_out_of_order() {
            true => self.flight.retire_each(),
            false => self.flight.retire_oldest(false),
        }
        let mut state = lock(&self.flight.state);
        if state.entries.is_empty() && std::mem::take(&mut state.listed) {
            lock(&BUSY).retain(|queue| !Arc::ptr_eq(queue, self));
        }
    }

    /// Notes a launch on the pooled buffers among `holds`, and gives their uses that this queue's order does not cover.
    #[inline]
    pub(crate) fn tracked_elsewhere(&self, holds: &Holds) -> Result<Vec<Arc<Event>>> {
        let mut events = Vec::new();
        for (held, tracking) in holds.iter().filter_map(|held| Some((held, held.tracking()?))) {
            tracking.was_launched.store(true, Relaxed);
            let is_unordered = |queue: &&Arc<Self>| !std::ptr::eq(&***queue, self) || !self.flight.in_order;
            let queues: Vec<_> = lock(&BUSY).iter().filter(is_unordered).cloned().collect();
            for queue in queues {
                let uses = queue.last_uses(Some(held.storage()));
                if !uses.is_empty() {
                    queue.flush_pending()?;
                }
                events.extend(uses.into_iter().filter(|event| !event.has_ended()));
            }
        }
        Ok(events)
    }

    /// The events whose end means that every command here that uses `storage`, or any at all, has ended.
    pub(super) fn last_uses(&self, storage: Option<usize>) -> Vec<Arc<Event>> {
        let uses =
            |entry: &Entry| storage.is_none_or(|storage| entry.holds.iter().any(|held| held.storage() == storage));
        self.flight.last_matching(uses, self.ends_out_of_order())
    }
}

pub(super) fn busy() -> SmallVec<[Arc<Queue>; 4]> {
    lock(&BUSY).iter().cloned().collect()
}

/// Lets go of all that ended commands hold, on every queue.
pub fn retire() {
    if !driver::forked() {
        busy().iter().for_each(Queue::retire);
        super::idle::release_parked();
    }
}

/// Has each command in flight that uses `storage` hold `resource` too.
pub(crate) fn hold_for_users(storage: usize, resource: Arc<dyn Resource>) {
    for queue in busy() {
        for entry in &mut lock(&queue.flight.state).entries {
            if entry.holds.iter().any(|held| held.storage() == storage) {
                entry.holds.push(resource.clone());
            }
        }
    }
}

/// The events whose end means that all work enqueued so far on `storage` has ended.
pub(crate) fn pending_on(storage: usize) -> Vec<Arc<Event>> {
    busy().iter().flat_map(|queue| queue.last_uses(Some(storage))).collect()
}
