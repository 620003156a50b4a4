//! `OpenCL::Platform`.

use super::device::Device;
use super::wrapper::{Wrapper, check, wrap_all};
use clverbs_opencl as cl;
use magnus::{Error, Object, RArray, RModule, Ruby, function};

wrapper!(Platform, "OpenCL::Platform", "platform");

fn all(ruby: &Ruby) -> Result<RArray, Error> {
    Ok(wrap_all::<_, Platform>(ruby, check(ruby, cl::Platform::all())?))
}

fn devices(ruby: &Ruby, own: &Platform, kinds: u64) -> Result<RArray, Error> {
    Ok(wrap_all::<_, Device>(ruby, check(ruby, own.get(ruby)?.devices(kinds))?))
}

fn unload_compiler(ruby: &Ruby, own: &Platform) -> Result<(), Error> {
    check(ruby, own.get(ruby)?.unload_compiler())
}

pub fn init(ruby: &Ruby, opencl: RModule) -> Result<(), Error> {
    let class = Platform::define_class(ruby, opencl)?;
    class.define_singleton_method("all", function!(all, 0))?;
    natives!(class, devices / 1, unload_compiler / 0);
    Ok(())
}
