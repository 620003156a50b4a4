//! The file descriptors that events arrive on.

use std::ffi::c_int;
use std::time::Duration;

use crate::Result;
use crate::error::check;

/// Borrowed from the object that it is stored beside. Reading events from it never blocks.
pub(crate) struct Descriptor(c_int);

impl Descriptor {
    pub fn new(fd: c_int) -> Result<Self> {
        // SAFETY: the call takes no pointer.
        check("fcntl", unsafe { libc::fcntl(fd, libc::F_SETFL, libc::O_NONBLOCK) }).map(|()| Self(fd))
    }

    /// Sleeps until there is an event, a signal arrives or the time is up.
    pub fn sleep(&self, at_most: Duration) {
        let mut watched = libc::pollfd { fd: self.0, events: libc::POLLIN, revents: 0 };
        let milliseconds = at_most.as_micros().div_ceil(1000).try_into().unwrap_or(c_int::MAX);
        // SAFETY: `watched` is one valid entry.
        unsafe { libc::poll(&mut watched, 1, milliseconds) };
    }
}
