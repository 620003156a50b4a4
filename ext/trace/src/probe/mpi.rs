//! What the MPI core calls. Outside a recording, beginning a call is one load and a branch, and the rest is nothing.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{CURRENT, is_on};
use crate::mpi;
use crate::recorder::{self, OpenCall, Recorder};

pub use crate::mpi::Operation;
pub use crate::recorder::Activity;

/// A communicator, named by the splits that led to it. Its ranks have all seen those, so they need not talk to agree.
pub struct Communicator {
    definition: mpi::Communicator,
    splits: AtomicU64,
}

impl Communicator {
    pub fn world(size: u32) -> Self {
        Self::new("MPI_COMM_WORLD".into(), (0..size).collect())
    }

    /// Every rank must call this for every split, even one in which it joins no communicator.
    pub fn next_split(&self) -> Split {
        Split(format!("{}.{}", self.definition.name, self.splits.fetch_add(1, Relaxed) + 1))
    }

    fn new(name: String, members: Vec<u32>) -> Self {
        Self { definition: mpi::Communicator { name, members }, splits: AtomicU64::new(0) }
    }
}

/// The name that the parts of one split share. They differ in their members.
pub struct Split(String);

impl Split {
    pub fn of(self, members: Vec<u32>) -> Communicator {
        Communicator::new(self.0, members)
    }
}

/// A call by the current location, which ends when this is dropped. Ranks are those of the communicator.
#[must_use]
pub struct Call(Option<OpenCall>);

#[inline(always)]
pub fn call(function: &str, activity: Activity) -> Call {
    Call(if is_on() { begin(function, activity) } else { None })
}

/// `bytes` gives how many this rank has for the others, and how many it gets from them.
#[inline(always)]
pub fn collective(
    operation: Operation,
    activity: Activity,
    communicator: &Communicator,
    root: Option<u32>,
    bytes: impl FnOnce() -> (u64, u64),
) -> Call {
    let call = call(operation.function(), activity);
    if call.0.is_some() {
        let bytes = bytes();
        call.with(|recorder, open| recorder.join_collective(open, operation, &communicator.definition, root, bytes));
    }
    call
}

#[cold]
fn begin(function: &str, activity: Activity) -> Option<OpenCall> {
    let location = CURRENT.get();
    recorder::with(|recorder| recorder.begin_mpi_call(location, function, activity))
}

impl Call {
    /// As the message is handed to MPI.
    #[inline(always)]
    pub fn sending(&self, communicator: &Communicator, to: u32, tag: u32, bytes: u64) {
        self.with(|recorder, open| recorder.send(open, &communicator.definition, to, tag, bytes));
    }

    /// Once the message is here.
    #[inline(always)]
    pub fn received(&self, communicator: &Communicator, from: u32, tag: u32, bytes: u64) {
        self.with(|recorder, open| recorder.receive(open, &communicator.definition, from, tag, bytes));
    }

    /// A call that outlives its recording is no part of the next.
    #[inline(always)]
    fn with(&self, work: impl FnOnce(&mut Recorder, OpenCall)) {
        if let Some(open) = self.0 {
            recorder::with(|recorder| recorder.is_in(open).then(|| work(recorder, open)));
        }
    }
}

impl Drop for Call {
    #[inline(always)]
    fn drop(&mut self) {
        self.with(Recorder::end_mpi_call);
    }
}
