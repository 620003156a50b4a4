//! `OpenCL::BufferPool`, the buffers of a `MemoryPool`.

use super::context::Context;
use super::element_type::ElementType;
use super::interpreter::with_vm;
use super::memory::{Memory, wrap_lease};
use super::wrapper::{Reference, Wrapper};
use clverbs_opencl::{self as cl, Resource};
use magnus::{Error, Object, RModule, Ruby, Value, function};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

#[magnus::wrap(class = "OpenCL::BufferPool", free_immediately, wb_protected)]
struct BufferPool(Reference<Arc<cl::Pool>>);

impl BufferPool {
    fn get(&self, ruby: &Ruby) -> Result<Arc<cl::Pool>, Error> {
        self.0.get(ruby, "pool")
    }
}

fn new(ruby: &Ruby, context: &Context, capacity: usize) -> Result<BufferPool, Error> {
    Ok(BufferPool(Reference::new(cl::Pool::new(&context.get(ruby)?, capacity))))
}

fn reuse(ruby: &Ruby, own: &BufferPool, size: usize, element: &ElementType) -> Result<Option<Value>, Error> {
    own.get(ruby)?.reuse(size).map(|lease| wrap_lease(ruby, lease, element.get())).transpose()
}

fn allocate(ruby: &Ruby, own: &BufferPool, size: usize, element: &ElementType) -> Result<Value, Error> {
    let pool = own.get(ruby)?;
    with_vm(ruby, |vm| wrap_lease(ruby, vm.attempt(|| pool.allocate(vm, size))?, element.get()))
}

fn usage(ruby: &Ruby, own: &BufferPool) -> Result<(usize, usize), Error> {
    Ok(own.get(ruby)?.usage())
}

fn trim(ruby: &Ruby, own: &BufferPool) -> Result<(), Error> {
    own.get(ruby).map(|pool| pool.trim())
}

/// Whether a kernel keeps the buffer as an argument.
fn is_bound(ruby: &Ruby, buffer: &Memory) -> Result<bool, Error> {
    Ok(buffer.get(ruby)?.pool_usage().is_some_and(|pool_usage| pool_usage.is_bound()))
}

/// Whether a kernel has been launched on the buffer since this was last asked.
fn take_launched(ruby: &Ruby, buffer: &Memory) -> Result<bool, Error> {
    Ok(buffer.get(ruby)?.pool_usage().is_some_and(|pool_usage| pool_usage.was_launched.swap(false, Relaxed)))
}

pub fn init(ruby: &Ruby, opencl: RModule) -> Result<(), Error> {
    let class = super::define_class::<BufferPool>(ruby, opencl, "BufferPool")?;
    class.define_singleton_method("new", function!(new, 2))?;
    class.define_singleton_method("bound?", function!(is_bound, 1))?;
    class.define_singleton_method("take_launched", function!(take_launched, 1))?;
    methods!(class, reuse / 2, allocate / 2, usage / 0, trim / 0);
    Ok(())
}
