//! Which user events a command waits for, directly or through other commands.
//!
//! A driver need not tell that a failed user event has cancelled a command: NVIDIA's may report success. So the core
//! keeps its own record. It is empty, and costs nothing, for a command that no user event holds up.

use opencl3::event::{CL_COMMAND_BARRIER, CL_COMMAND_MARKER, CL_COMPLETE, CL_SUBMITTED};
use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};

/// The statuses of those user events. It does not hold the events, since dropping one is a way to fail it.
#[derive(Default)]
pub(crate) struct Dependencies(Box<[Arc<AtomicI32>]>);

impl Dependencies {
    /// A user event's own, which is only itself.
    pub(super) fn of_user_event() -> Self {
        Self([Arc::new(AtomicI32::new(CL_SUBMITTED))].into())
    }

    /// For a user event's own: tells every command behind it.
    pub(super) fn set(&self, status: i32) {
        self.0.iter().for_each(|own| own.store(status, SeqCst));
    }

    pub fn any_failed(&self) -> bool {
        self.0.iter().any(|status| status.load(SeqCst) < CL_COMPLETE)
    }

    pub fn any_unset(&self) -> bool {
        self.unset().next().is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn unset(&self) -> impl Iterator<Item = &Arc<AtomicI32>> {
        self.0.iter().filter(|status| status.load(SeqCst) > CL_COMPLETE)
    }

    fn unset_or_failed(&self) -> impl Iterator<Item = &Arc<AtomicI32>> {
        self.0.iter().filter(|status| status.load(SeqCst) != CL_COMPLETE)
    }

    fn of<'a>(statuses: impl Iterator<Item = &'a Arc<AtomicI32>>) -> Self {
        let mut statuses: Vec<_> = statuses.cloned().collect();
        statuses.sort_by_key(Arc::as_ptr);
        statuses.dedup_by_key(|status| Arc::as_ptr(status));
        Self(statuses.into())
    }
}

/// What a queue's order passes on to its later commands. A user event that has failed already is not passed on, so
/// the queue can be used again.
#[derive(Default)]
pub(crate) struct QueueDependencies {
    /// Of all its commands.
    all: Dependencies,
    /// Of the commands that every later one waits for.
    barriers: Dependencies,
}

impl QueueDependencies {
    /// Those of the next command, which has the `cl_command_type` `kind` and the wait list `after`.
    pub fn of_next<'a>(&'a self, kind: u32, after: impl ExactSizeIterator<Item = &'a Dependencies>) -> Dependencies {
        let waits_for_all = after.len() == 0 && matches!(kind, CL_COMMAND_MARKER | CL_COMMAND_BARRIER);
        let earlier = if waits_for_all { &self.all } else { &self.barriers };
        Dependencies::of(earlier.unset().chain(after.flat_map(Dependencies::unset_or_failed)))
    }

    pub fn any_unset(&self) -> bool {
        self.all.any_unset()
    }

    /// Notes a command that the driver has taken.
    pub fn add(&mut self, command: &Dependencies, is_barrier: bool) {
        self.all = Dependencies::of(self.all.unset().chain(command.unset()));
        if is_barrier {
            self.barriers = Dependencies::of(self.barriers.unset().chain(command.unset()));
        }
    }
}
