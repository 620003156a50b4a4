//! Waiting that can be interrupted, which `clWaitForEvents` and `clFinish` cannot.
//!
//! A short wait polls, since being woken through a driver's callback costs three times a whole launch. A longer one
//! sleeps until it is notified, and still looks now and then, because a failed command may notify nobody. The driver's own wait
//! comes last, to confirm an end that has been seen.

use super::Event;
use crate::{Interpreter, Queue, Result, retire};
use clverbs_system::wakeup;
use clverbs_trace::{Role, probe};
use opencl3::event::CL_COMPLETE;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed};
use std::time::{Duration, Instant};

/// How long the interpreter goes without a chance to interrupt.
const SLICE: Duration = Duration::from_millis(20);
/// Until then a poller keeps its core.
const SPIN: Duration = Duration::from_micros(50);
/// Until then it polls, but lets other threads have the core.
const POLL: Duration = SLICE;
/// A CPU device needs the core that a poller would take.
const POLL_BESIDE_WORKERS: Duration = Duration::from_micros(200);

impl Event {
    /// Waits for the command, lets go of what has ended, and reports a failure.
    pub fn wait(&self, vm: &dyn Interpreter) -> Result<()> {
        let _span = probe::call("clWaitForEvents", Role::OpenclCall);
        self.await_end(vm)?;
        retire();
        self.check_not_failed()
    }

    /// Waits for each of the commands, and reports a failure unless it was the script that cancelled them.
    pub(crate) fn wait_for_all(vm: &dyn Interpreter, events: &[Arc<Self>]) -> Result<()> {
        events.iter().try_for_each(|event| event.await_end(vm))?;
        retire();
        events.iter().filter(|event| !event.may_be_cancelled()).try_for_each(|event| event.check_not_failed())
    }

    /// A driver may cancel more than the commands that waited for a failed user event.
    fn may_be_cancelled(&self) -> bool {
        self.context().user_events.any_failed.load(Relaxed)
    }

    /// Waits for the command to end, well or badly.
    pub(crate) fn await_end(&self, vm: &dyn Interpreter) -> Result<()> {
        if self.is_known_to_have_ended() {
            return Ok(());
        }
        vm.check_may_wait()?;
        let mut waiter = Waiter { event: self, began: Instant::now(), armed: false };
        while !vm.unlocked(|| waiter.wait_a_slice())? {}
        Ok(())
    }

    pub(crate) fn is_known_to_have_ended(&self) -> bool {
        self.outcome.load(Acquire) <= CL_COMPLETE
    }
}

struct Waiter<'a> {
    event: &'a Event,
    began: Instant,
    armed: bool,
}

impl Waiter<'_> {
    /// Whether the command has ended.
    fn wait_a_slice(&mut self) -> Result<bool> {
        if let Some(queue) = self.event.queue() {
            queue.flush_pending()?;
            if !self.armed && self.poll(queue) {
                return Ok(true);
            }
        }
        if !self.armed {
            self.armed = true;
            // Without a callback the timed looks below still see the end.
            let _ = self.event.notify_at(CL_COMPLETE);
        }
        Ok(self.sleep())
    }

    fn poll(&self, queue: &Queue) -> bool {
        let (spin, limit) = if queue.traits.is_cpu { (Duration::ZERO, POLL_BESIDE_WORKERS) } else { (SPIN, POLL) };
        while !self.event.has_ended() {
            match self.began.elapsed() {
                waited if waited >= limit => return false,
                waited if waited >= spin => std::thread::yield_now(),
                _ => std::hint::spin_loop(),
            }
        }
        true
    }

    fn sleep(&self) -> bool {
        let deadline = Instant::now() + SLICE;
        loop {
            let seen = wakeup::generation();
            if self.event.has_ended() {
                return true;
            }
            let Some(left) = deadline.checked_duration_since(Instant::now()) else { return false };
            wakeup::wait(seen, left.min(self.began.elapsed() / 64 + POLL_BESIDE_WORKERS));
        }
    }
}
