//! Calling the core: leaving the GVL for it, and turning its errors into exceptions.

use super::error::{exception, warn_or_raise};
use super::host_data::check_stored;
use crate::vm::{release_finished, unlocked};
use clverbs_opencl as cl;
use magnus::value::ReprValue;
use magnus::{Error, Ruby};
use std::cell::Cell;
use std::time::Duration;

thread_local! {
    /// Set while this thread runs a native kernel.
    pub static HOLDS_UP_DEVICE: Cell<bool> = const { Cell::new(false) };
}

/// Ruby, as the core sees it during one method call.
pub struct Vm<'a> {
    pub ruby: &'a Ruby,
    /// What ended a wait. It stays on the stack, where the collector finds it.
    interruption: Cell<Option<Error>>,
    /// Whether a kernel argument has been converted by Ruby code.
    pub has_adapted: Cell<bool>,
    /// Whether the method has waited for commands, after which a script takes their results to be there.
    pub has_waited: Cell<bool>,
}

/// Runs a method's body and, if it succeeds, lets go of the host objects whose commands it saw end.
#[inline]
pub fn with_vm<T>(ruby: &Ruby, body: impl FnOnce(&Vm<'_>) -> Result<T, Error>) -> Result<T, Error> {
    crate::trace::attach_with_site(ruby);
    let vm = Vm { ruby, interruption: Cell::new(None), has_adapted: Cell::new(false), has_waited: Cell::new(false) };
    let value = body(&vm)?;
    release_finished(ruby)?;
    if vm.has_waited.get() {
        check_stored(ruby, ruby.qnil().as_value())?;
    }
    Ok(value)
}

impl Vm<'_> {
    #[inline]
    pub fn check<T>(&self, result: cl::Result<T>) -> Result<T, Error> {
        result.map_err(|error| self.interruption.take().unwrap_or_else(|| exception(self.ruby, error)))
    }

    /// Makes a call that may allocate, again after a collection if memory was short. Drivers allocate as late as a
    /// buffer's first use, so that is every command.
    #[inline]
    pub fn attempt<T>(&self, call: impl Fn() -> cl::Result<T>) -> Result<T, Error> {
        self.check(self.retry(call))
    }

    /// [`attempt`](Self::attempt), for a core that is to see the failure first.
    #[inline]
    pub fn retry<T>(&self, mut call: impl FnMut() -> cl::Result<T>) -> cl::Result<T> {
        let mut result = call();
        // NVIDIA's driver frees memory on a thread of its own, a moment after the release.
        for pause in [0, 20] {
            if !result.as_ref().is_err_and(cl::Error::is_shortage) {
                break;
            }
            self.ruby.gc_start();
            cl::Pool::trim_all();
            cl::retire();
            self.ruby.thread_sleep(Duration::from_millis(pause)).map_err(|error| self.interrupt(error))?;
            result = call();
        }
        result
    }

    /// Keeps an exception until the core has returned.
    pub fn interrupt(&self, error: Error) -> cl::Error {
        self.interruption.set(Some(error));
        cl::Error::Interrupted
    }
}

impl cl::Interpreter for Vm<'_> {
    /// The core comes back often enough by itself, so there is no unblocking function, for which Ruby would start a
    /// thread on every call.
    fn without_lock(&self, work: &mut dyn FnMut()) -> cl::Result<()> {
        unlocked(self.ruby, work).map_err(|error| self.interrupt(error))
    }

    fn check_may_wait(&self) -> cl::Result<()> {
        if !HOLDS_UP_DEVICE.get() {
            return Ok(());
        }
        Err(cl::Error::Unsupported(
            "a native kernel cannot wait for a device, which is waiting for it: use the views that it is given".into(),
        ))
    }

    fn warn_or_raise(&self, mistake: cl::Error) -> cl::Result<()> {
        warn_or_raise(self.ruby, mistake).map_err(|error| self.interrupt(error))
    }
}
