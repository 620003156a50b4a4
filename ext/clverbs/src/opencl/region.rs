//! `OpenCL::Region`, the range of a driver's host memory behind a view, and the native half of `OpenCL::HostData`.

use super::wrapper::{Reference, check};
use crate::vm::{Access, borrow, describe_memory_view, narray_address, with_vm};
use clverbs_opencl::HostMemory;
use magnus::{Error, Module, Object, RModule, Ruby, Value, function, method};

#[magnus::wrap(class = "OpenCL::Region", free_immediately, wb_protected)]
pub struct Region(Reference<HostMemory>);

impl Region {
    /// For memory that was allocated for this region, which the collector is told of.
    pub fn owning(ruby: &Ruby, memory: HostMemory) -> Self {
        let size = memory.size();
        Self(Reference::weighing(ruby, memory, size))
    }

    pub fn get(&self, ruby: &Ruby) -> Result<HostMemory, Error> {
        self.0.get(ruby, "host memory")
    }
}

impl From<HostMemory> for Region {
    fn from(memory: HostMemory) -> Self {
        Self(Reference::new(memory))
    }
}

fn size(ruby: &Ruby, own: &Region) -> Result<usize, Error> {
    Ok(own.get(ruby)?.size())
}

fn address(ruby: &Ruby, own: &Region) -> Result<usize, Error> {
    Ok(own.get(ruby)?.address())
}

fn slice(ruby: &Ruby, own: &Region, offset: usize, size: usize) -> Result<Region, Error> {
    check(ruby, own.get(ruby)?.slice(offset, size)).map(Region::from)
}

fn check_usable(ruby: &Ruby, own: &Region) -> Result<(), Error> {
    check(ruby, own.get(ruby)?.owner().check_usable())
}

fn release(ruby: &Ruby, own: &Region) -> Result<(), Error> {
    own.0.release(ruby)
}

/// Copies `size` bytes of host data, or all of `source`, to the start of `target`.
fn copy(ruby: &Ruby, target: Value, source: Value, size: Option<usize>) -> Result<(), Error> {
    with_vm(ruby, |vm| {
        let (target, source) = (borrow(ruby, target, Access::Write)?, borrow(ruby, source, Access::Read)?);
        vm.check(source.slice(0, size.unwrap_or(source.size())).and_then(|source| target.copy_from(vm, &source)))
    })
}

fn size_of(ruby: &Ruby, data: Value) -> Result<usize, Error> {
    with_vm(ruby, |_| Ok(borrow(ruby, data, Access::Read)?.size()))
}

pub fn init(ruby: &Ruby, opencl: RModule) -> Result<(), Error> {
    let class = super::define_class::<Region>(ruby, opencl, "Region")?;
    methods!(class, size / 0, address / 0, slice / 2, release / 0, check_usable / 0);
    class.define_method("released?", method!(|own: &Region| own.0.is_released(), 0))?;

    let host_data = opencl.define_module("HostData")?;
    host_data.define_singleton_method("copy", function!(copy, 3))?;
    host_data.define_singleton_method("size_of", function!(size_of, 1))?;
    host_data.define_singleton_method("describe_memory_view", function!(describe_memory_view, 1))?;
    host_data.define_singleton_method("narray_address", function!(narray_address, 1))
}
