//! A safe OpenCL core for garbage-collected languages.
//!
//! Every object is shared through an `Arc` and holds its parents, so a collector may free them in any order. Every
//! command passes through one submit path, which keeps what the command uses alive until it has ended. Whatever may
//! take long is given an [`Interpreter`], whose lock it leaves meanwhile; outside those stretches that lock orders
//! the calls. Memory safety rests on that order: with no such lock, use the crate from one thread.

#[macro_use]
mod driver;

mod context;
mod destructor;
mod device;
mod error;
mod event;
mod foreign;
mod info;
mod interpreter;
mod kernel;
pub mod loader;
mod memory;
mod platform;
mod program;
mod queue;
mod resource;
mod sampler;
mod types;

pub use context::{Context, Listener};
pub use destructor::DestructorCallback;
pub use device::Device;
pub use driver::forked;
pub use error::{Error, Result};
pub use event::Event;
pub use foreign::Foreign;
pub use info::Object;
pub use interpreter::Interpreter;
pub use kernel::{Argument, Bytes, Checked, Extent, Grid, Kernel, ParameterType};
pub use memory::{Description, Direction, Format, HostMemory, Lease, Mapped, Memory, Placement, Pool, Shape, Triple};
pub use platform::Platform;
pub use program::Program;
pub use queue::{NativeKernelCall, Queue, Stopwatch, WaitOptions, await_measured, retire, shut_down};
pub use resource::Resource;
pub use sampler::Sampler;
pub use types::{Number, Scalar, Type};

pub use clverbs_system::lock;
