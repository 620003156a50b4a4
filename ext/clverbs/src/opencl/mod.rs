//! The native half of `module OpenCL`. Names, defaults and options are Ruby's half, in lib/clverbs/opencl.

#[macro_use]
mod wrapper;

mod argument;
mod array;
mod constant;
mod context;
mod device;
mod dispatcher;
mod element_type;
mod error;
mod event;
mod foreign;
mod host_data;
mod host_range;
mod image;
mod interpreter;
mod kernel;
mod launch;
mod loader;
mod mapping;
mod memory;
mod native_kernel;
mod platform;
mod program;
mod queue;
mod rectangle;
mod sampler;
mod svm;

pub use error::exception;
pub use host_range::HostRange;
pub use interpreter::with_vm;

use constant::{Constant, constant, define_class};
use magnus::{Error, Ruby};

pub fn init(ruby: &Ruby) -> Result<(), Error> {
    let opencl = ruby.define_module("OpenCL")?;
    let parts = [
        loader::init,
        platform::init,
        device::init,
        context::init,
        queue::init,
        memory::init,
        program::init,
        kernel::init,
        event::init,
        element_type::init,
        host_range::init,
        host_data::init,
        dispatcher::init,
        image::init,
        mapping::init,
        rectangle::init,
        svm::init,
        sampler::init,
        array::init,
        array::init_files,
        array::init_lapack,
        native_kernel::init,
        foreign::init,
    ];
    parts.into_iter().try_for_each(|init| init(ruby, opencl))
}
