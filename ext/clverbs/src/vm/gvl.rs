//! Leaving the GVL. A long wait leaves it for short stretches, between which Ruby delivers interrupts.

use super::GvlCell;
use clverbs_system::wakeup;
use magnus::rb_sys::protect;
use magnus::{Error, Ruby};
use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::ptr;
use std::time::Duration;

pub enum Transition<'a> {
    Leaving(&'a Ruby),
    /// The work is done, and the wait for the GVL begins.
    Returning,
    /// No interrupt has been delivered yet.
    Returned,
}

type Observer = fn(Transition<'_>);

static OBSERVER: GvlCell<Option<Observer>> = GvlCell::new(None);

pub fn observe_own_calls(ruby: &Ruby, observer: Option<Observer>) {
    OBSERVER.with(ruby, |own| *own = observer);
}

/// Sleeps until a notification after generation `seen`, the time is up, or Ruby has need of the thread.
pub fn sleep_without_gvl(ruby: &Ruby, seen: u64, at_most: Duration) -> Result<(), Error> {
    unsafe extern "C" fn wake(_: *mut c_void) {
        wakeup::notify();
    }

    without_gvl(ruby, &mut || wakeup::wait(seen, at_most), Some(wake))
}

/// Runs `work`, which cannot be interrupted, while other threads go on. It must not use `Ruby` or any object of Ruby's.
pub fn unlocked<T>(ruby: &Ruby, work: impl FnOnce() -> T) -> Result<T, Error> {
    let (mut work, mut result) = (Some(work), None);
    without_gvl(ruby, &mut || result = work.take().map(|work| work()), None)?;
    Ok(result.expect("the work has run unless Ruby raised"))
}

/// Ruby delivers pending interrupts before and after `work`, and they come back as the error.
fn without_gvl(ruby: &Ruby, work: &mut dyn FnMut(), unblock: rb_sys::rb_unblock_function_t) -> Result<(), Error> {
    /// It gives other than null, by which Ruby would say that an interrupt kept it from running.
    unsafe extern "C" fn run(data: *mut c_void) -> *mut c_void {
        // SAFETY: `data` points to the reference below, which outlives the call.
        let guarded = unsafe { &mut *data.cast::<&mut dyn FnMut()>() };
        guarded();
        data
    }

    let (mut panic, observer) = (None, OBSERVER.with(ruby, |observer| *observer));
    let mut guarded: &mut dyn FnMut() = &mut || {
        panic = catch_unwind(AssertUnwindSafe(&mut *work)).err();
        observer.inspect(|tell| tell(Transition::Returning));
    };
    let data = (&raw mut guarded).cast();
    // SAFETY: callers give work that touches no Ruby object, which no type enforces. A panic is caught before it meets
    // a C frame, and `protect` stops an exception before it passes a Rust frame with a destructor.
    let outcome = protect(|| unsafe {
        let Some(tell) = observer else {
            rb_sys::rb_thread_call_without_gvl(Some(run), data, unblock, ptr::null_mut());
            return rb_sys::Qnil.into();
        };
        loop {
            tell(Transition::Leaving(ruby));
            let has_run = !rb_sys::rb_thread_call_without_gvl2(Some(run), data, unblock, ptr::null_mut()).is_null();
            tell(Transition::Returned);
            rb_sys::rb_thread_check_ints();
            if has_run {
                return rb_sys::Qnil.into();
            }
        }
    });
    panic.map_or(outcome.map(drop), |panic| resume_unwind(panic))
}
