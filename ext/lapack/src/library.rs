//! LAPACK's Fortran interface, with 32-bit integers. Every argument is a pointer, and the length of each string follows
//! the rest. A complex number is two doubles.

use crate::{Error, Result};
use clverbs_system::library::open_first;
use clverbs_system::{fork, function_table};
use once_cell::sync::OnceCell;
use std::cell::Cell;
use std::sync::{LockResult, RwLock, RwLockWriteGuard};

type Size = *const i32;
type Letter = *const u8;
type Doubles = *mut f64;
type Integers = *mut i32;

function_table!(pub struct Lapack, prefix "" {
    fn dgeqrf_(Size, Size, Doubles, Size, Doubles, Doubles, Size, Integers);
    fn zgeqrf_(Size, Size, Doubles, Size, Doubles, Doubles, Size, Integers);
    fn dorgqr_(Size, Size, Size, Doubles, Size, Doubles, Doubles, Size, Integers);
    fn zungqr_(Size, Size, Size, Doubles, Size, Doubles, Doubles, Size, Integers);
    fn dgesdd_(Letter, Size, Size, Doubles, Size, Doubles, Doubles, Size, Doubles, Size, Doubles, Size, Integers,
               Integers, usize);
    fn zgesdd_(Letter, Size, Size, Doubles, Size, Doubles, Doubles, Size, Doubles, Size, Doubles, Size, Doubles,
               Integers, Integers, usize);
    fn dsyevd_(Letter, Letter, Size, Doubles, Size, Doubles, Doubles, Size, Integers, Size, Integers, usize, usize);
    fn zheevd_(Letter, Letter, Size, Doubles, Size, Doubles, Doubles, Size, Doubles, Size, Integers, Size, Integers,
               usize, usize);
});

const NAMES: [&str; 3] = ["liblapack.so.3", "libopenblas.so.0", "libflexiblas.so.3"];

static CALLS: RwLock<()> = RwLock::new(());

thread_local! {
    /// Keeps calls out while this thread forks.
    static FORKING: Cell<Option<LockResult<RwLockWriteGuard<'static, ()>>>> = const { Cell::new(None) };
}

pub fn lapack() -> Result<&'static Lapack> {
    static LAPACK: OnceCell<Lapack> = OnceCell::new();
    LAPACK.get_or_try_init(|| {
        // SAFETY: the libraries of these names have the reference's interface. Those with 64-bit integers have others.
        let lapack = open_first(NAMES, |name| unsafe { Lapack::open(name) }).map_err(Error::Missing)?;
        // SAFETY: the extension is never unloaded, and the child only releases a lock. Coming after the library's own
        // handlers, these run before them.
        unsafe {
            libc::atexit(before_exit);
            fork::on_fork(before_fork, after_fork, after_fork);
        }
        Ok(lapack)
    })
}

/// Is to be held during a call. OpenBLAS stops its threads at an exit and at a fork, and may hang if they are busy.
pub fn postpone_exit_and_fork() -> impl Sized {
    CALLS.read()
}

extern "C" fn before_exit() {
    std::mem::forget(CALLS.write());
}

extern "C" fn before_fork() {
    FORKING.set(Some(CALLS.write()));
}

extern "C" fn after_fork() {
    drop(FORKING.take());
}
