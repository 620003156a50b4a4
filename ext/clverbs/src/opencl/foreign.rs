//! `OpenCL::Foreign`, which wraps other libraries' handles for the drop-in.

use super::wrapper::check;
use super::{context, device, event, kernel, memory, platform, program, queue, sampler};
use clverbs_opencl::Foreign;
use magnus::{Error, IntoValue, Module, Object, RModule, Ruby, Value, function};
use std::sync::Arc;

/// Unless it is to `retain` the handle, it takes the other library's reference over.
fn adopt<C: Foreign>(ruby: &Ruby, address: usize, retain: bool) -> Result<Arc<C>, Error> {
    // SAFETY: a script vouches for a raw address, which is among the exceptions to the safety promise.
    let core = check(ruby, unsafe { C::retain(address as _) })?;
    if !retain {
        // SAFETY: as above.
        unsafe { C::release(address as _) };
    }
    Ok(core)
}

fn wrap<C: Foreign, W: From<Arc<C>> + IntoValue>(ruby: &Ruby, address: usize, retain: bool) -> Result<W, Error> {
    adopt(ruby, address, retain).map(W::from)
}

fn wrap_memory(ruby: &Ruby, address: usize, retain: bool) -> Result<Value, Error> {
    memory::wrap(ruby, adopt(ruby, address, retain)?, None, 0)
}

pub fn init(_: &Ruby, opencl: RModule) -> Result<(), Error> {
    let foreign = opencl.define_module("Foreign")?;
    foreign.define_singleton_method("platform", function!(wrap::<_, platform::Platform>, 2))?;
    foreign.define_singleton_method("device", function!(wrap::<_, device::Device>, 2))?;
    foreign.define_singleton_method("context", function!(wrap::<_, context::Context>, 2))?;
    foreign.define_singleton_method("command_queue", function!(wrap::<_, queue::Queue>, 2))?;
    foreign.define_singleton_method("event", function!(wrap::<_, event::Event>, 2))?;
    foreign.define_singleton_method("sampler", function!(wrap::<_, sampler::Sampler>, 2))?;
    foreign.define_singleton_method("program", function!(wrap::<_, program::Program>, 2))?;
    foreign.define_singleton_method("kernel", function!(wrap::<_, kernel::Kernel>, 2))?;
    foreign.define_singleton_method("mem", function!(wrap_memory, 2))
}
