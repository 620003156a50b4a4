//! `OpenCL::Device`.

use super::platform::Platform;
use super::wrapper::Wrapper;
use magnus::{Error, RModule, Ruby};

wrapper!(Device, "OpenCL::Device", "device");

fn platform(ruby: &Ruby, own: &Device) -> Result<Platform, Error> {
    Ok(own.get(ruby)?.platform().clone().into())
}

pub fn init(ruby: &Ruby, opencl: RModule) -> Result<(), Error> {
    let class = Device::define_class(ruby, opencl)?;
    methods!(class, platform / 0);
    Ok(())
}
