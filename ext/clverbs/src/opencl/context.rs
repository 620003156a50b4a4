//! `OpenCL::Context`.

use super::device::Device;
use super::element_type::ElementType;
use super::event::Event;
use super::host_data::borrow;
use super::interpreter::with_vm;
use super::program::Program;
use super::queue::Queue;
use super::wrapper::{Wrapper, check, wrap_all};
use super::{HostRange, dispatcher, memory};
use crate::vm::{Access, bytes_of, entries};
use clverbs_opencl as cl;
use magnus::value::ReprValue;
use magnus::{Error, Object, RArray, RModule, RString, Ruby, Value};

wrapper!(Context, "OpenCL::Context", "context");

const USE_HOST_PTR: u64 = 8;

fn create(
    ruby: &Ruby,
    _class: Value,
    devices: Value,
    properties: Vec<isize>,
    listener: Option<u64>,
) -> Result<Context, Error> {
    let devices = Device::unwrap_all(ruby, devices)?;
    with_vm(ruby, |vm| {
        vm.attempt(|| cl::Context::new(vm, devices.clone(), &properties, listener.map(dispatcher::listener)))
            .map(Context::from)
    })
}

fn new_reference(ruby: &Ruby, own: &Context) -> Result<Context, Error> {
    own.get(ruby).map(Context::from)
}

fn devices(ruby: &Ruby, own: &Context) -> Result<RArray, Error> {
    Ok(wrap_all::<_, Device>(ruby, own.get(ruby)?.devices().iter().cloned()))
}

fn create_queue(ruby: &Ruby, own: &Context, device: Value, properties: u64, more: Vec<u64>) -> Result<Queue, Error> {
    let (context, device) = (own.get(ruby)?, Device::unwrap(ruby, device)?);
    with_vm(ruby, |vm| vm.attempt(|| cl::Queue::new(&context, &device, properties, &more)).map(Queue::from))
}

/// The memory of a `host_ptr:` option, borrowed for as long as `flags` need it.
pub fn borrow_initial(ruby: &Ruby, host: Value, flags: u64) -> Result<Option<cl::HostMemory>, Error> {
    let access = if flags & USE_HOST_PTR == 0 { Access::Read } else { Access::Backing };
    (!host.is_nil()).then(|| borrow(ruby, host, access)).transpose()
}

fn create_buffer(
    ruby: &Ruby,
    own: &Context,
    size: usize,
    flags: u64,
    host: Value,
    element: Option<&ElementType>,
) -> Result<Value, Error> {
    let context = own.get(ruby)?;
    with_vm(ruby, |vm| {
        let host = borrow_initial(ruby, host, flags)?;
        let buffer = vm.attempt(|| cl::Memory::buffer(vm, &context, flags, size, host.as_ref()))?;
        memory::wrap_new(ruby, buffer, element.map(ElementType::get))
    })
}

fn pin(ruby: &Ruby, own: &Context, size: usize) -> Result<HostRange, Error> {
    let context = own.get(ruby)?;
    with_vm(ruby, |vm| Ok(HostRange::owning(ruby, vm.attempt(|| context.pinned_memory(vm, size))?)))
}

fn program_from_source(ruby: &Ruby, own: &Context, source: RString) -> Result<Program, Error> {
    check(ruby, cl::Program::from_source(&own.get(ruby)?, &bytes_of(source))).map(Program::from)
}

fn program_from_binaries(
    ruby: &Ruby,
    own: &Context,
    devices: Value,
    binaries: RArray,
) -> Result<(Program, Vec<i32>), Error> {
    let copy = |binary| magnus::TryConvert::try_convert(binary).map(|binary| bytes_of(binary).into_vec());
    let binaries = entries(binaries).map(copy).collect::<Result<Vec<_>, _>>()?;
    let made = cl::Program::from_binaries(&own.get(ruby)?, &Device::unwrap_all(ruby, devices)?, &binaries);
    check(ruby, made).map(|(program, statuses)| (program.into(), statuses))
}

fn program_from_il(ruby: &Ruby, own: &Context, il: RString) -> Result<Program, Error> {
    check(ruby, cl::Program::from_il(&own.get(ruby)?, &bytes_of(il))).map(Program::from)
}

fn program_from_built_in_kernels(
    ruby: &Ruby,
    own: &Context,
    devices: Value,
    names: Vec<String>,
) -> Result<Program, Error> {
    check(ruby, cl::Program::from_built_in_kernels(&own.get(ruby)?, &Device::unwrap_all(ruby, devices)?, &names))
        .map(Program::from)
}

fn link(ruby: &Ruby, own: &Context, inputs: Value, devices: Value, options: String) -> Result<Program, Error> {
    let (context, inputs, devices) =
        (own.get(ruby)?, Program::unwrap_all(ruby, inputs)?, Device::unwrap_all(ruby, devices)?);
    with_vm(ruby, |vm| vm.check(cl::Program::link(vm, &context, &devices, &options, &inputs)).map(Program::from))
}

fn set_default_queue(ruby: &Ruby, own: &Context, device: Value, queue: Value) -> Result<(), Error> {
    check(ruby, own.get(ruby)?.set_default_queue(&*Device::unwrap(ruby, device)?, &*Queue::unwrap(ruby, queue)?))
}

fn on_destroy(ruby: &Ruby, own: &Context, token: u64) -> Result<(), Error> {
    check(ruby, own.get(ruby)?.on_destroy(dispatcher::destructor_callback(token)))
}

fn create_user_event(ruby: &Ruby, own: &Context) -> Result<Event, Error> {
    check(ruby, cl::Event::user(&own.get(ruby)?)).map(Event::from)
}

pub fn init(ruby: &Ruby, opencl: RModule) -> Result<(), Error> {
    let class = Context::define_class(ruby, opencl)?;
    natives!(class.singleton_class()?, create / 3);
    methods!(class, devices / 0, create_user_event / 0);
    natives!(
        class,
        new_reference / 0,
        create_queue / 3,
        create_buffer / 4,
        pin / 1,
        program_from_source / 1,
        program_from_binaries / 2
    );
    natives!(
        class,
        program_from_il / 1,
        program_from_built_in_kernels / 2,
        link / 3,
        set_default_queue / 2,
        on_destroy / 1
    );
    Ok(())
}
