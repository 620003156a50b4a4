//! The process's one recorder: starting it, stopping it, and keeping its files up to date.

mod charges;
mod clock;
mod counters;
mod devices;
mod host;
mod mpi;
mod output;
mod regions;
mod resources;
mod sampling;
mod stack;
mod stacks;
mod state;
mod threads;
mod timeline;

pub use charges::{Causes, Site};
pub use devices::{Command, Queue};
pub use host::{LocationId, Visit};
pub use mpi::Activity;
pub(crate) use mpi::OpenCall;
pub(crate) use regions::Label;
pub use regions::{Rule, Throttle};
pub use resources::DeviceMemory;
pub use sampling::as_cost;
pub use stacks::Sources;
pub(crate) use state::Recorder;
pub use threads::{Interpreter, State, ThreadId};

use std::path::PathBuf;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::profile::Origin;
use crate::{Error, Result};

/// The most that a crash can lose.
const FLUSH_INTERVAL: Duration = Duration::from_secs(2);

pub struct Settings {
    /// The path of this process's files, less their extensions.
    pub stem: PathBuf,
    pub origin: Origin,
    pub trace: bool,
    pub throttle: Option<Throttle>,
    pub filter: Vec<Rule>,
    pub counters: Vec<String>,
    pub sources: Sources,
    /// With none, nothing is sampled.
    pub interpreter: Option<&'static dyn Interpreter>,
}

struct Running {
    recorder: Recorder,
    /// It ticks and writes the files, and ends when the sender is dropped.
    flusher: (Sender<()>, JoinHandle<()>),
}

static IS_ON: AtomicBool = AtomicBool::new(false);
/// A spin lock takes half the atomic operations of a `Mutex`, and can be held across a fork.
static RUNNING: spin::mutex::SpinMutex<Option<Running>, spin::Yield> = spin::mutex::SpinMutex::new(None);

#[inline(always)]
pub fn is_on() -> bool {
    IS_ON.load(Relaxed)
}

/// The host's monotonic clock, in nanoseconds.
#[inline]
pub fn now() -> u64 {
    host_clock(libc::CLOCK_MONOTONIC)
}

#[inline]
fn host_clock(which: libc::clockid_t) -> u64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is a valid place.
    unsafe { libc::clock_gettime(which, &mut time) };
    time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64
}

#[inline(always)]
pub(crate) fn with<T>(work: impl FnOnce(&mut Recorder) -> T) -> Option<T> {
    is_on().then(|| RUNNING.lock().as_mut().map(|running| work(&mut running.recorder))).flatten()
}

/// Fails if this process's files exist already, or cannot be written.
pub fn start(settings: Settings) -> Result<()> {
    if is_on() {
        return Err(Error::Refused("a recording is running already".into()));
    }
    watch_forks();
    // A forked child that did not go on with its parent's recording still has it, without its thread.
    std::mem::forget(RUNNING.lock().take());
    run(Recorder::new(settings)?)
}

/// Has a forked child record into files of its own. The visits that are open on `id` go on, and all else starts anew.
pub fn continue_in_child(stem: PathBuf, id: Option<LocationId>) -> Result<()> {
    let Some(Running { recorder, flusher }) = RUNNING.lock().take() else { return Ok(()) };
    std::mem::forget(flusher);
    run(recorder.forked(stem, id)?)
}

/// Ends the visits that are still open. Gives the recording's notes.
pub fn stop() -> Result<Vec<String>> {
    let running = IS_ON.swap(false, Relaxed).then(|| RUNNING.lock().take()).flatten();
    let Some(Running { mut recorder, flusher: (sender, thread) }) = running else { return Ok(Vec::new()) };
    drop(sender);
    let _ = thread.join();
    let snapshot = recorder.finish();
    snapshot.write().map(|()| snapshot.profile.notes)
}

fn run(mut recorder: Recorder) -> Result<()> {
    recorder.snapshot().write()?;
    let (sender, receiver) = mpsc::channel();
    let interpreter = recorder.interpreter;
    let keep_up = move || {
        let mut written = Instant::now();
        while receiver.recv_timeout(interpreter.map_or(FLUSH_INTERVAL, sampling::tick))
            == Err(RecvTimeoutError::Timeout)
        {
            if written.elapsed() >= FLUSH_INTERVAL {
                // After a failure the earlier file stays, and the last write tells the script.
                let _ = with(Recorder::snapshot).map(|snapshot| snapshot.write());
                written = Instant::now();
            }
        }
    };
    let thread = thread::Builder::new().name("clverbs-record".into()).spawn(keep_up);
    let thread = thread.map_err(|cause| Error::Refused(format!("the recorder's thread cannot start: {cause}")))?;
    *RUNNING.lock() = Some(Running { recorder, flusher: (sender, thread) });
    IS_ON.store(true, Relaxed);
    Ok(())
}

/// A child gets the recorder in one piece, and switched off.
fn watch_forks() {
    static WATCH: Once = Once::new();

    extern "C" fn before() {
        std::mem::forget(RUNNING.lock());
    }

    extern "C" fn after() {
        // SAFETY: `before` has locked it on this thread.
        unsafe { RUNNING.force_unlock() };
    }

    extern "C" fn in_child() {
        IS_ON.store(false, Relaxed);
        after();
    }

    // SAFETY: the child's handler touches only atomics, and nothing forks while it holds the lock.
    WATCH.call_once(|| unsafe { clverbs_system::fork::on_fork(before, after, in_child) });
}
