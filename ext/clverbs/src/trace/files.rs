//! Counting what Ruby reads from files and writes to them.
//!
//! Ruby has no event for that, and wrappers around its many methods would slow each `gets`. So while a recording runs,
//! Ruby's own table of libc's functions points here. No other library's calls are touched.

use std::ffi::{CStr, OsStr, c_int, c_long, c_uint, c_void};
use std::mem::MaybeUninit;
use std::os::unix::ffi::OsStrExt;

use clverbs_trace::probe;
use libc::{iovec, off_t};
use magnus::Ruby;
use plthook::{ObjectFile, Replacement};

use crate::vm::GvlCell;

/// Each is undone when it is dropped.
static REPLACEMENTS: GvlCell<Vec<Replacement>> = GvlCell::new(Vec::new());

/// Defines a stand-in for each function. The two descriptors are those that it reads and writes, or -1.
macro_rules! stand_ins {
    ($($name:ident($($parameter:ident: $type:ty),*) => ($from:expr, $to:expr);)*) => {
        $(unsafe extern "C" fn $name($($parameter: $type),*) -> isize {
            // SAFETY: these are the arguments that Ruby had for it.
            counted($from, $to, || unsafe { libc::$name($($parameter),*) })
        })*
        const STAND_INS: &[(&str, *const c_void)] = &[$((stringify!($name), $name as _),)* ("syscall", syscall as _)];
    };
}

stand_ins! {
    read(file: c_int, bytes: *mut c_void, size: usize) => (file, -1);
    pread(file: c_int, bytes: *mut c_void, size: usize, offset: off_t) => (file, -1);
    write(file: c_int, bytes: *const c_void, size: usize) => (-1, file);
    pwrite(file: c_int, bytes: *const c_void, size: usize, offset: off_t) => (-1, file);
    writev(file: c_int, parts: *const iovec, count: c_int) => (-1, file);
    sendfile(to: c_int, from: c_int, offset: *mut off_t, size: usize) => (from, to);
    copy_file_range(from: c_int, start: *mut off_t, to: c_int, end: *mut off_t, size: usize, flags: c_uint) => (from, to);
}

/// A Ruby that was built with an old libc copies files through this. It is variadic, but takes only whole numbers.
unsafe extern "C" fn syscall(number: c_long, a: usize, b: usize, c: usize, d: usize, e: usize, f: usize) -> isize {
    // SAFETY: these are the arguments that Ruby had for it, and the kernel ignores those that it did not give.
    let call = || unsafe { libc::syscall(number, a, b, c, d, e, f) } as isize;
    if number == libc::SYS_copy_file_range { counted(a as c_int, c as c_int, call) } else { call() }
}

pub fn follow(ruby: &Ruby) {
    match open_ruby() {
        Ok(object) => {
            // SAFETY: each stand-in has its function's type. One that this Ruby does not use cannot be replaced.
            let replaced = STAND_INS.iter().filter_map(|(name, own)| unsafe { object.replace(name, *own) }.ok());
            REPLACEMENTS.with(ruby, |replacements| *replacements = replaced.collect());
        }
        Err(cause) => probe::note(&format!("Files are not counted, since Ruby's calls cannot be followed: {cause}.")),
    }
}

pub fn stop_following(ruby: &Ruby) {
    REPLACEMENTS.with(ruby, Vec::clear);
}

/// libruby, or the program if that has it built in.
fn open_ruby() -> plthook::Result<ObjectFile> {
    let mut found = MaybeUninit::uninit();
    // SAFETY: where it succeeds, it fills that in, with a name that lasts as long as the library.
    let name = unsafe {
        let is_found = libc::dladdr(rb_sys::rb_io_write as _, found.as_mut_ptr()) != 0;
        is_found.then(|| OsStr::from_bytes(CStr::from_ptr(found.assume_init().dli_fname).to_bytes()))
    };
    name.and_then(|name| ObjectFile::open_file(name).ok()).map_or_else(ObjectFile::open_main_program, Ok)
}

/// Ruby also writes to a pipe from its signal handlers, so nothing but `fstat` is done unless this is a plain file.
fn counted(from: c_int, to: c_int, call: impl FnOnce() -> isize) -> isize {
    let (start, moved) = (probe::now(), call());
    if moved > 0 {
        let (time, bytes) = (probe::now() - start, moved as u64);
        path_of(from).inspect(|path| probe::file(path, time, bytes, 0));
        path_of(to).inspect(|path| probe::file(path, time, 0, bytes));
    }
    moved
}

/// A descriptor's number and its inode are both soon used again, so neither can be a key to its name.
fn path_of(file: c_int) -> Option<String> {
    let mut found = MaybeUninit::uninit();
    // SAFETY: where it succeeds, it fills that in.
    let found = unsafe { (file >= 0 && libc::fstat(file, found.as_mut_ptr()) == 0).then(|| found.assume_init()) }?;
    (found.st_mode & libc::S_IFMT == libc::S_IFREG)
        .then(|| std::fs::read_link(format!("/proc/self/fd/{file}")))?
        .ok()
        .map(|path| path.to_string_lossy().into())
}
