//! The queues that have commands in flight, and the questions that concern all of them.

use super::Queue;
use super::deferred_release::release_parked;
use super::measure::Pending;
use crate::resource::Holds;
use crate::{Event, Resource, Result, driver, lock};
use smallvec::SmallVec;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

/// Being listed keeps a queue from a release, which could block.
static BUSY: Mutex<Vec<Arc<Queue>>> = Mutex::new(Vec::new());

impl Queue {
    #[inline]
    pub(super) fn track(
        self: &Arc<Self>,
        event: Arc<Event>,
        holds: Holds,
        follows: u64,
        measured: Option<Box<Pending>>,
    ) {
        self.in_flight.push(event, holds, follows, measured, || lock(&BUSY).push(self.clone()));
    }

    /// A cancelled command ends ahead of its turn, even on an in-order queue.
    pub(super) fn ends_out_of_order(&self) -> bool {
        !self.in_flight.in_order || self.context.user_events.any_failed.load(Relaxed)
    }

    /// Whether a command here may be waiting for an unset user event, so that a flush might never return.
    pub(super) fn is_held_up(&self) -> bool {
        self.context.has_pending_user_event() && (self.is_exposed.load(Relaxed) || lock(&self.dependencies).any_unset())
    }

    fn retire(self: &Arc<Self>) {
        self.close_batch();
        match self.ends_out_of_order() {
            true => self.in_flight.retire_each(),
            false => self.in_flight.retire_oldest(false),
        }
        self.in_flight.unlist_if_empty(|| lock(&BUSY).retain(|queue| !Arc::ptr_eq(queue, self)));
    }

    /// Notes a launch on the pooled buffers among `holds`, and gives their uses that this queue's order does not cover.
    #[inline]
    pub(crate) fn note_pooled_uses(&self, holds: &Holds) -> Result<Vec<Arc<Event>>> {
        let mut events = Vec::new();
        let is_unordered = |queue: &&Arc<Self>| !std::ptr::eq(&***queue, self) || !self.in_flight.in_order;
        let mut queues: Option<Vec<_>> = None;
        for (held, pool_usage) in holds.iter().filter_map(|held| Some((held, held.pool_usage()?))) {
            pool_usage.was_launched.store(true, Relaxed);
            for queue in queues.get_or_insert_with(|| lock(&BUSY).iter().filter(is_unordered).cloned().collect()) {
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
        self.in_flight.last_uses(storage, self.ends_out_of_order())
    }
}

pub(super) fn busy() -> SmallVec<[Arc<Queue>; 4]> {
    lock(&BUSY).iter().cloned().collect()
}

/// Lets go of all that ended commands hold, on every queue.
pub fn retire() {
    if !driver::forked() {
        busy().iter().for_each(Queue::retire);
        release_parked();
    }
}

/// Has each command in flight that uses `storage` hold `resource` too.
pub(crate) fn hold_for_users(storage: usize, resource: Arc<dyn Resource>) {
    busy().iter().for_each(|queue| queue.in_flight.hold_for_users(storage, &resource));
}

/// The events whose end means that all work enqueued so far on `storage` has ended.
pub(crate) fn pending_on(storage: usize) -> Vec<Arc<Event>> {
    busy().iter().flat_map(|queue| queue.last_uses(Some(storage))).collect()
}
