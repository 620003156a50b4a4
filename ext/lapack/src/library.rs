//! LAPACK's Fortran interface, with 32-bit integers. Every argument is a pointer, and the length of each string follows
//! the rest. A complex number is two doubles.

use crate::{Error, Result};
use clverbs_system::function_table;
use clverbs_system::library::open_first;
use once_cell::sync::OnceCell;
use std::sync::RwLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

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
static OPENER: AtomicU32 = AtomicU32::new(0);

pub fn lapack() -> Result<&'static Lapack> {
    static LAPACK: OnceCell<Lapack> = OnceCell::new();
    LAPACK.get_or_try_init(|| {
        // SAFETY: the libraries of these names have the reference's interface. Those with 64-bit integers have others.
        let lapack = open_first(NAMES, |name| unsafe { Lapack::open(name) }).map_err(Error::Missing)?;
        OPENER.store(std::process::id(), Relaxed);
        // SAFETY: the extension is never unloaded. Coming after the library's own handlers, this one runs before them.
        unsafe { libc::atexit(await_calls) };
        Ok(lapack)
    })
}

/// Is to be held during a call. OpenBLAS's destructor may hang if it runs beside one that nobody waits for any more.
pub fn postpone_exit() -> impl Sized {
    CALLS.read()
}

/// A forked child has none of the threads that were calling.
extern "C" fn await_calls() {
    if OPENER.load(Relaxed) == std::process::id() {
        std::mem::forget(CALLS.write());
    }
}
