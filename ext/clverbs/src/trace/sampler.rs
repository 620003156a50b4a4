//! Ruby's side of sampling: which threads there are, and the job that reads their stacks.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::sync::OnceLock;

use clverbs_trace::probe;
use clverbs_trace::probe::threads::{self, Interpreter, State, ThreadId};
use magnus::rb_sys::AsRawValue;
use magnus::value::{BoxValue, ReprValue};
use magnus::{Error, Object, RArray, RModule, Ruby, Thread, Value, function};

use super::{gvl, location, stacks};
use crate::vm::ruby_3_1::{OtherThread, Status};
use crate::vm::{GvlCell, PostponedJob, is_in_c_method};

static JOB: OnceLock<Option<PostponedJob>> = OnceLock::new();
/// The threads that the recorder follows, which this keeps alive and in place.
static WATCHED: GvlCell<BTreeMap<ThreadId, BoxValue<Value>>> = GvlCell::new(BTreeMap::new());
static EARLIER_COLLECTIONS: GvlCell<usize> = GvlCell::new(0);

pub struct Sampler;

impl Interpreter for Sampler {
    fn is_collecting(&self) -> bool {
        // SAFETY: it only reads a flag.
        unsafe { rb_sys::rb_during_gc() != 0 }
    }

    fn state_of(&self, thread: ThreadId) -> State {
        // SAFETY: the recorder asks only about threads that are watched.
        let Some(thread) = (unsafe { OtherThread::of(thread as _) }) else { return State::Running };
        match thread.status() {
            Status::Stopped => {
                // No other thread may run before this one wakes, and it must place its time before it goes on.
                thread.expect_job();
                State::Blocked
            }
            Status::Waiting => State::Ready,
            Status::Killed => State::Ended,
            Status::Running => State::Running,
        }
    }

    fn request_sample(&self) {
        request();
    }
}

pub fn request() {
    JOB.get().copied().flatten().inspect(|job| job.trigger());
}

/// Before the recorder starts, or starts again in a forked child.
pub fn prepare(ruby: &Ruby) {
    JOB.get_or_init(|| PostponedJob::new(ruby, sample));
    stacks::forget(ruby);
    let collections = ruby.gc_count();
    EARLIER_COLLECTIONS.with(ruby, |earlier| *earlier = collections);
}

/// After the recorder has stopped.
pub fn release(ruby: &Ruby) {
    drop(WATCHED.with(ruby, std::mem::take));
}

pub fn count_collections(ruby: &Ruby) {
    let collections = ruby.gc_count();
    probe::collections((collections - EARLIER_COLLECTIONS.with(ruby, |earlier| *earlier)) as u64);
}

unsafe extern "C" fn sample(_: *mut c_void) {
    // SAFETY: Ruby runs a job on one of its threads. One of another Ractor's is not watched, and so goes no further.
    threads::as_cost(|| place_all(&unsafe { Ruby::get_unchecked() }));
}

fn place_all(ruby: &Ruby) {
    let own = gvl::current_thread(ruby);
    let Some(is_due) = threads::tell(own, State::Running) else { return };
    if !gvl::has_hooks(ruby) {
        if !is_in_c_method(ruby) {
            threads::lose_blocked_place(own);
        }
        sample_others(ruby, own);
    }
    if is_due {
        threads::place(own, stacks::current(ruby), location::held(ruby));
    }
    count_collections(ruby);
}

/// With no hooks, a thread that resumes does not know that it has time to place.
fn sample_others(ruby: &Ruby, own: ThreadId) {
    let others: Vec<_> = WATCHED.with(ruby, |watched| watched.keys().copied().filter(|id| *id != own).collect());
    for id in others {
        // SAFETY: it is watched, and no Ruby code runs here.
        let Some(thread) = unsafe { OtherThread::of(id as _) }.filter(|other| other.status() != Status::Killed) else {
            continue;
        };
        thread.expect_job();
        if threads::needs_help(id) {
            threads::place(id, stacks::of_other(ruby, thread), None);
        }
    }
}

/// Begins to follow a thread, or renames one.
fn watch(ruby: &Ruby, thread: Thread, name: String, is_chosen: bool) {
    let (id, kept) = (thread.as_raw() as ThreadId, BoxValue::new(thread.as_value()));
    drop(WATCHED.with(ruby, |watched| watched.insert(id, kept)));
    let is_known_to_wait = gvl::has_hooks(ruby) && id != gvl::current_thread(ruby);
    threads::watch(id, &name, is_chosen, if is_known_to_wait { State::Blocked } else { State::Running });
}

/// Takes the backtrace of another thread that is still alive, for the time that it has not placed.
fn unwatch(ruby: &Ruby, thread: Thread, backtrace: Option<RArray>) {
    let id = thread.as_raw() as ThreadId;
    threads::place(id, backtrace.and_then(stacks::of_backtrace), None);
    threads::forget(id);
    drop(WATCHED.with(ruby, |watched| watched.remove(&id)));
}

pub fn init(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("watch", function!(watch, 3))?;
    native.define_singleton_method("unwatch", function!(unwatch, 2))
}
