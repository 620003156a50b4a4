//! What has to wait until no command is in flight: releases that would block, and exit.

use super::flight::busy;
use crate::driver::{self, Handle};
use crate::lock;
use opencl3::event::CL_RUNNING;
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

/// Prepares for exit, when the interpreter frees host memory and the driver tears down its compiler. Gives commands
/// a moment to end; a CPU device gets longer to start one, since it compiles the kernel first.
pub fn shut_down() {
    const TO_END: Duration = Duration::from_millis(300);
    const TO_START: Duration = Duration::from_secs(20);

    if driver::forked() {
        return;
    }
    let began = Instant::now();
    for queue in busy() {
        let _ = if queue.context.is_gated() { Ok(()) } else { queue.flush_pending() };
        let events = queue.flight.events();
        let may_be_compiling = queue.facts.is_cpu && !queue.context.is_gated();
        for event in events {
            while let Ok(status @ 1..) = event.status() {
                if began.elapsed() > if may_be_compiling && status != CL_RUNNING { TO_START } else { TO_END } {
                    return driver::abandon();
                }
                std::thread::sleep(Duration::from_millis(1));
            }
        }
    }
    driver::abandon();
}
