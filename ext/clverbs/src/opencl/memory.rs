//! `OpenCL::Mem` and `OpenCL::Buffer`.

use super::context::Context;
use super::element_type::ElementType;
use super::queue::Queue;
use super::wrapper::{Reference, Wrapper, check};
use super::{constant, dispatcher};
use crate::vm::with_vm;
use clverbs_opencl::{self as cl, Object};
use magnus::value::{Lazy, ReprValue};
use magnus::{Class, Error, Module, RClass, RModule, Ruby, Value};
use std::sync::Arc;

wrapper!(Memory, "OpenCL::Mem", "memory object", element: Option<cl::Type>);

static BUFFER: Lazy<RClass> = Lazy::new(|ruby| constant(ruby, "Buffer"));

impl Memory {
    pub fn element(&self) -> Option<cl::Type> {
        self.element
    }
}

/// Wraps memory that has just been allocated, and tells the collector of it.
pub fn wrap_new(ruby: &Ruby, core: Arc<cl::Memory>, element: Option<cl::Type>) -> Value {
    let (address, size) = (core.address(), core.size());
    ruby.wrap_as(Memory { reference: Reference::weighing(ruby, core, size), address, element }, ruby.get_inner(&BUFFER))
        .as_value()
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
    let twin = Memory { element: Some(element.get()), ..Memory::from(own.get(ruby)?) };
    Ok(ruby.wrap_as(twin, ruby.get_inner(&BUFFER)).as_value())
}

fn idle_queue(ruby: &Ruby, own: &Memory) -> Result<Queue, Error> {
    with_vm(ruby, |vm| vm.check(own.get(ruby)?.idle_queue(vm)).map(Queue::from))
}

fn on_destroy(ruby: &Ruby, own: &Memory, token: u64) -> Result<(), Error> {
    check(ruby, own.get(ruby)?.on_destroy(dispatcher::farewell(token)))
}

pub fn init(ruby: &Ruby, opencl: RModule) -> Result<(), Error> {
    let class = Memory::define_class(ruby, opencl)?;
    methods!(class, context / 0, size / 0);
    natives!(class, idle_queue / 0, on_destroy / 1);

    let buffer = opencl.define_class("Buffer", class)?;
    buffer.undef_default_alloc_func();
    natives!(buffer, element / 0, retype / 1);
    Ok(())
}
