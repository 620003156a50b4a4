//! Lazy device arrays.
//!
//! An [`Array`] is a layout in a *base*, which its views share. A base has a current *node*: a value that never
//! changes, and is either stored in a buffer or pending on other nodes. Operations only make nodes. When elements are
//! needed, the pending nodes are captured as a graph, whose plan is looked up or compiled, and then run.
//!
//! The interpreter's lock orders all calls. Whatever may leave that lock, to build or to wait, also holds the
//! engine's, as a `Session`, and has nothing borrowed meanwhile: other threads and the collector go on.

#![forbid(unsafe_code)]

mod array;
mod assignment;
mod capture;
mod collector;
mod constants;
mod engine;
mod forms;
mod kernels;
mod lending;
mod memory;
mod node;
mod operations;
mod pending;
mod products;
mod run;
mod slicing;
mod summaries;

pub use array::Array;
pub use clverbs_compiler::{Function, Kind, Layout, Operation, Reduction, Shape, Target, TensorCores, Type};
pub use engine::{BUILDS, Engine, Host, LAUNCHES, Settings};
pub use lending::HAS_ALIASES;
pub use operations::Operand;
pub use slicing::{Refusal, Selector};

pub const MAX_DIMENSIONS: usize = 8;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Device(#[from] clverbs_opencl::Error),
    /// Shapes that do not go together.
    #[error("{0}")]
    Shape(String),
    #[error(
        "two of the kernel's arguments are overlapping views, and it may write to both: declare one `const`, or pass its `dup`"
    )]
    Overlap,
}
