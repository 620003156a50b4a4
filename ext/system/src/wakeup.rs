//! One process-wide signal that something has happened. Libraries' threads notify, and sleepers look for themselves.
//!
//! It carries no data, so a callback that a library never fires leaks nothing.

use crate::fork::Owner;
use crate::lock;
use std::sync::{Condvar, Mutex};
use std::time::Duration;

/// Claimed by a core whose library has threads that notify. After a fork, one of them may hold the lock for ever.
pub static OWNER: Owner = Owner::new();

static GENERATION: Mutex<u64> = Mutex::new(0);
static CHANGED: Condvar = Condvar::new();

pub fn notify() {
    *lock(&GENERATION) += 1;
    CHANGED.notify_all();
}

/// Read this before looking, and pass it to [`wait`], so that a notification in between is not missed.
pub fn generation() -> u64 {
    *lock(&GENERATION)
}

pub fn wait(seen: u64, at_most: Duration) {
    drop(CHANGED.wait_timeout_while(lock(&GENERATION), at_most, |generation| *generation == seen));
}
