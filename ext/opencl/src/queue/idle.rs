//! What has to wait until no command is in flight: releases that would block, and exit.

use super::Queue;
use super::flight::busy;
use crate::driver::{self, Handle};
use crate::lock;
use opencl3::event::{CL_COMMAND_NDRANGE_KERNEL, CL_RUNNING};
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// A device that is never seen idle gets its releases anyway once this many wait.
const MOST_PARKED: usize = 1024;

static PARKED: Mutex<Vec<Handle>> = Mutex::new(Vec::new());

/// A program's handle. NVIDIA's driver waits for every running kernel before it releases one, and the collector,
/// which cannot be interrupted, must not.
pub(crate) struct ReleasedWhenIdle(Option<Handle>);

impl ReleasedWhenIdle {
    pub fn new(handle: Handle) -> Self {
        Self(Some(handle))
    }

    pub fn raw(&self) -> driver::Raw {
        self.0.as_ref().map_or(std::ptr::null_mut(), Handle::raw)
    }
}

impl Drop for ReleasedWhenIdle {
    fn drop(&mut self) {
        if driver::attended() {
            lock(&PARKED).extend(self.0.take());
            release_parked();
        }
    }
}

pub(super) fn release_parked() {
    let mut parked = lock(&PARKED);
    if parked.len() >= MOST_PARKED || !parked.is_empty() && busy().is_empty() {
        let handles = std::mem::take(&mut *parked);
        drop(parked);
        drop(handles);
    }
}

/// Prepares for exit, when the interpreter frees host memory and the driver tears down its compiler.
pub fn shut_down() {
    if !driver::forked() {
        busy().iter().for_each(|queue| queue.drain());
        driver::abandon();
    }
}

impl Queue {
    /// Waits for the commands that use host memory, and for a CPU device to compile. Other kernels get only a moment.
    fn drain(&self) {
        const BRIEFLY: Duration = Duration::from_millis(300);
        const PATIENTLY: Duration = Duration::from_secs(20);

        let is_gated = self.context.is_gated();
        let _ = if is_gated { Ok(()) } else { self.flush_pending() };
        let mut since = Instant::now();
        for (event, is_in_place) in self.flight.events() {
            // A native kernel reaches memory only through the script, which has ended.
            let uses_host = !event.is_launch() || is_in_place && event.kind == CL_COMMAND_NDRANGE_KERNEL;
            while let Ok(status @ 1..) = event.status() {
                let is_worth_it = match (uses_host, status == CL_RUNNING) {
                    (true, is_running) => is_running || !is_gated,
                    (false, is_running) => self.facts.is_cpu && !is_running && !is_gated,
                };
                if since.elapsed() > if is_worth_it { PATIENTLY } else { BRIEFLY } {
                    return;
                }
                std::thread::sleep(Duration::from_millis(1));
            }
            if uses_host {
                since = Instant::now();
            }
        }
    }
}
