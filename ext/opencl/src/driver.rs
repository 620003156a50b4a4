//! The OpenCL library: opening it, calling it, owning its handles, and knowing when it must be left alone.
//!
//! The function table is `cl3`'s, but opened here: `cl3`'s own copy takes no path from us and remembers a failure.
//! `opencl3`'s wrappers are not used either, since their `Drop`s panic on failure and run in a forked child.

use crate::{Error, Result};
use cl3::{OpenCl, OpenClRuntime};
use clverbs_system::{fork::Owner, library::open_first, wakeup};
use clverbs_trace::{Role, probe};
use once_cell::sync::OnceCell;
use std::ffi::{CStr, OsString, c_void};
use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

const USUAL_NAMES: [&str; 2] = ["libOpenCL.so.1", "libOpenCL.so"];

static LIBRARY: OnceCell<OpenClRuntime> = OnceCell::new();
static OWNER: Owner = Owner::new();
static EXITING: AtomicBool = AtomicBool::new(false);

/// Whether this process was forked from one that had opened the library. Its driver threads are then gone, and any
/// lock may be held for ever.
#[inline]
pub fn forked() -> bool {
    OWNER.has_forked()
}

/// Leaves every remaining handle to the operating system: a release can block, and exit must not.
pub(crate) fn mark_exiting() {
    EXITING.store(true, Relaxed);
}

/// Whether destructors may still call the driver.
pub(crate) fn may_call_driver() -> bool {
    !forked() && !EXITING.load(Relaxed)
}

#[inline]
pub(crate) fn library() -> Result<&'static OpenCl> {
    if forked() {
        return Err(Error::Forked);
    }
    Ok(LIBRARY.get_or_try_init(open)?)
}

/// The address of one of the library's functions, or null.
pub(crate) fn symbol(name: &CStr) -> Result<Raw> {
    library()?;
    // SAFETY: the library is never closed, and the name is a C string.
    Ok(LIBRARY.get().map_or(ptr::null_mut(), |open| unsafe { libc::dlsym(open.into_raw(), name.as_ptr()) }))
}

fn open() -> Result<OpenClRuntime> {
    let chosen = std::env::var_os("LIBOPENCL_SO").filter(|path| !path.is_empty());
    // The oclgrind command preloads its library, which a loader that is opened by name would pass by.
    let preloaded = std::env::var("LD_PRELOAD").unwrap_or_default();
    let chosen = preloaded.split([':', ' ']).find(|path| path.contains("liboclgrind")).map(OsString::from).or(chosen);
    let names = chosen.into_iter().chain(USUAL_NAMES.map(OsString::from));
    // SAFETY: a library under these names is an OpenCL loader, and each symbol in the table is optional.
    let library = open_first(names, |name| unsafe { OpenClRuntime::load(name) }).map_err(Error::NoLoader)?;
    OWNER.claim();
    wakeup::OWNER.claim();
    Ok(library)
}

/// Calls a function of the table.
///
/// # Safety
/// `cl3` declares these functions safe, but the arguments must meet the specification's contract for `name`.
#[inline]
pub(crate) unsafe fn invoke<T>(name: &'static str, function: impl FnOnce(&OpenCl) -> Option<T>) -> Result<T> {
    // Enqueues and waits are told of by the queues. Questions and releases are too many and too short to matter.
    let is_notable =
        || ["clCreate", "clBuild", "clCompile", "clLink", "clSVMAlloc"].iter().any(|start| name.starts_with(start));
    let _span = (probe::is_on() && is_notable()).then(|| probe::call(name, Role::OpenclCall));
    let _build = probe::Build::begin(name);
    function(library()?)
        .ok_or_else(|| Error::Unsupported(format!("the OpenCL loader has no {name}: install a newer one")))
}

#[inline]
pub(crate) fn check(call: &'static str, code: i32) -> Result<()> {
    match code {
        0 => Ok(()),
        _ => Err(Error::Driver { call, code, detail: String::new() }),
    }
}

/// Calls a function that returns a status.
macro_rules! call {
    ($name:ident($($argument:expr),* $(,)?)) => {
        $crate::driver::invoke(stringify!($name), |cl| cl.$name($($argument),*))
            .and_then(|code| $crate::driver::check(stringify!($name), code))
    };
}

/// Calls a function that returns a pointer, and its status through a last parameter.
macro_rules! create {
    ($name:ident($($argument:expr),* $(,)?)) => {{
        let mut code = 0;
        $crate::driver::invoke(stringify!($name), |cl| cl.$name($($argument,)* &raw mut code))
            .and_then(|pointer| $crate::driver::check(stringify!($name), code).map(|()| pointer))
    }};
}

/// The address of a list's first item. OpenCL wants null for an empty one.
pub(crate) fn first<T>(list: &[T]) -> *const T {
    if list.is_empty() { ptr::null() } else { list.as_ptr() }
}

/// Calls `fetch(capacity, items, count)` twice, as OpenCL's listing functions ask: to count, then to fill.
pub(crate) fn list<T: Copy>(blank: T, fetch: impl Fn(u32, *mut T, *mut u32) -> Result<()>) -> Result<Vec<T>> {
    let mut count = 0;
    fetch(0, ptr::null_mut(), &raw mut count)?;
    let mut items = vec![blank; count as usize];
    if count > 0 {
        fetch(count, items.as_mut_ptr(), ptr::null_mut())?;
    }
    Ok(items)
}

pub(crate) type Raw = *mut c_void;

/// One reference to a driver's object.
pub(crate) struct Handle {
    raw: Raw,
    release: fn(&OpenCl, Raw) -> Option<i32>,
}

// SAFETY: OpenCL's calls are thread-safe, except those that set a kernel's arguments, which `Kernel` makes under a lock.
unsafe impl Send for Handle {}
// SAFETY: as above.
unsafe impl Sync for Handle {}

impl Handle {
    /// Takes over a reference that the driver has just returned.
    pub fn owned(raw: Raw, release: fn(&OpenCl, Raw) -> Option<i32>) -> Self {
        Self { raw, release }
    }

    /// A platform or root device, which lives as long as the process.
    pub fn permanent(raw: Raw) -> Self {
        Self::owned(raw, |_, _| None)
    }

    pub fn raw(&self) -> Raw {
        self.raw
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        // A failed release has no remedy and, inside a collector, nobody to hear of it.
        if let (true, Some(library)) = (may_call_driver(), LIBRARY.get()) {
            (self.release)(library, self.raw);
        }
    }
}
