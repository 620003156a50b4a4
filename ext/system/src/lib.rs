//! What every core needs of the process that it runs in.

pub mod fork;
pub mod library;
pub mod signals;
pub mod wakeup;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic reaches the script as an exception, so it must not leave a lock unusable.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
