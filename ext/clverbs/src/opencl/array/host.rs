//! Ruby, as the array core sees it during one method call.

use super::engine::ArrayCore;
use crate::opencl::interpreter::{Vm, with_vm};
use crate::opencl::queue::Queue;
use crate::opencl::wrapper::Wrapper;
use crate::opencl::{constant, exception};
use crate::vm::downcast_ref;
use clverbs_array as array;
use clverbs_opencl as cl;
use magnus::value::ReprValue;
use magnus::{Error, Ruby, Value, kwargs};
use std::sync::Arc;

pub struct Host<'a> {
    pub vm: &'a Vm<'a>,
    core: &'a ArrayCore,
}

#[inline]
pub fn with_host<T>(
    ruby: &Ruby,
    core: &ArrayCore,
    call: impl FnOnce(&Host<'_>) -> array::Result<T>,
) -> Result<T, Error> {
    if cl::forked() {
        return Err(exception(ruby, cl::Error::Forked));
    }
    with_vm(ruby, |vm| match call(&Host { vm, core }) {
        Ok(value) => Ok(value),
        Err(array::Error::Device(error)) => vm.check(Err(error)),
        Err(array::Error::Shape(message)) => Err(Error::new(constant(ruby, "ShapeError")?, message)),
        Err(error @ array::Error::Overlap) => Err(Error::new(ruby.exception_arg_error(), error.to_string())),
    })
}

impl Host<'_> {
    /// The context's own, which is made again if the script has released it.
    fn queue(&self) -> Result<Arc<cl::Queue>, Error> {
        let ruby = self.vm.ruby;
        let mut queue = ruby.get_inner(self.core.queue.get());
        if downcast_ref::<Queue>(&queue).is_none_or(|known| known.reference().is_released()) {
            queue = ruby.get_inner(self.core.owner).funcall("queue", ())?;
            self.core.queue.set(queue.into());
        }
        Queue::unwrap(ruby, queue)
    }
}

impl array::Host for Host<'_> {
    fn vm(&self) -> &dyn cl::Interpreter {
        self.vm
    }

    fn lock(&self) -> cl::Result<Arc<cl::Queue>> {
        let (queue, lock) = (self.queue(), self.vm.ruby.get_inner(self.core.lock));
        queue.and_then(|queue| lock.lock().map(|()| queue)).map_err(|error| self.vm.interrupt(error))
    }

    fn unlock(&self) {
        // It fails only for a thread that does not have the lock.
        let _ = self.vm.ruby.get_inner(self.core.lock).unlock();
    }

    fn collect_garbage(&self, is_full: bool) -> cl::Result<()> {
        let options = kwargs!(self.vm.ruby, "full_mark" => is_full, "immediate_sweep" => true);
        let collected = self.vm.ruby.module_gc().funcall::<_, _, Value>("start", (options,));
        collected.map(drop).map_err(|error| self.vm.interrupt(error))
    }

    fn attempt(&self, call: &mut dyn FnMut() -> cl::Result<()>) -> cl::Result<()> {
        self.vm.retry(call)
    }
}
