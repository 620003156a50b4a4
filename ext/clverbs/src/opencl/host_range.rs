//! `OpenCL::HostRange`, the range of a driver's host memory behind a view.

use super::wrapper::{Reference, check};
use clverbs_opencl::HostMemory;
use magnus::{Error, Module, RModule, Ruby, method};

#[magnus::wrap(class = "OpenCL::HostRange", free_immediately, wb_protected)]
pub struct HostRange(Reference<HostMemory>);

impl HostRange {
    /// For memory that was allocated for this region, which the collector is told of.
    pub fn owning(ruby: &Ruby, memory: HostMemory) -> Self {
        let size = memory.size();
        Self(Reference::with_external_memory(ruby, memory, size))
    }

    pub fn get(&self, ruby: &Ruby) -> Result<HostMemory, Error> {
        self.0.get(ruby, "host memory")
    }
}

impl From<HostMemory> for HostRange {
    fn from(memory: HostMemory) -> Self {
        Self(Reference::new(memory))
    }
}

fn size(ruby: &Ruby, own: &HostRange) -> Result<usize, Error> {
    Ok(own.get(ruby)?.size())
}

fn address(ruby: &Ruby, own: &HostRange) -> Result<usize, Error> {
    Ok(own.get(ruby)?.address())
}

fn slice(ruby: &Ruby, own: &HostRange, offset: usize, size: usize) -> Result<HostRange, Error> {
    check(ruby, own.get(ruby)?.slice(offset, size)).map(HostRange::from)
}

fn check_usable(ruby: &Ruby, own: &HostRange) -> Result<(), Error> {
    check(ruby, own.get(ruby)?.owner().check_usable())
}

fn release(ruby: &Ruby, own: &HostRange) -> Result<(), Error> {
    own.0.release(ruby)
}

pub fn init(ruby: &Ruby, opencl: RModule) -> Result<(), Error> {
    let class = super::define_class::<HostRange>(ruby, opencl, "HostRange")?;
    methods!(class, size / 0, address / 0, slice / 2, release / 0, check_usable / 0);
    class.define_method("released?", method!(|own: &HostRange| own.0.is_released(), 0))
}
