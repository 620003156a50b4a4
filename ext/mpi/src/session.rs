//! Starting MPI, and ending it when the process ends.

use crate::abi::THREAD_SERIALIZED;
use crate::communicator::UNFINISHED;
use crate::request::NoInterpreter;
use crate::{Communicator, Error, Library, Operand, Operation, Result};
use clverbs_system::{function_table, signals};
use clverbs_trace::probe::mpi::{self as probe, Activity};
use std::ffi::{c_int, c_void};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// Time for the launcher to pass this rank's last words on, and for ranks that fail with it to say theirs.
const GRACE: Duration = Duration::from_millis(500);

/// Time for the other ranks to leave their last call. On UCX, MPICH's `MPI_Finalize` asks each peer for a receipt, and
/// answers no more once it has its own. A peer that answers from an earlier call then asks too late, and waits for ever.
const QUIET: Duration = Duration::from_millis(200);

// Unlike `atexit`, glibc's `on_exit` tells the status. The interpreter's own hooks run before a test runner has begun.
function_table!(struct Exit, prefix "" { fn on_exit(unsafe extern "C" fn(c_int, *mut c_void), *mut c_void) -> c_int; });

struct Session {
    world: Arc<Communicator>,
    /// Whether MPI is ours to finalise, and not another extension's.
    is_ours: bool,
}

/// Starts MPI, which cannot be interrupted, and gives a world that no other library's messages can reach.
pub fn start(library: &'static Library) -> Result<Arc<Communicator>> {
    // SAFETY: it has that type in glibc.
    let exit = unsafe { Exit::open("libc.so.6".as_ref()) }.map_err(|error| Error::Unavailable(error.to_string()))?;
    let (mut was_started, mut threading) = (0, 0);
    library.owner.claim();
    let _call = probe::call("MPI_Init", Activity::Setup);
    // SAFETY: MPI is started once, after which its world is a communicator.
    let world = unsafe {
        call!(library, Initialized(&raw mut was_started))?;
        if was_started == 0 {
            let nothing = std::ptr::null_mut::<c_void>();
            let init = || call!(library, Init_thread(nothing.cast(), nothing, THREAD_SERIALIZED, &raw mut threading));
            signals::preserving(init)?;
            call!(library, Comm_set_errhandler(library.abi.world, library.abi.errors_return))?;
        }
        Arc::new(Communicator::split_off(library, library.abi.world, Some(0), 0)?.expect("it has a color"))
    };
    let session = Box::new(Session { world: world.clone(), is_ours: was_started == 0 });
    // SAFETY: `end` takes a session, and this one is never freed. It runs before the handlers that MPI has registered.
    unsafe { (exit.on_exit)(end, Box::into_raw(session).cast()) };
    Ok(world)
}

unsafe extern "C" fn end(status: c_int, session: *mut c_void) {
    // SAFETY: `start` gave it.
    let Session { world, is_ours } = unsafe { &*session.cast::<Session>() };
    if !is_ours || world.library.owner.has_forked() {
        return;
    }
    for signal in [libc::SIGINT, libc::SIGTERM] {
        // SAFETY: the interpreter that handled it is gone, and the waits below must not outlast it.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
    let outcome = match (status, UNFINISHED.load(Relaxed)) {
        (0, 0) => finalize(world).map_err(|error| (1, format!("could not end: {error}"))),
        (0, _) => Err((1, "ended with an MPI call cut short".into())),
        _ => Err((status, format!("exited with status {status}"))),
    };
    if let Err((status, reason)) = outcome {
        abort(world, status, &reason);
    }
}

/// A rank that is in a collective instead learns that this one has ended. It may rescue that, and end later.
fn finalize(world: &Communicator) -> Result<()> {
    while let Err(error) = world.agree(&NoInterpreter, b"the end of its script", Operation::Sum, Operand::None) {
        if !matches!(error, Error::Mismatch(_)) {
            return Err(error);
        }
    }
    if world.size > 1 && world.library.version().contains("ch4:ucx") {
        std::thread::sleep(QUIET);
    }
    // SAFETY: no request is left, and no thread that could make another.
    unsafe { call!(world.library, Finalize()) }
}

/// The other ranks may be waiting for this one.
fn abort(world: &Communicator, status: c_int, reason: &str) {
    if world.size > 1 {
        eprintln!("clverbs: rank {} of {} {reason}, which ends the job", world.rank, world.size);
        std::thread::sleep(GRACE);
    }
    // SAFETY: MPI is started. The lock is not taken, since a thread that was killed may have it.
    unsafe { (world.library.functions.Abort)(world.library.abi.world, status) };
}
