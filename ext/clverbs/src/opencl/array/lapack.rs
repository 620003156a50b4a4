//! `OpenCL::Lapack`: decomposing a stack of packed matrices. Shapes and checks are Ruby's, in lib/clverbs/linalg.

use super::named;
use crate::opencl::constant;
use crate::vm::{bytes_of, unlocked};
use clverbs_lapack::{self as lapack, Matrix, Vectors};
use magnus::{Error, Module, Object, RArray, RModule, RString, Ruby, Symbol, function};
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

/// How long Ruby goes without a chance to interrupt.
const SLICE: Duration = Duration::from_millis(20);
/// Some of LAPACK's routines keep large arrays on the stack.
const STACK_BYTES: usize = 64 << 20;

/// Its number is how many of Q's columns are wanted, or which vectors.
type Routine = fn(Matrix, usize) -> lapack::Result<Vec<Vec<f64>>>;

const ROUTINES: [(&str, Routine); 3] = [
    ("qr", Matrix::qr),
    ("svd", |matrix, which| matrix.svd([Vectors::None, Vectors::Some, Vectors::All][which])),
    ("eigh", |matrix, which| matrix.eigh(which > 0)),
];

/// Gives a String for each of the routine's results, with those of all the matrices, in reals of `width` bytes.
///
/// LAPACK cannot be interrupted, so it has a thread of its own. That ends after its present matrix once nobody waits.
fn run(
    ruby: &Ruby,
    name: Symbol,
    packed: RString,
    (count, rows, columns): (usize, usize, usize),
    (width, is_complex): (usize, bool),
    option: usize,
) -> Result<RArray, Error> {
    let ((_, routine), bytes) = (named(ruby, name, &ROUTINES, |(name, _)| name)?, bytes_of(packed));
    let (waiter, (sender, receiver)) = (Arc::new(()), channel());
    let awaited = Arc::downgrade(&waiter);
    let decompose_all = move || {
        let (each, mut results) = (bytes.len() / count.max(1), [const { Vec::new() }; 3]);
        for number in (0..count).take_while(|_| awaited.strong_count() > 0) {
            let matrix = Matrix::new(rows, columns, is_complex, widen(&bytes[number * each..][..each], width)?)?;
            routine(matrix, option)?
                .iter()
                .zip(&mut results)
                .try_for_each(|(values, all)| narrow(values, width, all))?;
        }
        Ok(results)
    };
    let thread = std::thread::Builder::new().name("clverbs LAPACK".into()).stack_size(STACK_BYTES);
    thread
        .spawn(move || sender.send(decompose_all()))
        .map_err(|error| Error::new(ruby.exception_thread_error(), error.to_string()))?;
    loop {
        match unlocked(ruby, || receiver.recv_timeout(SLICE))? {
            Ok(Ok(results)) => return Ok(ruby.ary_from_iter(results.iter().map(|bytes| ruby.str_from_slice(bytes)))),
            Ok(Err(error)) => return Err(exception(ruby, &error)?),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => panic!("the thread that calls LAPACK has panicked"),
        }
    }
}

fn widen(bytes: &[u8], width: usize) -> lapack::Result<Vec<f64>> {
    let float = |real: &[u8]| real.try_into().map(f32::from_ne_bytes).map(f64::from);
    let read = |real: &[u8]| float(real).or_else(|_| real.try_into().map(f64::from_ne_bytes));
    let mut values = Vec::new();
    values.try_reserve_exact(bytes.len() / width).map_err(|_| lapack::Error::NoMemory)?;
    values.extend(bytes.chunks(width).map(|real| read(real).expect("a real has four bytes or eight")));
    Ok(values)
}

fn narrow(values: &[f64], width: usize, bytes: &mut Vec<u8>) -> lapack::Result<()> {
    bytes.try_reserve(values.len() * width).map_err(|_| lapack::Error::NoMemory)?;
    match width {
        4 => bytes.extend(values.iter().flat_map(|&value| (value as f32).to_ne_bytes())),
        _ => bytes.extend(values.iter().flat_map(|value| value.to_ne_bytes())),
    }
    Ok(())
}

fn exception(ruby: &Ruby, error: &lapack::Error) -> Result<Error, Error> {
    let class = match error {
        lapack::Error::Missing(_) => constant(ruby, "UnsupportedError")?,
        lapack::Error::TooLarge(..) => constant(ruby, "ShapeError")?,
        lapack::Error::NoMemory => ruby.exception_no_mem_error(),
        lapack::Error::Failed(_) => constant::<RModule>(ruby, "Linalg")?.const_get("Error")?,
    };
    Ok(Error::new(class, error.to_string()))
}

pub fn init(_: &Ruby, opencl: RModule) -> Result<(), Error> {
    opencl.define_module("Lapack")?.define_singleton_method("run", function!(run, 5))
}
