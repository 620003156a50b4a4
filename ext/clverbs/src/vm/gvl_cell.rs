//! Process-wide state that the GVL guards.

use magnus::Ruby;
use std::cell::RefCell;

/// Unlike a mutex, it cannot be left locked by a fork.
pub struct GvlCell<T>(RefCell<T>);

// SAFETY: it is reached only with a `Ruby` handle, so under the GVL, and the extension is closed to other Ractors.
unsafe impl<T> Sync for GvlCell<T> {}

impl<T> GvlCell<T> {
    pub const fn new(value: T) -> Self {
        Self(RefCell::new(value))
    }

    /// `access` must not call Ruby, which could start the collector or another thread.
    pub fn with<R>(&self, _: &Ruby, access: impl FnOnce(&mut T) -> R) -> R {
        access(&mut self.0.borrow_mut())
    }
}
