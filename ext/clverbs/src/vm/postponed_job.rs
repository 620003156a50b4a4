//! A function that any thread can ask Ruby to run, on whichever thread next looks for interrupts. No signal is sent.

use super::symbols::symbol;
use magnus::Ruby;
use std::ffi::{c_int, c_uint, c_void};
use std::ptr::null_mut;

type Job = unsafe extern "C" fn(*mut c_void);
type Register<T> = unsafe extern "C" fn(c_uint, Job, *mut c_void) -> T;

#[derive(Clone, Copy)]
pub enum PostponedJob {
    /// From Ruby 3.3 on.
    Preregistered(unsafe extern "C" fn(c_uint), c_uint),
    RegisteredEachTime(Register<c_int>, Job),
}

impl PostponedJob {
    /// The job takes no data, and must call no Ruby method: Ruby would drop an interrupt that is delivered there.
    pub fn new(_: &Ruby, job: Job) -> Option<Self> {
        // SAFETY: the three have these types in ruby/debug.h, and the first is called with the GVL.
        unsafe {
            let Some(preregister) = symbol::<Register<c_uint>>(c"rb_postponed_job_preregister") else {
                return Some(Self::RegisteredEachTime(symbol(c"rb_postponed_job_register_one")?, job));
            };
            let handle = Some(preregister(0, job, null_mut())).filter(|handle| *handle != c_uint::MAX)?;
            Some(Self::Preregistered(symbol(c"rb_postponed_job_trigger")?, handle))
        }
    }

    pub fn trigger(self) {
        // SAFETY: both may be called at any time, from any thread.
        unsafe {
            match self {
                Self::Preregistered(trigger, handle) => trigger(handle),
                Self::RegisteredEachTime(register, job) => _ = register(0, job, null_mut()),
            }
        }
    }
}
