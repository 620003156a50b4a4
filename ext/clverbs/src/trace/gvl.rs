//! Telling a recording who has the GVL and who waits for it: by Ruby's hooks, or before 3.2 in our own calls alone.

use std::cell::Cell;
use std::ffi::c_void;

use clverbs_trace::probe::threads::{self, State, ThreadId};
use magnus::Ruby;
use rb_sys::{ID, RUBY_INTERNAL_EVENT_SWITCH, VALUE};

use super::sampler;
use crate::vm::{GvlCell, Transition, observe_own_calls, symbol};

/// `RUBY_INTERNAL_THREAD_EVENT_*`.
const READY: u32 = 1 << 1;
const RESUMED: u32 = 1 << 2;
const SUSPENDED: u32 = 1 << 3;
const EXITED: u32 = 1 << 4;

type Hook = unsafe extern "C" fn(u32, *const VALUE, *mut c_void);
type Add = unsafe extern "C" fn(Hook, u32, *mut c_void) -> usize;
type Remove = unsafe extern "C" fn(usize) -> bool;

static HOOK: GvlCell<Option<usize>> = GvlCell::new(None);

thread_local! {
    /// Before 3.3 an event does not name its thread, but is always on it.
    static OWN: Cell<ThreadId> = const { Cell::new(0) };
}

/// The running thread, which the hooks know from now on.
pub fn current_thread(_: &Ruby) -> ThreadId {
    // SAFETY: this is a Ruby thread.
    OWN.set(unsafe { rb_sys::rb_thread_current() } as ThreadId);
    OWN.get()
}

pub fn has_hooks(ruby: &Ruby) -> bool {
    HOOK.with(ruby, |hook| hook.is_some())
}

pub fn follow(ruby: &Ruby) {
    // SAFETY: it has that type in ruby/thread.h, and the hook calls nothing of Ruby's that needs the GVL.
    let added = unsafe {
        let add = symbol::<Add>(c"rb_internal_thread_add_event_hook");
        add.map(|add| add(hook, READY | RESUMED | SUSPENDED | EXITED, std::ptr::null_mut()))
    };
    HOOK.with(ruby, |hook| *hook = added);
    if added.is_some() {
        // SAFETY: the hook takes no data, and calls no Ruby method.
        unsafe { rb_sys::rb_add_event_hook(Some(on_timer), RUBY_INTERNAL_EVENT_SWITCH, rb_sys::Qnil.into()) };
    } else {
        observe_own_calls(ruby, Some(own_call));
    }
}

pub fn stop_following(ruby: &Ruby) {
    observe_own_calls(ruby, None);
    if let Some(added) = HOOK.with(ruby, Option::take) {
        // SAFETY: as above, and this is not inside a hook.
        unsafe {
            symbol::<Remove>(c"rb_internal_thread_remove_event_hook").map(|remove| remove(added));
            rb_sys::rb_remove_event_hook(Some(on_timer));
        }
    }
}

unsafe extern "C" fn hook(event: u32, data: *const VALUE, _: *mut c_void) {
    // SAFETY: an event's data, if it has any, begins with its thread.
    let thread = unsafe { data.as_ref() }.map_or_else(|| OWN.get(), |thread| *thread as ThreadId);
    match event {
        READY => tell(thread, State::Ready),
        RESUMED => tell(thread, State::Running),
        SUSPENDED => tell(thread, State::Blocked),
        _ => tell(thread, State::Ended),
    }
}

/// A new thread gets the requests for samples even before it has the GVL. But while it waits, Ruby's timer interrupts
/// the one that is running, which so can ask for itself.
unsafe extern "C" fn on_timer(_: u32, _: VALUE, _: VALUE, _: ID, _: VALUE) {
    // SAFETY: Ruby calls this on one of its threads.
    tell(current_thread(&unsafe { Ruby::get_unchecked() }), State::Running);
}

fn own_call(transition: Transition) {
    match transition {
        Transition::Leaving(ruby) => tell(current_thread(ruby), State::Blocked),
        Transition::Returning => tell(OWN.get(), State::Ready),
        Transition::Returned => tell(OWN.get(), State::Running),
    }
}

/// A thread that resumes looks for interrupts before its blocking method returns, so its sample is taken there.
fn tell(thread: ThreadId, state: State) {
    if threads::tell(thread, state) == Some(true) && state == State::Running {
        sampler::request();
    }
}
