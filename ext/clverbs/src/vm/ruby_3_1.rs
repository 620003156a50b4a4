//! Looking at other threads in Ruby 3.1, which has neither hooks on the GVL nor a function that reads their stacks.
//!
//! `Thread#backtrace` would not do: an interrupt can be delivered in any method, and a postponed job drops it. So this
//! reads the structs that 3.1 publishes for its JIT compiler, in rb_mjit_min_header. No later 3.1 can change them.

use super::symbols::{ruby_version, symbol};
use magnus::Ruby;
use rb_sys::{RTYPEDDATA_GET_DATA, VALUE};
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

/// The start of `rb_thread_t`.
#[repr(C)]
struct RawThread {
    _list: [usize; 2],
    object: VALUE,
    _ractor_and_vm: [usize; 2],
    context: *mut ExecutionContext,
    _four_objects_and_pthread: [usize; 5],
    _tid: i32,
    /// The lowest two bits are the status.
    bits: AtomicU32,
    _running_time: u32,
    /// Of a list node, which points to itself unless the thread is in the GVL's queue, or about to be.
    next_waiter: AtomicUsize,
}

/// The start of `rb_execution_context_t`.
#[repr(C)]
struct ExecutionContext {
    _stack_frame_and_tag: [usize; 4],
    interrupts: AtomicU32,
}

const POSTPONED_JOB: u32 = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Running,
    /// For the GVL.
    Waiting,
    Stopped,
    Killed,
}

#[derive(Clone, Copy)]
pub struct OtherThread(*const RawThread);

impl OtherThread {
    /// None in any other Ruby. It needs no GVL.
    ///
    /// # Safety
    /// `thread` is a Thread, and stays alive and in place for as long as this is used.
    pub unsafe fn of(thread: VALUE) -> Option<Self> {
        // SAFETY: in this version, that is a Thread's data.
        let raw = (ruby_version() == (3, 1)).then(|| unsafe { RTYPEDDATA_GET_DATA(thread) }.cast::<RawThread>())?;
        // SAFETY: as above.
        (unsafe { (*raw).object } == thread).then_some(Self(raw))
    }

    pub fn status(self) -> Status {
        // SAFETY: the thread is alive.
        let (bits, node) = unsafe { (&(*self.0).bits, &(*self.0).next_waiter) };
        match bits.load(Relaxed) & 3 {
            3 => Status::Killed,
            _ if ![0, node.as_ptr().addr()].contains(&node.load(Relaxed)) => Status::Waiting,
            0 => Status::Running,
            _ => Status::Stopped,
        }
    }

    /// Has it look for postponed jobs when it next runs. Ruby asks only the thread that ran last. It needs no GVL.
    pub fn expect_job(self) {
        // SAFETY: this is what `rb_postponed_job_register_one` does to the running context, from any thread. A context
        // is freed only by a collection after its thread has left it.
        unsafe { (*(*self.0).context).interrupts.fetch_or(POSTPONED_JOB, Relaxed) };
    }

    /// Runs `read` as if on that thread. None if it has ended.
    ///
    /// # Safety
    /// `read` only reads the stack. It calls no Ruby method, and makes no object unless collection is disabled.
    pub unsafe fn impersonate<T>(self, _: &Ruby, read: impl FnOnce() -> T) -> Option<T> {
        // SAFETY: that is this thread's own variable, and with the GVL here the other's context stays as it is.
        unsafe {
            let current =
                symbol::<*mut *mut ExecutionContext>(c"ruby_current_ec").filter(|_| self.status() != Status::Killed)?;
            let own = current.replace((*self.0).context);
            let result = read();
            current.write(own);
            Some(result)
        }
    }
}
