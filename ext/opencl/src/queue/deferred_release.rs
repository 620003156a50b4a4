//! Releases that would block while a command is in flight, and so are put off until none is.

use super::busy::busy;
use crate::driver::{self, Handle};
use crate::lock;
use std::sync::Mutex;

/// A device that is never seen idle gets its releases anyway once this many wait.
const MAX_PARKED: usize = 1024;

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
        if driver::may_call_driver() {
            lock(&PARKED).extend(self.0.take());
            release_parked();
        }
    }
}

pub(super) fn release_parked() {
    let mut parked = lock(&PARKED);
    if parked.len() >= MAX_PARKED || !parked.is_empty() && busy().is_empty() {
        let handles = std::mem::take(&mut *parked);
        drop(parked);
        drop(handles);
    }
}
