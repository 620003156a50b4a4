//! Events: of commands, and those that a script sets itself.

mod dependencies;
mod handle;
mod wait;

pub(crate) use dependencies::{Dependencies, QueueDependencies};
pub(crate) use handle::Borrowed;

use crate::driver::{self, Handle, Raw};
use crate::error::{ensure, refusal};
use crate::info::query;
use crate::{Context, Error, Interpreter, Queue, Result};
use clverbs_system::wakeup;
use once_cell::sync::OnceCell;
use opencl3::error_codes::{CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, error_text};
use opencl3::event::{
    CL_COMMAND_NATIVE_KERNEL, CL_COMMAND_NDRANGE_KERNEL, CL_COMMAND_USER, CL_COMPLETE,
    CL_EVENT_COMMAND_EXECUTION_STATUS, CL_PROFILING_COMMAND_END, CL_PROFILING_COMMAND_START, CL_QUEUED, CL_SUBMITTED,
};
use std::ptr;
use std::sync::atomic::{
    AtomicBool, AtomicI32,
    Ordering::{Acquire, Relaxed, Release},
};
use std::sync::{Arc, RwLock};

/// The outcome of an event that has no handle yet.
const OPEN: i32 = CL_QUEUED + 1;

pub struct Event {
    handle: RwLock<Option<Handle>>,
    /// A `cl_command_type`.
    pub(crate) kind: u32,
    origin: Origin,
    is_exposed: AtomicBool,
    /// The final status once it has been seen, and positive until then.
    outcome: AtomicI32,
    pub(crate) dependencies: Dependencies,
    /// For the last of several commands that make one transfer: the marker that the first came after.
    pub(crate) prelude: OnceCell<Arc<Event>>,
    /// In nanoseconds, once it has been retired, if it was measured.
    pub(crate) duration: OnceCell<u64>,
}

enum Origin {
    Command(Arc<Queue>),
    User(Arc<Context>),
    /// Another library's user event.
    Foreign(Arc<Context>),
}

impl Event {
    fn new(handle: Option<Handle>, origin: Origin, kind: u32, dependencies: Dependencies) -> Arc<Self> {
        let outcome = AtomicI32::new(if handle.is_some() { CL_QUEUED } else { OPEN });
        let handle = RwLock::new(handle);
        let (is_exposed, prelude) = (AtomicBool::new(false), OnceCell::new());
        Arc::new(Self { handle, kind, origin, is_exposed, outcome, dependencies, prelude, duration: OnceCell::new() })
    }

    pub(crate) fn of_command(raw: Raw, queue: Arc<Queue>, kind: u32, dependencies: Dependencies) -> Arc<Self> {
        Self::new(Some(handle::own(raw)), Origin::Command(queue), kind, dependencies)
    }

    /// An event that is to [`adopt`](Self::adopt) its handle later.
    pub(crate) fn of_batch(queue: Arc<Queue>, kind: u32) -> Arc<Self> {
        Self::new(None, Origin::Command(queue), kind, Dependencies::default())
    }

    pub(crate) fn foreign(handle: Handle, context: Arc<Context>, queue: Option<Arc<Queue>>, kind: u32) -> Arc<Self> {
        let origin = queue.map_or(Origin::Foreign(context), Origin::Command);
        Self::new(Some(handle), origin, kind, Dependencies::default())
    }

    pub fn user(context: &Arc<Context>) -> Result<Arc<Self>> {
        context.require((1, 1), "clCreateUserEvent")?;
        // SAFETY: the context is alive.
        let raw = unsafe { create!(clCreateUserEvent(context.raw())) }?;
        context.user_events.unset.fetch_add(1, Relaxed);
        Ok(Self::new(
            Some(handle::own(raw)),
            Origin::User(context.clone()),
            CL_COMMAND_USER,
            Dependencies::of_user_event(),
        ))
    }

    pub fn queue(&self) -> Option<&Arc<Queue>> {
        match &self.origin {
            Origin::Command(queue) => Some(queue),
            Origin::User(_) | Origin::Foreign(_) => None,
        }
    }

    pub fn context(&self) -> &Arc<Context> {
        match &self.origin {
            Origin::Command(queue) => queue.context(),
            Origin::User(context) | Origin::Foreign(context) => context,
        }
    }

    fn is_own_user_event(&self) -> bool {
        matches!(self.origin, Origin::User(_))
    }

    pub(crate) fn is_launch(&self) -> bool {
        matches!(self.kind, CL_COMMAND_NDRANGE_KERNEL | CL_COMMAND_NATIVE_KERNEL)
    }

    /// Positive while the command is under way, zero once complete, and negative if it failed.
    pub fn status(&self) -> Result<i32> {
        let mut status = self.outcome.load(Acquire);
        if status == OPEN {
            return Ok(CL_QUEUED);
        }
        if status > CL_COMPLETE {
            let Some(handle) = self.handle() else { return Ok(CL_COMPLETE) };
            let (size, out) = (size_of::<i32>(), (&raw mut status).cast());
            // SAFETY: the answer is a `cl_int`, and `out` points to one.
            unsafe {
                call!(clGetEventInfo(handle.raw(), CL_EVENT_COMMAND_EXECUTION_STATUS, size, out, ptr::null_mut()))
            }?;
            if status == CL_COMPLETE && !self.queue().is_some_and(|queue| queue.traits.has_final_status) {
                status = confirm(&handle)?;
            }
            if status <= CL_COMPLETE {
                status = self.conclude(status);
            }
        }
        Ok(status)
    }

    /// Notes the status that the command has ended with. Behind a failed user event it has failed, whatever the
    /// driver says.
    #[inline]
    fn conclude(&self, reported: i32) -> i32 {
        let is_cancelled = reported == CL_COMPLETE && self.dependencies.any_failed();
        let status = if is_cancelled { CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST } else { reported };
        self.outcome.store(status, Release);
        status
    }

    /// Notes what a later command of an in-order queue has shown.
    pub(crate) fn assume_complete(&self) {
        if !self.is_known_to_have_ended() {
            self.conclude(CL_COMPLETE);
        }
    }

    /// A driver that can no longer answer has lost its device, and the command with it.
    pub(crate) fn has_ended(&self) -> bool {
        !self.status().is_ok_and(|status| status > CL_COMPLETE)
    }

    pub(crate) fn check_not_failed(&self) -> Result<()> {
        let status = self.status()?;
        ensure!(
            status >= CL_COMPLETE,
            CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
            "a command, or one that it waited for, ended with status {status} ({})",
            error_text(status).trim_start_matches("CL_")
        );
        Ok(())
    }

    /// Ends a user event: as complete, or as failed with a negative status.
    pub fn set_status(&self, status: i32) -> Result<()> {
        let (Origin::User(context) | Origin::Foreign(context)) = &self.origin else {
            return Err(refusal!(CL_INVALID_EVENT, "only a user event's status can be set"));
        };
        ensure!(status <= CL_COMPLETE, CL_INVALID_VALUE, "a user event's status is COMPLETE or negative, not {status}");
        ensure!(
            self.outcome.load(Acquire) > CL_COMPLETE,
            CL_INVALID_OPERATION,
            "the user event's status is already set"
        );
        let handle = self.revived_handle()?;
        context.user_events.any_failed.fetch_or(status < CL_COMPLETE, Relaxed);
        // This comes first, since another thread may see a command end before the driver's call has returned.
        self.dependencies.set(status);
        // SAFETY: the event is alive, and so are those of all the commands behind it, which PoCL relies on.
        unsafe { call!(clSetUserEventStatus(handle.raw(), status)) }
            .inspect_err(|_| self.dependencies.set(CL_SUBMITTED))?;
        self.outcome.store(status, Release);
        context.user_events.unset.fetch_sub(self.is_own_user_event().into(), Relaxed);
        wakeup::notify();
        Ok(())
    }

    /// Makes sure that the command is on its way to the device.
    pub fn start(&self, vm: &dyn Interpreter) -> Result<()> {
        self.queue().map_or(Ok(()), |queue| queue.flush(vm))
    }

    /// Has the driver notify sleepers when the command reaches `status`. It may stay silent if the command fails.
    pub fn notify_at(&self, status: i32) -> Result<()> {
        unsafe extern "C" fn notify(_: Raw, _: i32, _: Raw) {
            wakeup::notify();
        }

        self.context().require((1, 1), "clSetEventCallback")?;
        self.queue().into_iter().for_each(|queue| queue.close_batch());
        let handle = self.revived_handle()?;
        // SAFETY: the callback uses none of its arguments.
        unsafe { call!(clSetEventCallback(handle.raw(), status, Some(notify), ptr::null_mut())) }
            .map_err(|error| error.about(format_args!("status {status}")))
    }

    /// Of a command that has ended, if a recording or a stopwatch has measured it.
    pub fn measured_duration(&self) -> Option<u64> {
        crate::retire();
        self.duration.get().copied()
    }

    /// One of the command's times. A transfer in several commands starts when its prelude ends.
    pub fn profile(&self, property: u32) -> Result<Vec<u8>> {
        match self.prelude.get() {
            Some(prelude) if property == CL_PROFILING_COMMAND_START => prelude.profile(CL_PROFILING_COMMAND_END),
            Some(prelude) if property < CL_PROFILING_COMMAND_END => prelude.profile(property),
            _ => {
                let handle = self
                    .handle()
                    .ok_or_else(|| refusal!(CL_PROFILING_INFO_NOT_AVAILABLE, "the queue is not profiling"))?;
                query!(clGetEventProfilingInfo(handle.raw(), property))
            }
        }
    }
}

/// The final status of a command that a query has shown complete. A query is no synchronisation point: only a wait
/// makes the command's data visible, and on Intel's CPU runtime only a wait tells that it was cancelled.
fn confirm(handle: &Borrowed<'_>) -> Result<i32> {
    // SAFETY: the event is alive. Its command has ended, so this returns at once.
    match unsafe { call!(clWaitForEvents(1, &handle.raw())) } {
        Err(Error::Driver { code, .. }) => Ok(code),
        waited => waited.map(|()| CL_COMPLETE),
    }
}

impl Drop for Event {
    /// Nobody can set a dropped user event, so the commands behind it fail rather than wait for ever.
    fn drop(&mut self) {
        if self.is_own_user_event() && driver::may_call_driver() && *self.outcome.get_mut() > CL_COMPLETE {
            let _ = self.set_status(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
        }
    }
}
