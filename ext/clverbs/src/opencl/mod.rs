//! The native half of `module OpenCL`. Names, defaults and options are Ruby's half, in lib/clverbs/opencl.

#[macro_use]
mod wrapper;

mod argument;
mod blas;
mod context;
mod device;
mod dispatcher;
mod element_type;
mod error;
mod event;
mod image;
mod kernel;
mod launch;
mod loader;
mod mapping;
mod memory;
mod native_kernel;
mod platform;
mod pool;
mod program;
mod queue;
mod rectangle;
mod region;
mod sampler;
mod svm;

pub use error::{exception, tolerate};
pub use region::Region;

use magnus::{Error, Module, RModule, Ruby, TryConvert};

fn module(ruby: &Ruby) -> RModule {
    ruby.define_module("OpenCL").expect("OpenCL is a module")
}

/// One of the classes or modules that the gem defines under `OpenCL`, private or not.
pub fn constant<T: TryConvert>(ruby: &Ruby, name: &str) -> T {
    module(ruby).const_get(name).unwrap_or_else(|error| panic!("OpenCL::{name} is not loaded: {error}"))
}

pub fn init(ruby: &Ruby) -> Result<(), Error> {
    crate::vm::init(ruby);
    let opencl = module(ruby);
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
        region::init,
        dispatcher::init,
        image::init,
        mapping::init,
        rectangle::init,
        svm::init,
        sampler::init,
        pool::init,
        blas::init,
        native_kernel::init,
    ];
    parts.into_iter().try_for_each(|init| init(ruby, opencl))
}
