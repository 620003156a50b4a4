//! The native half of `OpenCL::NDArray`. Types, defaults and composed operations are in lib/clverbs/ndarray.

mod elementwise;
mod engine;
mod file;
mod host;
mod lapack;
mod ndarray;
mod selectors;

pub use engine::init;
pub use file::init as init_files;
pub use lapack::init as init_lapack;

use crate::vm::downcast_ref;
use clverbs_array::Type;
use magnus::value::{Lazy, ReprValue};
use magnus::{Error, Ruby, StaticSymbol, Symbol, TypedData, Value};
use std::mem::ManuallyDrop;

/// A value of the array core, which counts references without atomics.
struct Confined<T>(ManuallyDrop<T>);

// SAFETY: it is made, used and dropped only under the GVL, and the extension is closed to other Ractors.
unsafe impl<T> Send for Confined<T> {}

impl<T> Confined<T> {
    fn new(value: T) -> Self {
        Self(ManuallyDrop::new(value))
    }
}

impl<T> std::ops::Deref for Confined<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> Drop for Confined<T> {
    fn drop(&mut self) {
        // After a fork, its destructors would take locks that another thread may have held.
        if !clverbs_opencl::forked() {
            // SAFETY: it is not used again.
            unsafe { ManuallyDrop::drop(&mut self.0) };
        }
    }
}

/// What an object of a known class wraps. Magnus's own way sets up for an exception, which costs as much as an operation.
#[inline]
fn unwrap<T: TypedData>(value: &Value) -> &T {
    downcast_ref(value).expect("the object is of that class")
}

fn type_symbol(ruby: &Ruby, ty: Type) -> StaticSymbol {
    macro_rules! symbols {
        ($($number:literal)+) => { [$(Lazy::new(|ruby| ruby.sym_new(Type::ALL[$number].name()))),+] };
    }
    static SYMBOLS: [Lazy<StaticSymbol>; Type::ALL.len()] = symbols!(0 1 2 3 4 5 6 7 8 9 10 11 12 13);
    ruby.get_inner(&SYMBOLS[ty as usize])
}

/// The one of `known` that has this name.
fn named<T: Copy>(ruby: &Ruby, symbol: Symbol, known: &[T], name: impl Fn(T) -> &'static str) -> Result<T, Error> {
    let wanted = symbol.name()?;
    let unknown = || Error::new(ruby.exception_arg_error(), format!("{} is unknown", symbol.inspect()));
    known.iter().copied().find(|&one| name(one) == wanted).ok_or_else(unknown)
}

fn type_of(ruby: &Ruby, symbol: Symbol) -> Result<Type, Error> {
    named(ruby, symbol, &Type::ALL, Type::name)
}

fn element_of(ty: Type) -> clverbs_opencl::Type {
    let name = match ty {
        Type::Bool => "uchar",
        Type::ComplexFloat => "float2",
        Type::ComplexDouble => "double2",
        _ => ty.name(),
    };
    clverbs_opencl::Type::parse(name).expect("every element type is one of C's")
}
