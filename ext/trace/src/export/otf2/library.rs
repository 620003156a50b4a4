//! libotf2 3.x, opened for one export.

use std::cell::Cell;
use std::ffi::{OsString, c_char, c_int, c_void};

use clverbs_system::{
    function_table,
    library::{in_module, open_first},
};

use crate::{Error, Result};

pub type Raw = *mut c_void;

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

function_table!(pub struct Otf2, prefix "OTF2_" {
    fn Error_GetDescription(c_int) -> *const c_char;
    fn Error_RegisterCallback(ErrorCallback, Raw) -> Raw;
    fn Archive_Open(*const c_char, *const c_char, u8, u64, u64, u8, u8) -> Raw;
    fn Archive_Close(Raw) -> c_int;
    fn Archive_SetCreator(Raw, *const c_char) -> c_int;
    fn Archive_SetFlushCallbacks(Raw, *const FlushCallbacks, Raw) -> c_int;
    fn Archive_SetMemoryCallbacks(Raw, *const MemoryCallbacks, Raw) -> c_int;
    fn Archive_SetSerialCollectiveCallbacks(Raw) -> c_int;
    fn Archive_OpenEvtFiles(Raw) -> c_int;
    fn Archive_CloseEvtFiles(Raw) -> c_int;
    fn Archive_GetEvtWriter(Raw, u64) -> Raw;
    fn Archive_CloseEvtWriter(Raw, Raw) -> c_int;
    fn Archive_OpenDefFiles(Raw) -> c_int;
    fn Archive_CloseDefFiles(Raw) -> c_int;
    fn Archive_GetDefWriter(Raw, u64) -> Raw;
    fn Archive_CloseDefWriter(Raw, Raw) -> c_int;
    fn Archive_GetGlobalDefWriter(Raw) -> Raw;
    fn EvtWriter_GetNumberOfEvents(Raw, *mut u64) -> c_int;
    fn EvtWriter_Enter(Raw, Raw, u64, u32) -> c_int;
    fn EvtWriter_Leave(Raw, Raw, u64, u32) -> c_int;
    fn EvtWriter_MpiSend(Raw, Raw, u64, u32, u32, u32, u64) -> c_int;
    fn EvtWriter_MpiRecv(Raw, Raw, u64, u32, u32, u32, u64) -> c_int;
    fn EvtWriter_MpiCollectiveBegin(Raw, Raw, u64) -> c_int;
    fn EvtWriter_MpiCollectiveEnd(Raw, Raw, u64, u8, u32, u32, u64, u64) -> c_int;
    fn EvtWriter_RmaPut(Raw, Raw, u64, u32, u32, u64, u64) -> c_int;
    fn EvtWriter_RmaGet(Raw, Raw, u64, u32, u32, u64, u64) -> c_int;
    fn EvtWriter_RmaAtomic(Raw, Raw, u64, u32, u32, u8, u64, u64, u64) -> c_int;
    fn EvtWriter_RmaOpCompleteBlocking(Raw, Raw, u64, u32, u64) -> c_int;
    fn EvtWriter_RmaOpCompleteNonBlocking(Raw, Raw, u64, u32, u64) -> c_int;
    fn GlobalDefWriter_WriteClockProperties(Raw, u64, u64, u64, u64) -> c_int;
    fn GlobalDefWriter_WriteString(Raw, u32, *const c_char) -> c_int;
    fn GlobalDefWriter_WriteParadigm(Raw, u8, u32, u8) -> c_int;
    fn GlobalDefWriter_WriteSystemTreeNode(Raw, u32, u32, u32, u32) -> c_int;
    fn GlobalDefWriter_WriteLocationGroup(Raw, u32, u32, u8, u32, u32) -> c_int;
    fn GlobalDefWriter_WriteLocation(Raw, u64, u32, u8, u64, u32) -> c_int;
    fn GlobalDefWriter_WriteRegion(Raw, u32, u32, u32, u32, u8, u8, u32, u32, u32, u32) -> c_int;
    fn GlobalDefWriter_WriteGroup(Raw, u32, u32, u8, u8, u32, u32, *const u64) -> c_int;
    fn GlobalDefWriter_WriteComm(Raw, u32, u32, u32, u32, u32) -> c_int;
    fn GlobalDefWriter_WriteRmaWin(Raw, u32, u32, u32, u32) -> c_int;
    // Version 2 has the functions above with fewer arguments, but not this one.
    fn GlobalDefWriter_WriteInterComm();
});

impl Otf2 {
    /// Tries the library of a loaded EasyBuild module first, then upstream's names and Debian's.
    pub fn find() -> Result<Self> {
        let module = in_module("OTF2", "libotf2.so");
        let usual = ["libotf2.so.10", "libopen-trace-format2.so.10", "libotf2.so"].map(OsString::from);
        // SAFETY: the types are those of version 3's headers.
        let found = open_first(module.into_iter().chain(usual), |name| unsafe { Self::open(name) });
        found.map(Self::watched).map_err(|reasons| {
            Error::Refused(format!(
                "OTF2 3.x cannot be loaded ({reasons}). Install it (Debian: apt install libotf2-trace-dev), or load its module."
            ))
        })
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
