//! libmpi, and the one way to call it.

use crate::abi::{Abi, Handle, Status};
use crate::{Error, Result};
use clverbs_system::library::open_first;
use clverbs_system::library::unix::{self, RTLD_GLOBAL, RTLD_NOW};
use clverbs_system::{fork, function_table, signals};
use std::ffi::{CStr, OsStr, c_char, c_int, c_void};
use std::sync::Mutex;

type In = *const c_void;
type Out = *mut c_void;
type Counts = *const c_int;
type Made = *mut Handle;
pub type Combine = unsafe extern "C" fn(In, Out, *const c_int, *const Handle);
type AllreduceInit = unsafe extern "C" fn(In, Out, c_int, Handle, Handle, Handle, Handle, Made) -> c_int;

function_table!(pub struct Functions, prefix "MPI_" {
    fn Get_library_version(*mut c_char, *mut c_int) -> c_int;
    fn Error_string(c_int, *mut c_char, *mut c_int) -> c_int;
    fn Initialized(*mut c_int) -> c_int;
    fn Init_thread(*mut c_int, Out, c_int, *mut c_int) -> c_int;
    fn Finalize() -> c_int;
    fn Abort(Handle, c_int) -> c_int;
    fn Comm_set_errhandler(Handle, Handle) -> c_int;
    fn Comm_rank(Handle, *mut c_int) -> c_int;
    fn Comm_size(Handle, *mut c_int) -> c_int;
    fn Comm_split(Handle, c_int, c_int, Made) -> c_int;
    fn Comm_free(Made) -> c_int;
    fn Op_create(Combine, c_int, Made) -> c_int;
    fn Test(Made, *mut c_int, *mut Status) -> c_int;
    fn Start(Made) -> c_int;
    fn Wait(Made, *mut Status) -> c_int;
    fn Cancel(Made) -> c_int;
    fn Test_cancelled(*const Status, *mut c_int) -> c_int;
    fn Request_free(Made) -> c_int;
    fn Get_count(*const Status, Handle, *mut c_int) -> c_int;
    fn Iprobe(c_int, c_int, Handle, *mut c_int, *mut Status) -> c_int;
    fn Recv(Out, c_int, Handle, c_int, c_int, Handle, *mut Status) -> c_int;
    fn Isend(In, c_int, Handle, c_int, c_int, Handle, Made) -> c_int;
    fn Irecv(Out, c_int, Handle, c_int, c_int, Handle, Made) -> c_int;
    fn Ibcast(Out, c_int, Handle, c_int, Handle, Made) -> c_int;
    fn Iallreduce(In, Out, c_int, Handle, Handle, Handle, Made) -> c_int;
    fn Ireduce(In, Out, c_int, Handle, Handle, c_int, Handle, Made) -> c_int;
    fn Igatherv(In, c_int, Handle, Out, Counts, Counts, Handle, c_int, Handle, Made) -> c_int;
    fn Iallgatherv(In, c_int, Handle, Out, Counts, Counts, Handle, Handle, Made) -> c_int;
    fn Iscatterv(In, Counts, Counts, Handle, Out, c_int, Handle, c_int, Handle, Made) -> c_int;
    fn Ialltoallv(In, Counts, Counts, Handle, Out, Counts, Counts, Handle, Handle, Made) -> c_int;
});

/// Calls `MPI_name` under the library's lock, and turns its code into a `Result`. It is unsafe as that function is.
macro_rules! call {
    ($library:expr, $name:ident($($argument:expr),*)) => {{
        let (library, _serialized) = (&$library, clverbs_system::lock(&$library.turn));
        library.check(concat!("MPI_", stringify!($name)), (library.functions.$name)($($argument),*))
    }};
}

pub struct Library {
    pub(crate) functions: Functions,
    /// It came with MPI 4, and Open MPI 4 has it as an extension.
    pub(crate) allreduce_init: Option<AllreduceInit>,
    pub(crate) abi: Abi,
    /// MPI is asked for `MPI_THREAD_SERIALIZED`, which all have, and which costs less than its own locks.
    pub(crate) turn: Mutex<()>,
    pub(crate) owner: fork::Owner,
    name: String,
}

impl Library {
    /// The first of these files that is an MPI. It is never closed, and is not started yet.
    pub fn open(names: &[String]) -> Result<&'static Self> {
        signals::preserving(|| open_first(names, Self::open_one))
            .map(|library| &*Box::leak(Box::new(library)))
            .map_err(Error::Unavailable)
    }

    fn open_one(name: &OsStr) -> Result<Self, String> {
        // SAFETY: it is an MPI, or what the user named as one. Its plug-ins look for its symbols globally.
        let global = unsafe { unix::Library::open(Some(name), RTLD_NOW | RTLD_GLOBAL) }.map_err(|e| e.to_string())?;
        let text = name.to_string_lossy().into_owned();
        let abi = Abi::of(&global).ok_or_else(|| format!("{text} has neither MPICH's ABI nor Open MPI's"))?;
        // SAFETY: both ABIs have these types, but for the width of a `Handle`.
        let functions = unsafe { Functions::open(name) }.map_err(|error| error.to_string())?;
        // SAFETY: the same goes for these, and `functions` keeps the library open.
        let optional = |name: &str| unsafe { global.get::<AllreduceInit>(name.as_bytes()) }.ok().map(|found| *found);
        let allreduce_init = optional("MPI_Allreduce_init").or_else(|| optional("MPIX_Allreduce_init"));
        Ok(Self { functions, allreduce_init, abi, turn: Mutex::new(()), owner: fork::Owner::new(), name: text })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn version(&self) -> String {
        // SAFETY: it may be called before MPI is started, and the room is enough.
        text(|room, length| unsafe { (self.functions.Get_library_version)(room, length) })
    }

    #[inline]
    pub(crate) fn check(&self, call: &'static str, code: c_int) -> Result<()> {
        if code == 0 { Ok(()) } else { Err(self.failure(call, code)) }
    }

    #[cold]
    fn failure(&self, call: &'static str, code: c_int) -> Error {
        // SAFETY: the code is MPI's own, and the room is enough.
        let text = text(|room, length| unsafe { (self.functions.Error_string)(code, room, length) });
        Error::Call { call, text }
    }
}

/// Gives `write` room for the longest text of either ABI, which is MPICH's version.
fn text(write: impl FnOnce(*mut c_char, *mut c_int) -> c_int) -> String {
    let mut room = vec![0_u8; 8192 + 1];
    write(room.as_mut_ptr().cast(), &mut 0);
    CStr::from_bytes_until_nul(&room).unwrap_or_default().to_string_lossy().into_owned()
}
