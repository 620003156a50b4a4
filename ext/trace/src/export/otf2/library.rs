//! libotf2 3.x, opened for one export.

use std::cell::Cell;
use std::ffi::{OsString, c_char, c_int, c_void};
use std::path::PathBuf;

use libloading::Library;

use crate::{Error, Result};

pub type Raw = *mut c_void;

/// Version 2 has the same symbols with fewer arguments, but not this one.
const MARK_OF_VERSION_3: &[u8] = b"OTF2_GlobalDefWriter_WriteInterComm";

#[repr(C)]
pub struct FlushCallbacks {
    pub before: extern "C" fn(Raw, u8, u64, Raw, bool) -> u8,
    pub after: Raw,
}

#[repr(C)]
pub struct MemoryCallbacks {
    pub allocate: unsafe extern "C" fn(Raw, u8, u64, *mut Raw, u64) -> Raw,
    pub free_all: unsafe extern "C" fn(Raw, u8, u64, *mut Raw, bool),
}

type ErrorCallback = extern "C" fn(Raw, *const c_char, u64, *const c_char, c_int, *const c_char, Raw) -> c_int;

thread_local! {
    /// The first error of this thread's export, or 0.
    static FAULT: Cell<c_int> = const { Cell::new(0) };
}

/// A write that fails as a file is closed is told only here: the call itself succeeds. Warnings are negative.
extern "C" fn note_fault(
    _: Raw,
    _: *const c_char,
    _: u64,
    _: *const c_char,
    code: c_int,
    _: *const c_char,
    _: Raw,
) -> c_int {
    if code > 0 && FAULT.get() == 0 {
        FAULT.set(code);
    }
    code
}

macro_rules! functions {
    ($($name:ident($($parameter:ty),*) -> $result:ty;)*) => {
        #[allow(non_snake_case)]
        pub struct Otf2 {
            $(pub $name: unsafe extern "C" fn($($parameter),*) -> $result,)*
            _library: Library,
        }

        impl Otf2 {
            fn resolve(library: Library) -> std::result::Result<Self, libloading::Error> {
                // SAFETY: the types are those of version 3's headers, and each pointer is stored beside its library.
                unsafe {
                    library.get::<Raw>(MARK_OF_VERSION_3)?;
                    Ok(Self { $($name: *library.get(concat!("OTF2_", stringify!($name)).as_bytes())?,)* _library: library })
                }
            }
        }
    };
}

functions! {
    Error_GetDescription(c_int) -> *const c_char;
    Error_RegisterCallback(ErrorCallback, Raw) -> Raw;
    Archive_Open(*const c_char, *const c_char, u8, u64, u64, u8, u8) -> Raw;
    Archive_Close(Raw) -> c_int;
    Archive_SetCreator(Raw, *const c_char) -> c_int;
    Archive_SetFlushCallbacks(Raw, *const FlushCallbacks, Raw) -> c_int;
    Archive_SetMemoryCallbacks(Raw, *const MemoryCallbacks, Raw) -> c_int;
    Archive_SetSerialCollectiveCallbacks(Raw) -> c_int;
    Archive_OpenEvtFiles(Raw) -> c_int;
    Archive_CloseEvtFiles(Raw) -> c_int;
    Archive_GetEvtWriter(Raw, u64) -> Raw;
    Archive_CloseEvtWriter(Raw, Raw) -> c_int;
    Archive_OpenDefFiles(Raw) -> c_int;
    Archive_CloseDefFiles(Raw) -> c_int;
    Archive_GetDefWriter(Raw, u64) -> Raw;
    Archive_CloseDefWriter(Raw, Raw) -> c_int;
    Archive_GetGlobalDefWriter(Raw) -> Raw;
    EvtWriter_GetNumberOfEvents(Raw, *mut u64) -> c_int;
    EvtWriter_Enter(Raw, Raw, u64, u32) -> c_int;
    EvtWriter_Leave(Raw, Raw, u64, u32) -> c_int;
    EvtWriter_RmaPut(Raw, Raw, u64, u32, u32, u64, u64) -> c_int;
    EvtWriter_RmaGet(Raw, Raw, u64, u32, u32, u64, u64) -> c_int;
    EvtWriter_RmaAtomic(Raw, Raw, u64, u32, u32, u8, u64, u64, u64) -> c_int;
    EvtWriter_RmaOpCompleteBlocking(Raw, Raw, u64, u32, u64) -> c_int;
    EvtWriter_RmaOpCompleteNonBlocking(Raw, Raw, u64, u32, u64) -> c_int;
    GlobalDefWriter_WriteClockProperties(Raw, u64, u64, u64, u64) -> c_int;
    GlobalDefWriter_WriteString(Raw, u32, *const c_char) -> c_int;
    GlobalDefWriter_WriteParadigm(Raw, u8, u32, u8) -> c_int;
    GlobalDefWriter_WriteSystemTreeNode(Raw, u32, u32, u32, u32) -> c_int;
    GlobalDefWriter_WriteLocationGroup(Raw, u32, u32, u8, u32, u32) -> c_int;
    GlobalDefWriter_WriteLocation(Raw, u64, u32, u8, u64, u32) -> c_int;
    GlobalDefWriter_WriteRegion(Raw, u32, u32, u32, u32, u8, u8, u32, u32, u32, u32) -> c_int;
    GlobalDefWriter_WriteGroup(Raw, u32, u32, u8, u8, u32, u32, *const u64) -> c_int;
    GlobalDefWriter_WriteComm(Raw, u32, u32, u32, u32, u32) -> c_int;
    GlobalDefWriter_WriteRmaWin(Raw, u32, u32, u32, u32) -> c_int;
}

impl Otf2 {
    /// Tries the library of a loaded EasyBuild module first, then upstream's names and Debian's.
    pub fn open() -> Result<Self> {
        let module =
            std::env::var_os("EBROOTOTF2").map(|root| PathBuf::from(root).join("lib/libotf2.so").into_os_string());
        let usual = ["libotf2.so.10", "libopen-trace-format2.so.10", "libotf2.so"].map(OsString::from);
        let mut failures = Vec::new();
        for name in module.into_iter().chain(usual) {
            // SAFETY: the library's initialisers ask nothing of the process that loads it.
            match unsafe { Library::new(name) }.and_then(Self::resolve) {
                Ok(library) => return Ok(library.watched()),
                Err(cause) => failures.push(cause.to_string()),
            }
        }
        Err(Error::Refused(format!(
            "OTF2 3.x cannot be loaded ({}). Install it (Debian: apt install libotf2-trace-dev), or load its module.",
            failures.join("; ")
        )))
    }

    fn watched(self) -> Self {
        FAULT.set(0);
        // SAFETY: the callback has the type in the header, lives as long as the process, and reads no pointer.
        unsafe { (self.Error_RegisterCallback)(note_fault, std::ptr::null_mut()) };
        self
    }

    pub fn has_failed(&self) -> bool {
        FAULT.get() != 0
    }

    pub fn check(&self, call: &str, code: c_int) -> Result<()> {
        let code = if self.has_failed() { FAULT.get() } else { code };
        if code == 0 {
            return Ok(());
        }
        // SAFETY: it gives a static C string for any code.
        let cause = unsafe { std::ffi::CStr::from_ptr((self.Error_GetDescription)(code)) }.to_string_lossy();
        Err(Error::Refused(format!("OTF2_{call} failed: {cause}")))
    }

    pub fn present(&self, call: &str, raw: Raw) -> Result<Raw> {
        self.check(call, 0)?;
        if raw.is_null() { Err(Error::Refused(format!("OTF2_{call} failed"))) } else { Ok(raw) }
    }
}

/// Calls a function that gives a status, or with `make` one that gives an object.
macro_rules! otf2 {
    (make $library:expr, $name:ident($($argument:expr),*)) => {
        // SAFETY: as below.
        $library.present(stringify!($name), unsafe { ($library.$name)($($argument),*) })
    };
    ($library:expr, $name:ident($($argument:expr),*)) => {
        // SAFETY: this folder passes only the open archive, writers that it has not closed, and pointers to values
        // that outlive the call or, for callbacks, the archive.
        $library.check(stringify!($name), unsafe { ($library.$name)($($argument),*) })
    };
}
