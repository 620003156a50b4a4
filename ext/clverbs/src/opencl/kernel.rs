//! `OpenCL::Kernel`.

use super::context::Context;
use super::device::Device;
use super::event::Event;
use super::interpreter::with_vm;
use super::program::Program;
use super::wrapper::{Wrapper, answer, check};
use super::{argument, launch};
use magnus::{Error, Module, RModule, RString, Ruby, Value, method};

wrapper!(Kernel, "OpenCL::Kernel", "kernel");

fn context(ruby: &Ruby, own: &Kernel) -> Result<Context, Error> {
    Ok(own.get(ruby)?.context().clone().into())
}

fn program(ruby: &Ruby, own: &Kernel) -> Result<Program, Error> {
    Ok(own.get(ruby)?.program().clone().into())
}

fn signature(ruby: &Ruby, own: &Kernel) -> Result<String, Error> {
    Ok(own.get(ruby)?.signature())
}

fn query_work_group(ruby: &Ruby, own: &Kernel, device: Value, property: u32) -> Result<RString, Error> {
    answer(ruby, own.get(ruby)?.query_work_group(&*Device::unwrap(ruby, device)?, property))
}

fn query_parameter(ruby: &Ruby, own: &Kernel, index: usize, property: u32) -> Result<RString, Error> {
    answer(ruby, own.get(ruby)?.query_parameter(index, property))
}

fn query_sub_group(
    ruby: &Ruby,
    own: &Kernel,
    device: Value,
    property: u32,
    input: Vec<usize>,
    count: usize,
) -> Result<Vec<usize>, Error> {
    check(ruby, own.get(ruby)?.query_sub_group(&*Device::unwrap(ruby, device)?, property, &input, count))
}

fn clone(ruby: &Ruby, own: &Kernel) -> Result<Kernel, Error> {
    check(ruby, own.get(ruby)?.duplicate()).map(Kernel::from)
}

fn set_arg(ruby: &Ruby, own: &Kernel, index: usize, value: Value) -> Result<(), Error> {
    let kernel = own.get(ruby)?;
    with_vm(ruby, |vm| {
        vm.check(kernel.set(index, argument::convert(vm, &kernel, index, value)?))?;
        argument::conclude(vm, &[value])
    })
}

/// `call(queue, global_work_size, *arguments, options = {})`
fn call(ruby: &Ruby, own: &Kernel, values: &[Value]) -> Result<Event, Error> {
    launch::with_arguments(ruby, &own.get(ruby)?, values, false)
}

/// As `call`, but the arguments stay set.
fn enqueue_with_args(ruby: &Ruby, own: &Kernel, values: &[Value]) -> Result<Event, Error> {
    launch::with_arguments(ruby, &own.get(ruby)?, values, true)
}

fn expose(ruby: &Ruby, own: &Kernel) -> Result<usize, Error> {
    Ok(own.get(ruby)?.expose())
}

pub fn init(ruby: &Ruby, opencl: RModule) -> Result<(), Error> {
    let class = Kernel::define_class(ruby, opencl)?;
    methods!(class, context / 0, program / 0, signature / 0, clone / 0);
    class.define_method("call", method!(call, -1))?;
    class.define_method("enqueue_with_args", method!(enqueue_with_args, -1))?;
    natives!(class, query_work_group / 2, query_parameter / 2, query_sub_group / 4, set_arg / 2, expose / 0);
    Ok(())
}
