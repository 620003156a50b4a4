//! When the ticks come, and how a sample meets the timelines.

use std::mem::take;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::state::Recorder;
use super::timeline::Timing;
use super::{Interpreter, Label, LocationId, State, ThreadId, host_clock, now, with};
use crate::profile::Place;
use crate::{EventKind, Role};

/// Nanoseconds between ticks, on average.
const INTERVAL: u64 = 4_000_000;
/// Deep stacks and many threads make samples dear. The next then waits for so many times its cost.
const PAUSE_FOR_COST: u64 = 100;
const LONGEST_PAUSE: u64 = 250_000_000;

const GVL_WAIT: &str = "(waiting for the GVL)";

/// Nanoseconds since the last tick, and between the two before.
static SAMPLING_COST: AtomicU64 = AtomicU64::new(0);
static EARLIER_COST: AtomicU64 = AtomicU64::new(0);

/// Counts the processor time of `work` as a cost of sampling. The ticks come more slowly if need be.
pub fn as_cost<T>(work: impl FnOnce() -> T) -> T {
    let (start, result) = (host_clock(libc::CLOCK_THREAD_CPUTIME_ID), work());
    SAMPLING_COST.fetch_add(host_clock(libc::CLOCK_THREAD_CPUTIME_ID) - start, Relaxed);
    result
}

/// Gives the pause before the next. It varies, so that no loop of the script's keeps in step with it.
pub(super) fn tick(interpreter: &dyn Interpreter) -> Duration {
    as_cost(|| with(|recorder| recorder.tick(interpreter)));
    interpreter.request_sample();
    let cost = SAMPLING_COST.swap(0, Relaxed);
    let usual = INTERVAL / 2 + now().wrapping_mul(0x9e37_79b9_7f4a_7c15) % INTERVAL;
    // One dear sample alone has met a new stack, or a collection.
    let lasting = cost.min(EARLIER_COST.swap(cost, Relaxed));
    Duration::from_nanos((lasting * PAUSE_FOR_COST).clamp(usual, LONGEST_PAUSE))
}

impl Recorder {
    fn tick(&mut self, interpreter: &dyn Interpreter) {
        let time = self.clock.time();
        let (before, waiting) = self.threads.tick(time, interpreter);
        for id in waiting {
            let own = self.timelines.iter().enumerate().filter(|(_, timeline)| timeline.owner == Some(id));
            if let Some((index, _)) = own.max_by_key(|(_, timeline)| timeline.latest) {
                self.add_wait(index, before, time);
            }
        }
    }

    pub(crate) fn watch(&mut self, id: ThreadId, name: &str, is_chosen: bool, state: State) {
        let is_renamed = self.threads.row_of(id).is_some();
        let row = self.threads.watch(id, name, is_chosen, state);
        for timeline in self.timelines.iter_mut().filter(|timeline| timeline.owner == Some(id)) {
            // An ended thread's number may come again.
            if is_renamed || timeline.location.thread.is_none() {
                timeline.location.thread = Some(row);
            } else {
                timeline.owner = None;
            }
        }
    }

    pub(crate) fn place(&mut self, id: ThreadId, stack: Option<usize>, location: Option<LocationId>) {
        let index = location.and_then(|location| self.index_of(location));
        let is_for_device = index.is_some_and(|index| self.awaits_device(index));
        self.threads
            .place(id, stack, |times| times.device_wait += if is_for_device { take(&mut times.blocked) } else { 0 });
        if let (Some((from, to)), Some(index)) = (self.threads.take_wait(id), index) {
            self.add_wait(index, from, to);
            self.visit_wait(index);
        }
    }

    fn awaits_device(&self, index: usize) -> bool {
        let timeline = &self.timelines[index];
        let region = timeline.node.map(|node| &self.regions.table[timeline.location.nodes[node].region]);
        region.is_some_and(|region| region.role == Role::OpenclCall && !crate::probe::is_build(&region.name))
    }

    fn add_wait(&mut self, index: usize, from: u64, to: u64) {
        match &mut self.timelines[index].wait {
            Some((_, end)) if *end == from => *end = to,
            _ => {
                self.visit_wait(index);
                self.timelines[index].wait = Some((from, to));
            }
        }
    }

    /// Takes the timeline's wait for the GVL out of the region that it fell in.
    #[cold]
    pub(super) fn visit_wait(&mut self, index: usize) -> Option<()> {
        let (from, to) = self.timelines[index].wait.take()?;
        self.timelines[index].node?;
        let (start, region) =
            (from.max(self.timelines[index].latest), self.regions.find(Label::new(GVL_WAIT, Role::Wait))?);
        let node = (start < to).then(|| self.descend(index, region))??;
        self.emit(index, start, EventKind::Enter { region });
        self.ascend(index, &Timing { node, start, bytes: 0, counters: None }, to);
        Some(())
    }

    /// A thread that the script has named gives that name to its timeline.
    pub(super) fn name_of(&self, location: &crate::profile::Location) -> Option<String> {
        let row = location.thread.filter(|_| location.place == Place::Thread)?;
        self.threads.chosen_name(row).map(Into::into)
    }
}
