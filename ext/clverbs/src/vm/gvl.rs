//! Calling the core: leaving the GVL for it, and turning its errors into exceptions.

use super::{check_stored, settle};
use crate::opencl::{exception, tolerate};
use clverbs_opencl as cl;
use magnus::rb_sys::protect;
use magnus::value::ReprValue;
use magnus::{Error, Ruby};
use std::cell::Cell;
use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::ptr;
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
    crate::trace::attach(ruby);
    let vm = Vm { ruby, interruption: Cell::new(None), has_adapted: Cell::new(false), has_waited: Cell::new(false) };
    let value = body(&vm)?;
    settle(ruby)?;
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
        let mut result = call();
        // NVIDIA's driver frees memory on a thread of its own, a moment after the release.
        for pause in [0, 20] {
            if !result.as_ref().is_err_and(cl::Error::is_shortage) {
                break;
            }
            self.ruby.gc_start();
            cl::Pool::trim_all();
            cl::retire();
            self.ruby.thread_sleep(Duration::from_millis(pause))?;
            result = call();
        }
        self.check(result)
    }

    fn interrupt(&self, error: Error) -> cl::Error {
        self.interruption.set(Some(error));
        cl::Error::Interrupted
    }
}

impl cl::Interpreter for Vm<'_> {
    /// The core comes back often enough by itself, so there is no unblocking function, for which Ruby would start a
    /// thread on every call.
    fn unlock(&self, work: &mut dyn FnMut()) -> cl::Result<()> {
        without_gvl(work, None).map_err(|error| self.interrupt(error))
    }

    fn check_may_wait(&self) -> cl::Result<()> {
        if !HOLDS_UP_DEVICE.get() {
            return Ok(());
        }
        Err(cl::Error::Unsupported(
            "a native kernel cannot wait for a device, which is waiting for it: use the views that it is given".into(),
        ))
    }

    fn tolerate(&self, mistake: cl::Error) -> cl::Result<()> {
        tolerate(self.ruby, mistake).map_err(|error| self.interrupt(error))
    }
}

/// Sleeps until the bell has rung since `seen`, the time is up, or Ruby has need of the thread.
pub fn sleep_without_gvl(_: &Ruby, seen: u64, at_most: Duration) -> Result<(), Error> {
    unsafe extern "C" fn wake(_: *mut c_void) {
        cl::bell::ring();
    }

    without_gvl(&mut || cl::bell::sleep(seen, at_most), Some(wake))
}

/// Runs `work`, which cannot be interrupted, while other threads go on. It must not use `Ruby` or any object of Ruby's.
pub fn unlocked<T>(_: &Ruby, work: impl FnOnce() -> T) -> Result<T, Error> {
    let (mut work, mut result) = (Some(work), None);
    without_gvl(&mut || result = work.take().map(|work| work()), None)?;
    Ok(result.expect("the work has run unless Ruby raised"))
}

/// Ruby delivers pending interrupts before and after `work`, and they come back as the error.
fn without_gvl(work: &mut dyn FnMut(), unblock: rb_sys::rb_unblock_function_t) -> Result<(), Error> {
    unsafe extern "C" fn run(data: *mut c_void) -> *mut c_void {
        // SAFETY: `data` points to the reference below, which outlives the call.
        let guarded = unsafe { &mut *data.cast::<&mut dyn FnMut()>() };
        guarded();
        ptr::null_mut()
    }

    let mut panic = None;
    let mut guarded: &mut dyn FnMut() = &mut || panic = catch_unwind(AssertUnwindSafe(&mut *work)).err();
    let data = (&raw mut guarded).cast();
    // SAFETY: callers give work that touches no Ruby object, which no type enforces. A panic is caught before it meets
    // a C frame, and `protect` stops an exception before it passes a Rust frame with a destructor.
    let outcome = protect(|| unsafe {
        rb_sys::rb_thread_call_without_gvl(Some(run), data, unblock, ptr::null_mut());
        rb_sys::Qnil.into()
    });
    panic.map_or(outcome.map(drop), |panic| resume_unwind(panic))
}
