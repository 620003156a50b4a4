//! Timing the commands that one thread enqueues for a while, with no recording.

use super::measure::await_ended;
use crate::{Interpreter, Result, lock};
use std::cell::RefCell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// A command's name, and its nanoseconds on the device. A command that could not be timed has none.
pub type Lap = (String, Option<u64>);
pub(super) type Laps = Arc<Mutex<Vec<Lap>>>;

/// On all threads. While there is any, every queue profiles.
static RUNNING: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    /// This thread's. A command that has not ended holds them too.
    static OWN: RefCell<Vec<Laps>> = const { RefCell::new(Vec::new()) };
}

pub struct Stopwatch(Laps);

impl Stopwatch {
    pub fn start() -> Self {
        let laps = Laps::default();
        OWN.with_borrow_mut(|own| own.push(laps.clone()));
        RUNNING.fetch_add(1, Relaxed);
        Self(laps)
    }

    /// Waits for the commands, and gives them in the order in which they were seen to end.
    pub fn stop(self, vm: &dyn Interpreter) -> Result<Vec<Lap>> {
        let laps = self.0.clone();
        drop(self);
        let all_ended = await_ended(vm, Duration::MAX, || Arc::strong_count(&laps) == 1)?;
        let missing = (!all_ended).then(|| ("a command behind an unset user event".into(), None));
        Ok(lock(&laps).drain(..).chain(missing).collect())
    }
}

impl Drop for Stopwatch {
    fn drop(&mut self) {
        OWN.with_borrow_mut(|own| own.retain(|laps| !Arc::ptr_eq(laps, &self.0)));
        RUNNING.fetch_sub(1, Relaxed);
    }
}

#[inline]
pub(super) fn is_any_running() -> bool {
    RUNNING.load(Relaxed) > 0
}

pub(super) fn of_this_thread() -> Vec<Laps> {
    OWN.with_borrow(Vec::clone)
}
