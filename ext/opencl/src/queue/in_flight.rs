//! The commands that have not been seen to end, each with what it holds.
//!
//! These lists are also the record of each buffer's last use, which therefore costs a launch nothing. Commands are
//! retired only under the interpreter's lock, so whoever has retired them knows that their holds are gone.

use super::measure::Pending;
use crate::resource::Holds;
use crate::{Event, Resource, lock};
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

pub(super) struct InFlight {
    pub in_order: bool,
    /// With this many unfinished commands, an enqueue waits for the oldest quarter.
    limit: usize,
    state: Mutex<State>,
    submitted: AtomicU64,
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
    /// Commands numbered below this reached the driver first. Two threads can be listed in another order than they enqueued.
    follows: u64,
    measured: Option<Box<Pending>>,
}

impl InFlight {
    pub fn new(in_order: bool, limit: usize) -> Self {
        Self {
            in_order,
            limit,
            state: Mutex::default(),
            submitted: AtomicU64::new(0),
            next_sweep: AtomicU64::new(SWEEP_EVERY),
        }
    }

    pub fn submitted(&self) -> u64 {
        self.submitted.load(Acquire)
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

    /// Adds a command. If the list was not among the busy ones, `list` is called before any other thread can see that.
    #[inline]
    pub fn push(
        &self,
        event: Arc<Event>,
        holds: Holds,
        follows: u64,
        measured: Option<Box<Pending>>,
        list: impl FnOnce(),
    ) {
        let mut state = lock(&self.state);
        let number = self.submitted();
        state.entries.push_back(Entry { event, holds, number, follows, measured });
        self.submitted.store(number + 1, Release);
        if !std::mem::replace(&mut state.listed, true) {
            list();
        }
    }

    /// The counterpart: calls `unlist` if the list is among the busy ones but has become empty.
    pub fn unlist_if_empty(&self, unlist: impl FnOnce()) {
        let mut state = lock(&self.state);
        if state.entries.is_empty() && std::mem::take(&mut state.listed) {
            unlist();
        }
    }

    /// Has each command that uses `storage` hold `resource` too.
    pub fn hold_for_users(&self, storage: usize, resource: &Arc<dyn Resource>) {
        let mut state = lock(&self.state);
        state
            .entries
            .iter_mut()
            .filter(|entry| entry.uses(storage))
            .for_each(|entry| entry.holds.push(resource.clone()));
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
        self.submitted.store(self.submitted() + 1, Release);
    }

    /// Sweeps if that is due, and names the command to wait for if too many remain.
    #[inline]
    pub fn congestion(&self, any_order: bool) -> Option<Arc<Event>> {
        if self.submitted() < self.next_sweep.load(Relaxed) {
            return None;
        }
        self.retire_oldest(any_order);
        let state = lock(&self.state);
        let (backlog, oldest) = match state.entries.front() {
            Some(first) if !any_order => ((self.submitted() - first.number) as usize, state.entries.len() / 4),
            _ => (state.entries.len(), 0),
        };
        if backlog >= self.limit {
            return Some(state.entries[oldest].event.clone());
        }
        self.next_sweep.store(self.submitted() + SWEEP_EVERY, Relaxed);
        None
    }

    /// The events whose end means that every command that uses `storage`, or any at all, has ended.
    pub fn last_uses(&self, storage: Option<usize>, any_order: bool) -> Vec<Arc<Event>> {
        let state = lock(&self.state);
        let mut covered = 0;
        let mut found = Vec::new();
        for entry in state.entries.iter().rev() {
            if entry.number < covered {
                break;
            }
            if storage.is_none_or(|storage| entry.uses(storage)) {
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
            if let Some(last_complete) = ended.checked_sub(1).map(|last| &entries[last]) {
                if matches!(last_complete.event.status(), Ok(CL_COMPLETE)) {
                    count = entries
                        .iter()
                        .take_while(|entry| entry.number < last_complete.follows && !entry.event.is_open())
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

    pub fn retire_each(&self) {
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

impl Entry {
    fn uses(&self, storage: usize) -> bool {
        self.holds.iter().any(|held| held.storage() == storage)
    }
}

impl Drop for Entry {
    fn drop(&mut self) {
        self.measured.take().and_then(|pending| pending.report(&self.event));
        self.event.release_handle();
    }
}
