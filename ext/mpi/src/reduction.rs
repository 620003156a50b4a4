//! How ranks' elements are combined.
//!
//! MPI's own operations are used only for sums of 32 and 64 bits. Its minimum and maximum keep or drop a NaN by the
//! order of the ranks, and some releases saturate narrow sums or compare unsigned numbers as signed.

use crate::abi::Handle;
use crate::library::Combine;
use crate::{Library, Result};
use clverbs_system::lock;
use std::ffi::{c_int, c_void};
use std::sync::Mutex;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    Sum,
    Prod,
    Min,
    Max,
}

impl Operation {
    pub const ALL: [Self; 4] = [Self::Sum, Self::Prod, Self::Min, Self::Max];
}

/// Each operation gives the same bits whichever operand comes first, so all ranks have one result.
pub(crate) trait Number: Copy {
    fn combine(self, other: Self, operation: Operation) -> Self;
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Number for $type {
            #[inline(always)]
            fn combine(self, other: Self, operation: Operation) -> Self {
                match operation {
                    Operation::Sum => self.wrapping_add(other),
                    Operation::Prod => self.wrapping_mul(other),
                    Operation::Min => self.min(other),
                    Operation::Max => self.max(other),
                }
            }
        }
    )*};
}

macro_rules! reals {
    ($($type:ty),*) => {$(
        impl Number for $type {
            #[inline(always)]
            fn combine(self, other: Self, operation: Operation) -> Self {
                match operation {
                    Operation::Sum => self + other,
                    Operation::Prod => self * other,
                    _ if self.is_nan() || other.is_nan() => Self::NAN,
                    Operation::Min => std::cmp::min_by(self, other, Self::total_cmp),
                    Operation::Max => std::cmp::max_by(self, other, Self::total_cmp),
                }
            }
        }

        /// Complex numbers have no order, so Ruby asks only for their sums and products.
        impl Number for [$type; 2] {
            #[inline(always)]
            fn combine(self, [c, d]: Self, operation: Operation) -> Self {
                let [a, b] = self;
                if operation == Operation::Prod { [a * c - b * d, a * d + b * c] } else { [a + c, b + d] }
            }
        }
    )*};
}

integers!(i8, u8, i16, u16, i32, u32, i64, u64);
reals!(f32, f64);

/// An `MPI_User_function`. MPI's own buffers need not be aligned.
pub(crate) unsafe extern "C" fn combine<T: Number, const OPERATION: usize>(
    from: *const c_void,
    into: *mut c_void,
    count: *const c_int,
    _: *const Handle,
) {
    let (from, into) = (from.cast::<T>(), into.cast::<T>());
    // SAFETY: MPI gives two vectors of `count` elements of the reduction's datatype, which is as large as a `T`.
    unsafe {
        for index in 0..*count as usize {
            let (one, other) = (from.add(index).read_unaligned(), into.add(index).read_unaligned());
            into.add(index).write_unaligned(one.combine(other, Operation::ALL[OPERATION]));
        }
    }
}

#[derive(Clone, Copy)]
pub struct Element {
    pub name: &'static str,
    size: usize,
    functions: [Combine; 4],
}

impl Element {
    pub const ALL: [Self; 12] = [
        Self::of::<i8>("char"),
        Self::of::<u8>("uchar"),
        Self::of::<i16>("short"),
        Self::of::<u16>("ushort"),
        Self::of::<i32>("int"),
        Self::of::<u32>("uint"),
        Self::of::<i64>("long"),
        Self::of::<u64>("ulong"),
        Self::of::<f32>("float"),
        Self::of::<f64>("double"),
        Self::of::<[f32; 2]>("complex_float"),
        Self::of::<[f64; 2]>("complex_double"),
    ];

    const fn of<T: Number>(name: &'static str) -> Self {
        Self {
            name,
            size: size_of::<T>(),
            functions: [combine::<T, 0>, combine::<T, 1>, combine::<T, 2>, combine::<T, 3>],
        }
    }
}

/// What MPI is told of a reduction.
pub(crate) struct Reduction {
    pub datatype: Handle,
    pub op: Handle,
    pub count: c_int,
}

impl Library {
    pub(crate) fn reduction(&self, element: Element, operation: Operation, bytes: c_int) -> Result<Reduction> {
        static MADE: Mutex<Vec<((&str, Operation), Handle)>> = Mutex::new(Vec::new());

        let abi = &self.abi;
        let (datatype, size) = match (operation, element.name, element.size) {
            (Operation::Sum, "float" | "complex_float", _) => (abi.float, 4),
            (Operation::Sum, "double" | "complex_double", _) => (abi.double, 8),
            (.., 1) => (abi.byte, 1),
            (.., 2) => (abi.uint16, 2),
            (.., 4) => (abi.uint32, 4),
            (.., 8) => (abi.uint64, 8),
            _ => (abi.double_complex, 16),
        };
        let (mut made, key) = (lock(&MADE), (element.name, operation));
        let op = match made.iter().find(|(known, _)| *known == key) {
            _ if operation == Operation::Sum && size >= 4 => abi.sum,
            Some(&(_, op)) => op,
            None => self.create_op(element.functions[operation as usize]).inspect(|&op| made.push((key, op)))?,
        };
        Ok(Reduction { datatype, op, count: bytes / size })
    }

    pub(crate) fn create_op(&self, function: Combine) -> Result<Handle> {
        let (is_commutative, mut op) = (1, 0);
        // SAFETY: the function is an `MPI_User_function`, and a communicator's library is started.
        unsafe { call!(self, Op_create(function, is_commutative, &raw mut op)) }.map(|()| op)
    }
}
