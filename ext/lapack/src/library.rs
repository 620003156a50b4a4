//! LAPACK's Fortran interface, with 32-bit integers. Every argument is a pointer, and the length of each string follows
//! the rest. A complex number is two doubles.

use crate::{Error, Result};
use clverbs_system::function_table;
use clverbs_system::library::open_first;
use once_cell::sync::OnceCell;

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

pub fn lapack() -> Result<&'static Lapack> {
    static LAPACK: OnceCell<Lapack> = OnceCell::new();
    // SAFETY: the libraries of these names have the reference's interface. Those with 64-bit integers have other names.
    LAPACK.get_or_try_init(|| open_first(NAMES, |name| unsafe { Lapack::open(name) }).map_err(Error::Missing))
}
