//! `OpenCL::Device`.

use super::platform::Platform;
use super::wrapper::{Wrapper, answer, check, wrap_all};
use magnus::{Error, RArray, RModule, RString, Ruby};

wrapper!(Device, "OpenCL::Device", "device");

fn platform(ruby: &Ruby, own: &Device) -> Result<Platform, Error> {
    Ok(own.get(ruby)?.platform().clone().into())
}

fn parent_device(ruby: &Ruby, own: &Device) -> Result<Option<Device>, Error> {
    Ok(own.get(ruby)?.parent().cloned().map(Device::from))
}

fn partition(ruby: &Ruby, own: &Device, properties: Vec<isize>) -> Result<RArray, Error> {
    Ok(wrap_all::<_, Device>(ruby, check(ruby, own.get(ruby)?.partition(&properties))?))
}

fn partition_ext(ruby: &Ruby, own: &Device, properties: Vec<isize>) -> Result<RArray, Error> {
    Ok(wrap_all::<_, Device>(ruby, check(ruby, own.get(ruby)?.partition_ext(&properties))?))
}

fn get_device_and_host_timer(ruby: &Ruby, own: &Device) -> Result<(u64, u64), Error> {
    check(ruby, own.get(ruby)?.timers()).map(Into::into)
}

fn get_host_timer(ruby: &Ruby, own: &Device) -> Result<u64, Error> {
    check(ruby, own.get(ruby)?.host_timer())
}

fn peers(ruby: &Ruby, own: &Device) -> Result<RString, Error> {
    answer(ruby, own.get(ruby)?.peers())
}

pub fn init(ruby: &Ruby, opencl: RModule) -> Result<(), Error> {
    let class = Device::define_class(ruby, opencl)?;
    methods!(class, platform / 0, parent_device / 0, get_device_and_host_timer / 0, get_host_timer / 0);
    natives!(class, partition / 1, partition_ext / 1, peers / 0);
    Ok(())
}
