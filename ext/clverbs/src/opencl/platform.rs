//! `OpenCL::Platform`.

use super::device::Device;
use super::interpreter::with_vm;
use super::wrapper::{Wrapper, check, wrap_all};
use crate::vm::unlocked;
use clverbs_opencl as cl;
use magnus::{Error, Module, Object, RArray, RModule, Ruby, function};

wrapper!(Platform, "OpenCL::Platform", "platform");

fn all(ruby: &Ruby) -> Result<RArray, Error> {
    Ok(wrap_all::<_, Platform>(ruby, check(ruby, cl::Platform::all())?))
}

/// Has the loader start its drivers while other threads go on. It needs nothing of Ruby's half, and leaves a failure
/// for the next call to report.
fn wake_drivers(ruby: &Ruby) -> Result<(), Error> {
    unlocked(ruby, || drop(cl::Platform::all()))
}

fn devices(ruby: &Ruby, own: &Platform, kinds: u64) -> Result<RArray, Error> {
    Ok(wrap_all::<_, Device>(ruby, check(ruby, own.get(ruby)?.devices(kinds))?))
}

fn context_devices(ruby: &Ruby, own: &Platform, kinds: u64) -> Result<RArray, Error> {
    let platform = own.get(ruby)?;
    Ok(wrap_all::<_, Device>(ruby, with_vm(ruby, |vm| vm.check(platform.context_devices(vm, kinds)))?))
}

fn offline_devices(ruby: &Ruby, own: &Platform) -> Result<RArray, Error> {
    let platform = own.get(ruby)?;
    Ok(wrap_all::<_, Device>(ruby, with_vm(ruby, |vm| vm.check(platform.offline_devices(vm)))?))
}

fn unload_compiler(ruby: &Ruby, own: &Platform) -> Result<(), Error> {
    check(ruby, own.get(ruby)?.unload_compiler())
}

pub fn init(ruby: &Ruby, opencl: RModule) -> Result<(), Error> {
    let class = Platform::define_class(ruby, opencl)?;
    let singleton = class.singleton_class()?;
    singleton.define_private_method("native_all", function!(all, 0))?;
    singleton.define_private_method("native_wake_drivers", function!(wake_drivers, 0))?;
    singleton.define_private_method("native_null", function!(|| Platform::from(cl::Platform::null()), 0))?;
    natives!(class, devices / 1, context_devices / 1, offline_devices / 0, unload_compiler / 0);
    Ok(())
}
