//! One process-wide signal that something has happened. Drivers ring it; sleepers wake and look for themselves.
//!
//! It carries no data, so a callback that a driver never fires leaks nothing.

use crate::lock;
use std::sync::{Condvar, Mutex};
use std::time::Duration;

static RINGS: Mutex<u64> = Mutex::new(0);
static RUNG: Condvar = Condvar::new();

pub fn ring() {
    *lock(&RINGS) += 1;
    RUNG.notify_all();
}

/// Read this before looking, and pass it to [`sleep`], so that a ring in between is not missed.
pub fn rings() -> u64 {
    *lock(&RINGS)
}

pub fn sleep(seen: u64, at_most: Duration) {
    drop(RUNG.wait_timeout_while(lock(&RINGS), at_most, |rings| *rings == seen));
}
