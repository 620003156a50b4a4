//! libpapi 5 to 7, opened on first use and never closed.

use std::ffi::{CStr, OsString, c_char, c_int, c_longlong, c_uint};
use std::sync::{Mutex, OnceLock};

use clverbs_system::{
    fork::Owner,
    function_table,
    library::{in_module, open_first},
    lock,
};

use crate::recorder::counters::Attempt;

const EINVAL: c_int = -1;

/// `PAPI_event_info_t`, as far as all versions agree.
#[repr(C)]
pub struct EventInfo {
    _event_code: c_uint,
    _symbol: [u8; 1024],
    _short_descr: [u8; 64],
    _long_descr: [u8; 1024],
    pub component_index: c_int,
    pub units: [u8; 64],
    _location: c_int,
    pub data_type: c_int,
    pub value_type: c_int,
    pub timescope: c_int,
    /// What follows has 4.5 kB up to version 7.1, and 21 kB in 7.2.
    _rest: [u8; 64 << 10],
}

function_table!(pub struct Papi, prefix "PAPI_" {
    fn library_init(c_int) -> c_int;
    fn thread_init(unsafe extern "C" fn() -> libc::pthread_t) -> c_int;
    fn unregister_thread() -> c_int;
    fn strerror(c_int) -> *const c_char;
    fn event_name_to_code(*const c_char, *mut c_int) -> c_int;
    fn get_event_info(c_int, *mut EventInfo) -> c_int;
    fn create_eventset(*mut c_int) -> c_int;
    fn add_named_event(c_int, *const c_char) -> c_int;
    fn start(c_int) -> c_int;
    fn read(c_int, *mut c_longlong) -> c_int;
    fn stop(c_int, *mut c_longlong) -> c_int;
    fn cleanup_eventset(c_int) -> c_int;
    fn destroy_eventset(*mut c_int) -> c_int;
});

impl Papi {
    /// Initialized for this process: a forked child must do that again, to be rid of its parent's threads and event sets.
    pub fn get() -> Attempt<&'static Self> {
        static LIBRARY: OnceLock<Attempt<Papi>> = OnceLock::new();
        static INITIALIZED_BY: Mutex<Option<Owner>> = Mutex::new(None);

        let papi = LIBRARY.get_or_init(Self::find).as_ref()?;
        let mut owner = lock(&INITIALIZED_BY);
        if owner.as_ref().is_none_or(Owner::has_forked) {
            papi.initialize()?;
            owner.insert(Owner::new()).claim();
        }
        Ok(papi)
    }

    /// Tries the library of a loaded EasyBuild module first. Each release has a name of its own.
    fn find() -> Attempt<Self> {
        let module = in_module("PAPI", "libpapi.so");
        let usual =
            ["", ".7.2", ".7.1", ".7.0", ".6.0", ".5.7", ".5"].map(|end| OsString::from(format!("libpapi.so{end}")));
        // SAFETY: the types are those of the headers of versions 5 to 7, and `initialize` accepts no other.
        open_first(module.into_iter().chain(usual), |name| unsafe { Self::open(name) })
            .map_err(|_| "libpapi cannot be loaded (Debian: apt install libpapi-dev)".into())
    }

    /// The library tells its version only by refusing every other.
    fn initialize(&self) -> Attempt<()> {
        let versions = (5..=7).rev().flat_map(|major| (0..10).map(move |minor| (major << 24) | (minor << 16)));
        // SAFETY: it takes any number.
        let mut answers = versions.map(|version| unsafe { (self.library_init)(version) });
        self.check(answers.find(|answer| *answer != EINVAL).ok_or("libpapi is not of version 5, 6 or 7")?)?;
        // SAFETY: the library is initialized, and any thread may call `pthread_self`.
        self.check(unsafe { (self.thread_init)(libc::pthread_self) })
    }

    pub fn check(&self, status: c_int) -> Attempt<()> {
        if status >= 0 {
            return Ok(());
        }
        // SAFETY: it gives null, or a C string that the library keeps.
        let text = unsafe { (self.strerror)(status).as_ref().map(|text| CStr::from_ptr(text)) };
        Err(text.map_or_else(|| format!("libpapi gives error {status}"), |text| format!("libpapi says {text:?}")))
    }
}
