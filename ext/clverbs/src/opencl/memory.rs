//! `OpenCL::Mem`, `OpenCL::Buffer` and `OpenCL::Pipe`.

use super::context::Context;
use super::element_type::ElementType;
use super::interpreter::with_vm;
use super::queue::Queue;
use super::wrapper::{Reference, Wrapper, answer, check};
use super::{Constant, dispatcher};
use clverbs_opencl::{self as cl, Object, Shape};
use magnus::value::ReprValue;
use magnus::{Class, Error, Module, RClass, RModule, RString, Ruby, TypedData, Value};
use std::sync::Arc;

wrapper!(Memory, "OpenCL::Mem", "memory object", element: Option<cl::Type>);

static BUFFER: Constant<RClass> = Constant::new("Buffer");
static IMAGE: Constant<RClass> = Constant::new("Image");
static PIPE: Constant<RClass> = Constant::new("Pipe");

impl Memory {
    pub fn element(&self) -> Option<cl::Type> {
        self.element
    }
}

/// Wraps memory that has just been allocated, and tells the collector of it.
pub fn wrap_new(ruby: &Ruby, core: Arc<cl::Memory>, element: Option<cl::Type>) -> Result<Value, Error> {
    let external_bytes = if core.parent().is_some() { 0 } else { core.size() };
    wrap(ruby, core, element, external_bytes)
}

pub fn wrap_lease(ruby: &Ruby, lease: Arc<cl::Lease>, element: cl::Type) -> Result<Value, Error> {
    let (core, address) = (lease.memory.clone(), lease.memory.address());
    let memory = Memory { reference: Reference::leased(core, lease), address, element: Some(element) };
    Ok(ruby.wrap_as(memory, BUFFER.get(ruby)?).as_value())
}

pub fn wrap(
    ruby: &Ruby,
    core: Arc<cl::Memory>,
    element: Option<cl::Type>,
    external_bytes: usize,
) -> Result<Value, Error> {
    let class = match core.shape {
        Shape::Buffer => &BUFFER,
        Shape::Image(_) => &IMAGE,
        Shape::Pipe => &PIPE,
    };
    let address = core.address();
    let memory = Memory { reference: Reference::with_external_memory(ruby, core, external_bytes), address, element };
    Ok(ruby.wrap_as(memory, class.get(ruby)?).as_value())
}

fn new_reference(ruby: &Ruby, own: &Memory) -> Result<Value, Error> {
    wrap(ruby, own.get(ruby)?, own.element, 0)
}

fn associated_memobject(ruby: &Ruby, own: &Memory) -> Result<Option<Value>, Error> {
    own.get(ruby)?.parent().map(|parent| wrap(ruby, parent.clone(), own.element, 0)).transpose()
}

fn sub_buffer(ruby: &Ruby, own: &Memory, flags: u64, origin: usize, size: usize) -> Result<Value, Error> {
    let parent = own.get(ruby)?;
    with_vm(ruby, |vm| wrap_new(ruby, vm.attempt(|| parent.sub_buffer(vm, flags, origin, size))?, own.element))
}

fn create_pipe(ruby: &Ruby, own: &Context, flags: u64, packet_size: u32, packets: u32) -> Result<Value, Error> {
    let context = own.get(ruby)?;
    with_vm(ruby, |vm| {
        wrap_new(ruby, vm.attempt(|| cl::Memory::pipe(vm, &context, flags, packet_size, packets))?, None)
    })
}

fn query_pipe(ruby: &Ruby, own: &Memory, property: u32) -> Result<RString, Error> {
    answer(ruby, own.get(ruby)?.query_pipe(property))
}

fn context(ruby: &Ruby, own: &Memory) -> Result<Context, Error> {
    Ok(own.get(ruby)?.context().clone().into())
}

fn size(ruby: &Ruby, own: &Memory) -> Result<usize, Error> {
    Ok(own.get(ruby)?.size())
}

fn element(own: &Memory) -> Option<ElementType> {
    own.element.map(ElementType::from)
}

fn retype(ruby: &Ruby, own: &Memory, element: &ElementType) -> Result<Value, Error> {
    wrap(ruby, own.get(ruby)?, Some(element.get()), 0)
}

fn idle_queue(ruby: &Ruby, own: &Memory) -> Result<Queue, Error> {
    let memory = own.get(ruby)?;
    with_vm(ruby, |vm| {
        vm.has_waited.set(true);
        vm.check(memory.context().idle_queue(vm, &*memory)).map(Queue::from)
    })
}

fn on_destroy(ruby: &Ruby, own: &Memory, token: u64) -> Result<(), Error> {
    check(ruby, own.get(ruby)?.on_destroy(dispatcher::destructor_callback(token)))
}

pub fn init(ruby: &Ruby, opencl: RModule) -> Result<(), Error> {
    let class = Memory::define_class(ruby, opencl)?;
    methods!(class, context / 0, size / 0, associated_memobject / 0);
    natives!(class, new_reference / 0, idle_queue / 0, on_destroy / 1);

    let buffer = opencl.define_class("Buffer", class)?;
    buffer.undef_default_alloc_func();
    natives!(buffer, element / 0, retype / 1, sub_buffer / 3);

    let pipe = opencl.define_class("Pipe", class)?;
    pipe.undef_default_alloc_func();
    natives!(pipe, query_pipe / 1);
    natives!(Context::class(ruby), create_pipe / 3);
    Ok(())
}
