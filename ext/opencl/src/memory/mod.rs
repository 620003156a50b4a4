//! Memory objects, and moving bytes between them and the host.

mod host;
mod mapping;
mod staging;
mod transfer;

pub use host::HostMemory;
pub(crate) use staging::Staging;
pub use transfer::Direction;

use crate::driver::{Handle, Raw};
use crate::error::{check_range, ensure, refusal};
use crate::farewell::{Farewell, register};
use crate::info::object;
use crate::{Context, Interpreter, Resource, Result, retire};
use opencl3::memory::{CL_MEM_COPY_HOST_PTR, CL_MEM_USE_HOST_PTR};
use std::sync::Arc;

pub struct Memory {
    pub(crate) handle: Handle,
    context: Arc<Context>,
    size: usize,
    /// Of the host memory that kernels work on directly, if they do.
    pub(crate) alignment: Option<usize>,
}

object!(Memory, clGetMemObjectInfo);

impl Resource for Memory {}

impl Memory {
    pub fn buffer(
        vm: &dyn Interpreter,
        context: &Arc<Context>,
        flags: u64,
        size: usize,
        host: Option<&HostMemory>,
    ) -> Result<Arc<Self>> {
        let largest = context
            .devices()
            .iter()
            .try_fold(0, |most, device| device.facts().map(|facts| facts.largest_allocation.max(most)))?;
        ensure!(
            (1..=largest).contains(&(size as u64)),
            CL_INVALID_BUFFER_SIZE,
            "a buffer here has 1 to {largest} bytes, not {size}"
        );
        Self::create(vm, context, flags, size, host, |start| {
            // SAFETY: `start` is null or has `size` bytes, which stay for as long as the flags make the driver use them.
            unsafe { create!(clCreateBuffer(context.raw(), flags, size, start)) }
                .map_err(|error| error.about(format_args!("{size} bytes, flags {flags:#x}")))
        })
    }

    /// Checks `host` against the flags and the `size` that the driver will take of it, and holds it if it is used in place.
    fn create(
        vm: &dyn Interpreter,
        context: &Arc<Context>,
        flags: u64,
        size: usize,
        host: Option<&HostMemory>,
        create: impl FnOnce(Raw) -> Result<Raw>,
    ) -> Result<Arc<Self>> {
        let in_place = flags & CL_MEM_USE_HOST_PTR != 0;
        let start =
            match (host.map(|host| host.slice(0, size)).transpose()?, in_place || flags & CL_MEM_COPY_HOST_PTR != 0) {
                (None, false) => std::ptr::null_mut(),
                (Some(host), true) if in_place => host.target()?,
                (Some(host), true) => host.source()?.cast_mut(),
                _ => {
                    return Err(refusal!(
                        CL_INVALID_HOST_PTR,
                        "host_ptr and one of the flags USE_HOST_PTR and COPY_HOST_PTR go together"
                    ));
                }
            };
        if in_place {
            context.require((1, 1), "USE_HOST_PTR")?;
        }
        retire();
        let create = || Ok(Handle::owned(create(start.cast())?, cl3::OpenCl::clReleaseMemObject));
        // Copying takes time. A driver's own host memory could be unmapped meanwhile, so that keeps the lock.
        let handle = if host.is_some_and(|host| !host.owner.is_pinned()) { vm.unlocked(create) } else { create() }?;
        let is_shared = context.devices().iter().any(|device| device.facts().is_ok_and(|facts| !facts.is_discrete));
        let alignment = (in_place && is_shared).then(|| 1 << start.addr().trailing_zeros().min(16));
        let memory = Self { handle, context: context.clone(), size, alignment };
        if let Some(host) = host.filter(|_| in_place).cloned() {
            memory.on_destroy(Box::new(move || drop(host)))?;
        }
        Ok(Arc::new(memory))
    }

    pub fn context(&self) -> &Arc<Context> {
        &self.context
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// Calls `farewell` on some thread of the driver's once it has destroyed the object.
    pub fn on_destroy(&self, farewell: Farewell) -> Result<()> {
        self.context.require((1, 1), "clSetMemObjectDestructorCallback")?;
        // SAFETY: `register` passes a matching function and argument.
        register(farewell, |function, data| unsafe {
            call!(clSetMemObjectDestructorCallback(self.handle.raw(), Some(function), data))
        })
    }

    /// Checks that a queue of `context` may touch this range.
    fn check_range(&self, context: &Context, offset: usize, size: usize) -> Result<()> {
        context.check_owns("buffer", &self.context)?;
        check_range("a buffer", offset, size, self.size)
    }
}
