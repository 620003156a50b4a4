//! The one path that every command takes to the driver.

use super::measure::is_measuring;
use super::{Enqueue, LaunchCount, Queue};
use crate::driver::Raw;
use crate::error::ensure;
use crate::event::{Borrowed, Dependencies};
use crate::resource::Holds;
use crate::{Event, Interpreter, Result, lock};
use clverbs_trace::{Role, probe};
use opencl3::event::CL_COMMAND_BARRIER;
use std::borrow::Cow;
use std::ptr;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

/// When a command may start, and whether its caller waits for it.
#[derive(Clone, Copy, Default)]
pub struct WaitOptions<'a> {
    pub after: &'a [Arc<Event>],
    pub blocking: bool,
}

impl<'a> WaitOptions<'a> {
    pub const BLOCKING: Self = Self { after: &[], blocking: true };

    pub fn after(after: &'a [Arc<Event>]) -> Self {
        Self { after, blocking: false }
    }
}

pub(crate) struct Command<'a> {
    kind: u32,
    name: &'a str,
    bytes: usize,
    is_measured: bool,
    pub(super) holds: Holds,
}

impl<'a> Command<'a> {
    /// `kind` is a `cl_command_type`. `holds` stay alive until the command has ended, and it counts as a use of each.
    pub fn new(kind: u32, holds: Holds) -> Self {
        Self { kind, name: "", bytes: 0, is_measured: true, holds }
    }

    pub fn named(self, name: &'a str) -> Self {
        Self { name, ..self }
    }

    pub fn moving(self, bytes: usize) -> Self {
        Self { bytes, ..self }
    }

    /// One that no recording or stopwatch is told of: a piece of a transfer that is measured as a whole, or a release.
    pub fn unmeasured(self) -> Self {
        Self { is_measured: false, ..self }
    }

    #[inline]
    pub fn measure(&self) -> Option<Enqueue> {
        if self.is_measured { Enqueue::begin(self.kind, self.name, self.bytes) } else { None }
    }
}

/// The arguments that every `clEnqueue*` call shares.
pub(crate) struct EnqueueArgs<'a> {
    pub queue: Raw,
    pub after: &'a [Raw],
    pub event: *mut Raw,
}

impl EnqueueArgs<'_> {
    /// Stands in for the wait list that markers and barriers lack before OpenCL 1.2.
    pub fn hold_back_queue(&self) -> Result<()> {
        if self.after.is_empty() {
            return Ok(());
        }
        // SAFETY: the submit path borrows these events, and the driver only reads the list.
        unsafe { call!(clEnqueueWaitForEvents(self.queue, self.after.len() as u32, self.after.as_ptr().cast_mut())) }
    }
}

/// Calls a `clEnqueue*` function, with the [`EnqueueArgs`] around its own arguments.
macro_rules! enqueue {
    ($args:expr, $name:ident($($argument:expr),* $(,)?)) => {
        call!($name($args.queue, $($argument,)* $args.after.len() as u32, $crate::driver::first($args.after), $args.event))
    };
}

pub(crate) use enqueue;

impl Queue {
    /// Admits, submits and, if the order says so, waits for a command that the driver takes at once.
    pub(crate) fn run(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        command: Command<'_>,
        order: WaitOptions<'_>,
        enqueue: impl FnOnce(&EnqueueArgs<'_>) -> Result<()>,
    ) -> Result<Arc<Event>> {
        self.run_after(vm, command, order, Vec::new, enqueue)
    }

    /// Runs a command that must also come after `users`, which are looked for when nothing can add to them any more.
    pub(crate) fn run_after(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        command: Command<'_>,
        order: WaitOptions<'_>,
        users: impl FnOnce() -> Vec<Arc<Event>>,
        enqueue: impl FnOnce(&EnqueueArgs<'_>) -> Result<()>,
    ) -> Result<Arc<Event>> {
        self.admit(vm, order.after)?;
        command.holds.iter().try_for_each(|resource| resource.check_usable())?;
        let users = users();
        for user in &users {
            ensure!(
                user.context().raw() == self.context.raw(),
                CL_INVALID_OPERATION,
                "a command of another context is still using the memory"
            );
            user.queue().filter(|other| !Arc::ptr_eq(other, self)).map_or(Ok(()), |other| other.flush_pending())?;
        }
        let event = self.submit(command, &[order.after, &users].concat(), enqueue)?;
        if order.blocking {
            event.wait(vm)?;
        }
        Ok(event)
    }

    /// The part of submitting that may wait, and so comes before any lock is taken.
    #[inline]
    pub(crate) fn admit(&self, vm: &dyn Interpreter, after: &[Arc<Event>]) -> Result<()> {
        ensure!(!self.is_on_device, CL_INVALID_COMMAND_QUEUE, "only a kernel can enqueue on a device's own queue");
        if let Some(older) =
            self.in_flight.congestion(self.ends_out_of_order()).filter(|_| !self.context.has_pending_user_event())
        {
            let _span = probe::call("(waiting for room in the queue)", Role::OpenclCall);
            older.await_end(vm)?;
            self.in_flight.retire_oldest(self.ends_out_of_order());
        }
        for event in after {
            self.context.check_owns("event", event.context())?;
            // The specification lets a command wait for another queue's only once that queue is flushed.
            if let Some(other) = event.queue().filter(|other| !ptr::eq(&***other, self)) {
                other.flush(vm)?;
            }
        }
        Ok(())
    }

    /// Enqueues an admitted command and holds what it uses. Needs no interpreter lock, and never waits.
    #[inline]
    pub(crate) fn submit(
        self: &Arc<Self>,
        command: Command<'_>,
        after: &[Arc<Event>],
        enqueue: impl FnOnce(&EnqueueArgs<'_>) -> Result<()>,
    ) -> Result<Arc<Event>> {
        self.close_batch();
        let dependencies = self.dependencies_of(command.kind, after);
        let after = &*self.keep_order(after);
        let pending = if after.is_empty() { Vec::new() } else { self.pending_among(after)? };
        let handles: Vec<Raw> = pending.iter().map(Borrowed::raw).collect();
        let route = self.route(command.is_measured)?;
        let (follows, measured) = (self.in_flight.submitted(), command.measure());
        let mut raw = ptr::null_mut();
        enqueue(&EnqueueArgs { queue: route.raw, after: &handles, event: &raw mut raw })?;

        if !dependencies.is_empty() {
            lock(&self.dependencies).add(&dependencies, self.in_flight.in_order || command.kind == CL_COMMAND_BARRIER);
        }
        let event = Event::of_command(raw, self.clone(), command.kind, dependencies);
        self.unflushed.store(true, Relaxed);
        self.track(event.clone(), command.holds, follows, measured.and_then(|enqueue| enqueue.end(route.is_profiling)));
        Ok(event)
    }

    /// Submits a launch, which may share its event with others. `launch_count` is the kernel's.
    #[inline]
    pub(crate) fn submit_launch(
        self: &Arc<Self>,
        command: Command<'_>,
        (after, launch_count, is_followed): (&[Arc<Event>], &mut LaunchCount, bool),
        enqueue: impl FnOnce(&EnqueueArgs<'_>) -> Result<()>,
    ) -> Result<Arc<Event>> {
        let is_plain = after.is_empty() && !is_measuring() && !self.profiling.is_in_use();
        match is_plain.then(|| self.count_launch(launch_count, is_followed)).flatten() {
            Some(must_be_last) => self.join_batch(command, must_be_last, enqueue),
            None => self.submit(command, after, enqueue),
        }
    }

    /// The user events that the next command will wait for.
    #[inline]
    fn dependencies_of(&self, kind: u32, after: &[Arc<Event>]) -> Dependencies {
        if after.is_empty() && !self.context.has_pending_user_event() {
            return Dependencies::default();
        }
        lock(&self.dependencies).of_next(kind, after.iter().map(|event| &event.dependencies))
    }

    /// PoCL forgets the commands before one that was cancelled, so from then on each is told of its predecessor.
    #[inline]
    fn keep_order<'a>(&self, after: &'a [Arc<Event>]) -> Cow<'a, [Arc<Event>]> {
        match (self.in_flight.in_order && self.ends_out_of_order()).then(|| self.in_flight.last_unfinished()).flatten()
        {
            Some(last) => Cow::Owned([after, &[last]].concat()),
            None => Cow::Borrowed(after),
        }
    }

    /// The handles that the driver must be given for a wait list.
    fn pending_among<'a>(&self, after: &'a [Arc<Event>]) -> Result<Vec<Borrowed<'a>>> {
        if self.context.user_events.any_failed.load(Relaxed) {
            // PoCL never starts, nor fails, a command behind an event that had failed already.
            after.iter().try_for_each(|event| event.check_not_failed())?;
        }
        let mut pending: Vec<_> = after.iter().filter_map(|event| event.handle()).collect();
        if pending.is_empty() && !self.in_flight.in_order {
            // To a marker on such a queue, an empty list would mean everything.
            pending.push(after[0].revived_handle()?);
        }
        Ok(pending)
    }
}
