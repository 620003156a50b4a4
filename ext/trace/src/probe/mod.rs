//! What instrumented code calls. Each function does nothing unless a recording is running.

pub mod mpi;

use std::cell::Cell;

use crate::recorder::{self, Label};
use crate::{EventKind, LocationId, Role, Verb, Visit};

pub use crate::recorder::{Command, Queue, is_on, now};

thread_local! {
    static CURRENT: Cell<Option<LocationId>> = const { Cell::new(None) };
}

/// Says whose work this thread is about to do. Calls on a thread that was never told are not recorded.
#[inline]
pub fn set_current_location(id: Option<LocationId>) {
    CURRENT.set(id);
}

/// A visit that ends when this is dropped.
#[must_use]
pub struct Span(Option<Visit>);

/// A call into a library, by the current location.
#[inline]
pub fn call(name: &str, role: Role) -> Span {
    Span(is_on().then(|| CURRENT.get()?.enter(name.as_bytes(), role)).flatten())
}

impl Span {
    #[inline]
    pub fn moved(&self, bytes: u64) {
        self.0.inspect(|visit| visit.moved(bytes));
    }
}

impl Drop for Span {
    #[inline]
    fn drop(&mut self) {
        self.0.inspect(|visit| visit.leave());
    }
}

/// Notes that the current location is handing a command to a device, and gives the number to report it under and
/// the time.
pub fn enqueue() -> Option<(u64, u64)> {
    recorder::with(|recorder| {
        let command = recorder.next_command();
        (command, recorder.mark(CURRENT.get(), EventKind::Enqueue { command }))
    })
}

/// Reports a command that has ended.
pub fn command(queue: &Queue<'_>, name: &str, role: Role, command: Command) {
    recorder::with(|recorder| recorder.run_on_device(queue, Label::new(name, role), command));
}

/// Lets a later queue of the same device take over this one's locations.
pub fn queue_closed(id: usize) {
    recorder::with(|recorder| recorder.close_queue(id));
}

#[inline]
pub fn post(verb: Verb, bytes: u64, request: u64) {
    mark(EventKind::Post { verb, bytes, request });
}

#[inline]
pub fn completion(verb: Verb, bytes: u64, request: u64, status: u32) {
    mark(EventKind::Completion { verb, bytes, request, status });
}

/// Adds a sentence that reports will show, once.
pub fn note(text: &str) {
    recorder::with(|recorder| recorder.note(text));
}

#[inline]
fn mark(what: EventKind) {
    recorder::with(|recorder| recorder.mark(CURRENT.get(), what));
}
