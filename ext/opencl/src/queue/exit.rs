//! What is waited for at exit, and for how long.

use super::Queue;
use super::busy::busy;
use crate::driver;
use opencl3::event::{CL_COMMAND_NDRANGE_KERNEL, CL_RUNNING};
use std::time::{Duration, Instant};

/// Prepares for exit, when the interpreter frees host memory and the driver tears down its compiler.
pub fn shut_down() {
    if !driver::forked() {
        busy().iter().for_each(|queue| queue.drain());
        driver::mark_exiting();
    }
}

impl Queue {
    /// Waits for the commands that use host memory, and for a CPU device to compile. Other kernels get only a moment.
    fn drain(&self) {
        const BRIEFLY: Duration = Duration::from_millis(300);
        const PATIENTLY: Duration = Duration::from_secs(20);

        let has_pending_user_event = self.context.has_pending_user_event();
        let _ = if has_pending_user_event { Ok(()) } else { self.flush_pending() };
        let mut since = Instant::now();
        for (event, is_in_place) in self.in_flight.events() {
            // A native kernel reaches memory only through the script, which has ended.
            let uses_host = !event.is_launch() || is_in_place && event.kind == CL_COMMAND_NDRANGE_KERNEL;
            while let Ok(status @ 1..) = event.status() {
                let is_worth_it = match (uses_host, status == CL_RUNNING) {
                    (true, is_running) => is_running || !has_pending_user_event,
                    (false, is_running) => self.traits.is_cpu && !is_running && !has_pending_user_event,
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
