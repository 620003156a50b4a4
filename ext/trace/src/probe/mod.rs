//! What instrumented code calls. Each function does nothing unless a recording is running.

mod causes;
pub mod mpi;
pub mod threads;

use std::cell::Cell;

use crate::recorder::{self, Label};
use crate::{EventKind, LocationId, Role, Verb, Visit};

pub use crate::recorder::{Causes, Command, DeviceMemory, Queue, Site, is_on, now};
pub use causes::{Blame, Build, causes, is_build, set_site, site};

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
pub fn command(queue: &Queue<'_>, name: &str, role: Role, command: Command<'_>) {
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

/// A read or a write of a file has taken so many nanoseconds.
pub fn file(path: &str, time: u64, bytes_read: u64, bytes_written: u64) {
    recorder::with(|recorder| {
        recorder.resources.add((path, recorder.stacks.sources.owner_of(path)), time, bytes_read, bytes_written)
    });
}

/// How often the interpreter has collected garbage since the recording began.
pub fn collections(count: u64) {
    recorder::with(|recorder| recorder.resources.collections = count);
}

/// Tells of an exception that has ended the script or one of its threads.
pub fn failure(text: &str) {
    recorder::with(|recorder| recorder.fail(text));
}

/// Adds a sentence that reports will show, once.
pub fn note(text: &str) {
    recorder::with(|recorder| recorder.note(text));
}

#[inline]
fn mark(what: EventKind) {
    recorder::with(|recorder| recorder.mark(CURRENT.get(), what));
}
