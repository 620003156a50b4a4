//! `OpenCL::Stock`, the buffers of a `MemoryPool`.

use super::context::Context;
use super::element_type::ElementType;
use super::memory::{Memory, wrap_lease};
use super::wrapper::{Reference, Wrapper};
use crate::vm::with_vm;
use clverbs_opencl::{self as cl, Resource};
use magnus::{Error, Object, RModule, Ruby, Value, function};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

#[magnus::wrap(class = "OpenCL::Stock", free_immediately, wb_protected)]
struct Stock(Reference<Arc<cl::Pool>>);

impl Stock {
    fn get(&self, ruby: &Ruby) -> Result<Arc<cl::Pool>, Error> {
        self.0.get(ruby, "pool")
    }
}

fn new(ruby: &Ruby, context: &Context, capacity: usize) -> Result<Stock, Error> {
    Ok(Stock(Reference::new(cl::Pool::new(&context.get(ruby)?, capacity))))
}

fn reuse(ruby: &Ruby, own: &Stock, size: usize, element: &ElementType) -> Result<Option<Value>, Error> {
    own.get(ruby)?.reuse(size).map(|lease| wrap_lease(ruby, lease, element.get())).transpose()
}

fn allocate(ruby: &Ruby, own: &Stock, size: usize, element: &ElementType) -> Result<Value, Error> {
    let pool = own.get(ruby)?;
    with_vm(ruby, |vm| wrap_lease(ruby, vm.attempt(|| pool.allocate(vm, size))?, element.get()))
}

fn usage(ruby: &Ruby, own: &Stock) -> Result<(usize, usize), Error> {
    Ok(own.get(ruby)?.usage())
}

fn trim(ruby: &Ruby, own: &Stock) -> Result<(), Error> {
    own.get(ruby).map(|pool| pool.trim())
}

/// Whether a kernel keeps the buffer as an argument.
fn is_kept(ruby: &Ruby, buffer: &Memory) -> Result<bool, Error> {
    Ok(buffer.get(ruby)?.tracking().is_some_and(|tracking| tracking.is_kept()))
}

/// Whether a kernel has been launched on the buffer since this was last asked.
fn was_launched(ruby: &Ruby, buffer: &Memory) -> Result<bool, Error> {
    Ok(buffer.get(ruby)?.tracking().is_some_and(|tracking| tracking.was_launched.swap(false, Relaxed)))
}

pub fn init(ruby: &Ruby, opencl: RModule) -> Result<(), Error> {
    let class = super::define_class::<Stock>(ruby, opencl, "Stock")?;
    class.define_singleton_method("new", function!(new, 2))?;
    class.define_singleton_method("kept?", function!(is_kept, 1))?;
    class.define_singleton_method("launched?", function!(was_launched, 1))?;
    methods!(class, reuse / 2, allocate / 2, usage / 0, trim / 0);
    Ok(())
}
