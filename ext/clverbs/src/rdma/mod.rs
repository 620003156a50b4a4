//! The native half of `module RDMA`.

mod device;
mod error;

use magnus::{Error, Module, Ruby};

pub fn init(ruby: &Ruby) -> Result<(), Error> {
    let native = ruby.define_module("RDMA")?.define_module("Native")?;
    device::init(native)
}
