//! Launches that share one event.
//!
//! An event is a quarter of a launch's cost on NVIDIA's driver, and most loops drop theirs. So once a kernel has been
//! launched many times with nobody looking, its launches are enqueued without one, and each run of them shares the
//! event of its last. The first look at the queue closes the open run with a marker, and starts the count afresh.
//! Launches that no script sees, and that are known to be followed by another, need no such count.
//!
//! A shared event never reports early. It may report late, by a few launches of kernels that the loop was running anyway.

use super::Queue;
use super::submit::{Command, EnqueueArgs};
use crate::{Event, Result, lock};
use opencl3::event::CL_COMMAND_NDRANGE_KERNEL;
use std::ptr;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

/// How many unwatched launches of a kernel come before its batches begin.
const BATCH_AFTER: u32 = 64;
/// How many launches share an event.
const LENGTH: usize = 16;

static PERIODS: AtomicU64 = AtomicU64::new(1);

pub(super) struct Batching {
    enabled: bool,
    /// Names the time since the queue was last looked at, uniquely among all queues.
    period: AtomicU64,
    is_open: AtomicBool,
    /// The event that has no handle yet, and how many launches share it. Held across each enqueue that joins or closes it.
    open: Mutex<Option<(Arc<Event>, usize)>>,
}

/// A kernel's count of its launches in one period.
#[derive(Default)]
pub(crate) struct LaunchCount {
    period: u64,
    launches: u32,
}

impl Batching {
    pub fn new(enabled: bool) -> Self {
        let period = AtomicU64::new(PERIODS.fetch_add(1, Relaxed));
        Self { enabled, period, is_open: AtomicBool::new(false), open: Mutex::new(None) }
    }

    pub fn reset(&self) {
        if self.enabled {
            self.period.store(PERIODS.fetch_add(1, Relaxed), Relaxed);
        }
    }
}

impl Queue {
    /// Counts a launch that has no wait list. If it is to share an event, tells whether it must be the last that does.
    #[inline]
    pub(super) fn count_launch(&self, launch_count: &mut LaunchCount, is_followed: bool) -> Option<bool> {
        let period = self.batching.period.load(Relaxed);
        *launch_count = LaunchCount {
            period,
            launches: if launch_count.period == period { launch_count.launches.saturating_add(1) } else { 0 },
        };
        let is_unwatched = is_followed || launch_count.launches >= BATCH_AFTER;
        let may_share = self.batching.enabled && !self.context.has_pending_user_event() && !self.ends_out_of_order();
        (may_share && (is_unwatched || self.batching.is_open.load(Relaxed))).then_some(!is_unwatched)
    }

    #[inline]
    pub(super) fn join_batch(
        self: &Arc<Self>,
        command: Command<'_>,
        must_be_last: bool,
        enqueue: impl FnOnce(&EnqueueArgs<'_>) -> Result<()>,
    ) -> Result<Arc<Event>> {
        let mut open = lock(&self.batching.open);
        let follows = self.in_flight.submitted();
        let is_last = open.as_ref().is_some_and(|(_, launches)| must_be_last || launches + 1 == LENGTH);
        let mut raw = ptr::null_mut();
        enqueue(&EnqueueArgs {
            queue: self.handle.raw(),
            after: &[],
            event: if is_last { &raw mut raw } else { ptr::null_mut() },
        })?;
        self.unflushed.store(true, Relaxed);

        let Some((event, launches)) = &mut *open else {
            let event = Event::of_batch(self.clone(), CL_COMMAND_NDRANGE_KERNEL);
            self.batching.is_open.store(true, Relaxed);
            self.track(event.clone(), command.holds, follows, None);
            return Ok(open.insert((event, 1)).0.clone());
        };
        *launches += 1;
        self.in_flight.extend(event, command.holds);
        let event = event.clone();
        if is_last {
            event.adopt(Ok(raw));
            self.batching.is_open.store(false, Relaxed);
            *open = None;
        }
        Ok(event)
    }

    /// Gives the open batch, if there is one, the event of a marker.
    #[inline]
    pub(crate) fn close_batch(&self) {
        if !self.batching.is_open.load(Relaxed) {
            return;
        }
        let mut open = lock(&self.batching.open);
        if let Some((event, _)) = open.take() {
            let mut raw = ptr::null_mut();
            // SAFETY: the queue is alive, and batches only where there is OpenCL 1.2.
            let marked = unsafe { call!(clEnqueueMarkerWithWaitList(self.handle.raw(), 0, ptr::null(), &raw mut raw)) };
            event.adopt(marked.map(|()| raw));
            self.unflushed.store(true, Relaxed);
            self.batching.is_open.store(false, Relaxed);
            self.batching.reset();
        }
    }
}
