//! Memory objects, and moving bytes between them and the host.

mod host;
mod image;
mod mapping;
mod pending_reads;
mod pipe;
mod pool;
mod rectangle;
mod staging;
mod svm;
mod transfer;

pub use host::HostMemory;
pub use image::{Description, Format, Geometry};
pub use mapping::{Mapped, Mapping};
pub(crate) use pending_reads::PendingReads;
pub(crate) use pool::BoundArgument;
pub use pool::{Lease, Pool, PoolUsage};
pub use rectangle::{Placement, Triple};
pub(crate) use staging::Staging;
pub use svm::Svm;
pub use transfer::Direction;

use crate::destructor::{DestructorCallback, register};
use crate::driver::{Handle, Raw};
use crate::error::{check_range, ensure, refusal};
use crate::info::{Answer, object};
use crate::{Context, Interpreter, Object, Queue, Resource, Result, retire};
use clverbs_trace::probe::DeviceMemory;
use opencl3::device::CL_DEVICE_MEM_BASE_ADDR_ALIGN;
use opencl3::memory::{CL_BUFFER_CREATE_TYPE_REGION, CL_MEM_ALLOC_HOST_PTR, CL_MEM_COPY_HOST_PTR, CL_MEM_USE_HOST_PTR};
use std::sync::{Arc, OnceLock};

pub struct Memory {
    pub(crate) handle: Handle,
    /// The memory object whose bytes this one shows.
    parent: Option<Arc<Memory>>,
    context: Arc<Context>,
    pub shape: Shape,
    /// Where a sub-buffer starts in its parent.
    origin: usize,
    size: usize,
    /// Of the host memory that kernels work on directly, if they do.
    pub(crate) alignment: Option<usize>,
    is_hidden: bool,
    pool_usage: OnceLock<PoolUsage>,
    _counted: Option<DeviceMemory>,
}

#[derive(Clone, Copy)]
pub enum Shape {
    Buffer,
    Image(Geometry),
    Pipe,
}

object!(Memory, clGetMemObjectInfo);

impl Resource for Memory {
    fn is_used_in_place(&self) -> bool {
        self.alignment.is_some()
    }

    fn pool_usage(&self) -> Option<&PoolUsage> {
        self.pool_usage.get().or_else(|| self.parent.as_ref()?.pool_usage())
    }

    fn storage(&self) -> usize {
        self.parent.as_ref().map_or(self.address(), |parent| parent.storage())
    }
}

impl Memory {
    pub fn buffer(
        vm: &dyn Interpreter,
        context: &Arc<Context>,
        flags: u64,
        size: usize,
        host: Option<&HostMemory>,
    ) -> Result<Arc<Self>> {
        context.check_allocation(size)?;
        Self::create(vm, context, (flags, size, host), (Shape::Buffer, None), |start| {
            // SAFETY: `start` is null or has `size` bytes, which stay for as long as the flags make the driver use them.
            unsafe { create!(clCreateBuffer(context.raw(), flags, size, start)) }
                .map_err(|error| error.about(format_args!("{size} bytes, flags {flags:#x}")))
        })
    }

    pub fn sub_buffer(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        flags: u64,
        origin: usize,
        size: usize,
    ) -> Result<Arc<Self>> {
        self.context.require((1, 1), "clCreateSubBuffer")?;
        self.check_range(&self.context, origin, size)?;
        ensure!(size > 0, CL_INVALID_BUFFER_SIZE, "a sub-buffer cannot be empty");
        ensure!(self.parent.is_none(), CL_INVALID_MEM_OBJECT, "a sub-buffer cannot be divided: divide its parent");
        let is_aligned = |device: &Arc<crate::Device>| {
            device
                .query(CL_DEVICE_MEM_BASE_ADDR_ALIGN)
                .is_ok_and(|bits| origin as u64 % (bits.number() / 8).max(1) == 0)
        };
        ensure!(
            self.context.devices().iter().any(is_aligned),
            CL_MISALIGNED_SUB_BUFFER_OFFSET,
            "a sub-buffer cannot start at {origin}"
        );
        let mut part = Self::create(vm, &self.context, (0, size, None), (Shape::Buffer, Some(self.clone())), |_| {
            // SAFETY: a `cl_buffer_region` is these two sizes, and they were checked.
            unsafe {
                create!(clCreateSubBuffer(
                    self.handle.raw(),
                    flags,
                    CL_BUFFER_CREATE_TYPE_REGION,
                    [origin, size].as_ptr().cast()
                ))
            }
            .map_err(|error| error.about(format_args!("{size} bytes at offset {origin}, flags {flags:#x}")))
        })?;
        Arc::get_mut(&mut part).expect("a new buffer is not shared").origin = origin;
        Ok(part)
    }

    /// Checks `host` against the flags and the `size` that the driver will take of it, and holds it if it is used in place.
    fn create(
        vm: &dyn Interpreter,
        context: &Arc<Context>,
        (flags, size, host): (u64, usize, Option<&HostMemory>),
        (shape, parent): (Shape, Option<Arc<Self>>),
        create: impl FnOnce(Raw) -> Result<Raw>,
    ) -> Result<Arc<Self>> {
        let in_place = flags & CL_MEM_USE_HOST_PTR != 0;
        retire();
        let start =
            match (host.map(|host| host.slice(0, size)).transpose()?, in_place || flags & CL_MEM_COPY_HOST_PTR != 0) {
                (None, false) => std::ptr::null_mut(),
                (Some(host), true) if in_place => {
                    context.require((1, 1), "USE_HOST_PTR").and_then(|()| host.make_resident())?
                }
                (Some(host), true) => host.source()?.cast_mut(),
                _ => {
                    return Err(refusal!(
                        CL_INVALID_HOST_PTR,
                        "host_ptr and one of the flags USE_HOST_PTR and COPY_HOST_PTR go together"
                    ));
                }
            };
        let create = || Ok(Handle::owned(create(start.cast())?, cl3::OpenCl::clReleaseMemObject));
        let handle = if host.is_some_and(|host| !host.is_drivers()) { vm.unlocked(create) } else { create() }?;
        let is_shared = context.devices().iter().any(|device| device.traits().is_ok_and(|traits| !traits.is_discrete));
        let own_alignment = (in_place && is_shared).then(|| 1 << start.addr().trailing_zeros().min(16));
        let alignment = parent.as_ref().map_or(own_alignment, |parent| parent.alignment);
        let is_on_device = parent.is_none() && flags & (CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR) == 0;
        let _counted = is_on_device.then(|| DeviceMemory::new(size));
        let memory = Self { alignment, _counted, ..Self::around(handle, context, (shape, parent), 0, size) };
        if let Some(host) = host.filter(|_| in_place).cloned() {
            memory.on_destroy(Box::new(move || drop(host)))?;
        }
        Ok(Arc::new(memory))
    }

    pub(crate) fn around(
        handle: Handle,
        context: &Arc<Context>,
        (shape, parent): (Shape, Option<Arc<Self>>),
        origin: usize,
        size: usize,
    ) -> Self {
        let context = context.clone();
        Self {
            handle,
            parent,
            context,
            shape,
            origin,
            size,
            alignment: None,
            is_hidden: false,
            pool_usage: OnceLock::new(),
            _counted: None,
        }
    }

    pub fn parent(&self) -> Option<&Arc<Self>> {
        self.parent.as_ref()
    }

    pub fn context(&self) -> &Arc<Context> {
        &self.context
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// Calls `callback` on some thread of the driver's once it has destroyed the object.
    pub fn on_destroy(&self, callback: DestructorCallback) -> Result<()> {
        self.context.require((1, 1), "clSetMemObjectDestructorCallback")?;
        // SAFETY: `register` passes a matching function and argument.
        register(callback, |function, data| unsafe {
            call!(clSetMemObjectDestructorCallback(self.handle.raw(), Some(function), data))
        })
    }

    /// Checks that a queue of `context` may touch this range.
    pub(crate) fn check_range(&self, context: &Context, offset: usize, size: usize) -> Result<()> {
        ensure!(matches!(self.shape, Shape::Buffer), CL_INVALID_MEM_OBJECT, "the memory object is not a buffer");
        context.check_owns("buffer", &self.context)?;
        check_range("a buffer", offset, size, self.size)
    }
}

impl Queue {
    /// A place in a sub-buffer as one in its parent, on a CPU. PoCL crashes on a sub-buffer in some commands.
    pub(crate) fn outermost<'a>(&self, buffer: &'a Arc<Memory>, offset: usize) -> (&'a Arc<Memory>, usize) {
        buffer
            .parent
            .as_ref()
            .filter(|_| self.traits.is_cpu)
            .map_or((buffer, offset), |parent| (parent, buffer.origin + offset))
    }
}
