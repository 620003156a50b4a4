//! What the interpreter tells a recording of its threads and their stacks.

use crate::LocationId;
use crate::recorder::with;
pub use crate::recorder::{Interpreter, State, ThreadId, as_cost};

/// A stack of the running recording's.
pub type StackId = Option<usize>;

/// Begins to follow a thread, or renames one. Threads of one name are summed.
pub fn watch(thread: ThreadId, name: &str, is_chosen: bool, state: State) {
    with(|recorder| recorder.watch(thread, name, is_chosen, state));
}

/// The recorder asks nothing more about it.
pub fn forget(thread: ThreadId) {
    with(|recorder| recorder.threads.forget(thread));
}

/// Gives whether the thread has time to [`place`], or None if it is not followed. Any thread may call it.
pub fn tell(thread: ThreadId, state: State) -> Option<bool> {
    with(|recorder| {
        let time = recorder.clock.time();
        recorder.threads.tell(thread, state, time)
    })?
}

/// The backtrace begins with its innermost frame.
pub fn stack(backtrace: &[String]) -> StackId {
    with(|recorder| recorder.stacks.find(backtrace))?
}

/// Charges the thread's latest time to its stack. The location is that of its running fiber.
pub fn place(thread: ThreadId, stack: StackId, location: Option<LocationId>) {
    with(|recorder| recorder.place(thread, stack, location));
}

/// Whether a thread that tells of no changes has time to place.
pub fn needs_help(thread: ThreadId) -> bool {
    with(|recorder| recorder.threads.needs_help(thread)) == Some(true)
}

/// The thread is no longer where it was blocked.
pub fn lose_blocked_place(thread: ThreadId) {
    with(|recorder| recorder.threads.lose_blocked_place(thread));
}
