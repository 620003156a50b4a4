//! An OTF2 archive, after Score-P's model: calls are regions on the host, a queue is a stream of an accelerator,
//! kernels are regions on it, and transfers are RMA operations on a window. MPI has its own events.

#[macro_use]
mod library;

mod backlog;
mod definitions;
mod events;
mod ranks;

use std::ffi::CString;
use std::os::unix::ffi::OsStrExt;
use std::ptr;

use self::library::{FlushCallbacks, MemoryCallbacks, Otf2, Raw};
use self::ranks::Ranks;
use super::Job;
use super::messages::Messages;
use crate::{Error, Result};

/// The least that the library takes, and what it recommends for definitions.
const EVENT_CHUNK: u64 = 256 << 10;
const DEFINITION_CHUNK: u64 = 4 << 20;

/// The numbers of the two windows. Every location is a member of each, with its own number as its rank.
const OPENCL_WINDOW: u32 = 0;
const RDMA_WINDOW: u32 = 1;
/// MPI's communicators come after the windows'.
const FIRST_COMMUNICATOR: u32 = 2;

const UNDEFINED: u32 = u32::MAX;

struct Archive<'a> {
    library: &'a Otf2,
    raw: Raw,
    ranks: Ranks,
    /// What is added to each process's times.
    delays: Vec<u64>,
}

pub(super) fn write(job: &Job<'_>) -> Result<()> {
    const WRITE: u8 = 0;
    const POSIX: u8 = 1;
    const UNCOMPRESSED: u8 = 1;

    job.recording.require_trace()?;
    let library = &Otf2::find()?;
    let (ranks, delays) = (Ranks::of(job.recording), Messages::find(job)?.delays);
    let folder = CString::new(job.draft.as_os_str().as_bytes())
        .map_err(|_| Error::Refused("the path has a NUL in it".into()))?;
    let raw = otf2!(make library, Archive_Open(folder.as_ptr(), c"traces".as_ptr(), WRITE, EVENT_CHUNK, DEFINITION_CHUNK, POSIX, UNCOMPRESSED))?;
    let flush = FlushCallbacks { before: always_flush, after: ptr::null_mut() };
    let memory = MemoryCallbacks { allocate: one_chunk, free_all: free_chunk };
    let written = (|| {
        otf2!(library, Archive_SetFlushCallbacks(raw, &flush, ptr::null_mut()))?;
        otf2!(library, Archive_SetMemoryCallbacks(raw, &memory, ptr::null_mut()))?;
        otf2!(library, Archive_SetSerialCollectiveCallbacks(raw))?;
        otf2!(library, Archive_SetCreator(raw, c"clverbs".as_ptr()))?;
        let archive = Archive { library, raw, ranks, delays };
        definitions::write(&archive, job.recording, &events::write(&archive, job)?)
    })();
    // After a failed write the library has freed a buffer that closing would use, so the archive is abandoned.
    if library.has_failed() {
        return written;
    }
    written.and(otf2!(library, Archive_Close(raw)))
}

extern "C" fn always_flush(_: Raw, _: u8, _: u64, _: Raw, _: bool) -> u8 {
    1
}

/// Refusing a writer a second chunk makes it flush. By itself it would take 128 MiB first.
unsafe extern "C" fn one_chunk(_: Raw, _: u8, _: u64, own: *mut Raw, size: u64) -> Raw {
    // SAFETY: `own` is the writer's place for our data, which starts null.
    unsafe {
        if !(*own).is_null() {
            return ptr::null_mut();
        }
        *own = libc::malloc(size as usize);
        *own
    }
}

unsafe extern "C" fn free_chunk(_: Raw, _: u8, _: u64, own: *mut Raw, _: bool) {
    // SAFETY: it holds null, or what `one_chunk` gave.
    unsafe { libc::free(own.replace(ptr::null_mut())) }
}
