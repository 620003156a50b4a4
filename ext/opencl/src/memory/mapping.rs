//! Buffers mapped into the host's address space, which is also how pinned memory is had.

use super::{HostMemory, Memory};
use crate::driver::{self, Raw};
use crate::queue::{Command, Tail, enqueue};
use crate::resource::holds;
use crate::{Context, Interpreter, Order, Queue, Resource, Result};
use opencl3::event::{CL_COMMAND_MAP_BUFFER, CL_COMMAND_UNMAP_MEM_OBJECT};
use opencl3::memory::{CL_MAP_READ, CL_MAP_WRITE, CL_MEM_ALLOC_HOST_PTR};
use std::sync::Arc;

/// A mapped range. It is unmapped when the last user is gone.
struct Mapping {
    queue: Arc<Queue>,
    memory: Arc<Memory>,
    address: usize,
}

impl Resource for Mapping {
    fn is_pinned(&self) -> bool {
        true
    }
}

impl Mapping {
    fn enqueue_unmap(&self, tail: &Tail<'_>) -> Result<()> {
        // SAFETY: the address came from mapping this object, and is unmapped once.
        unsafe { enqueue!(tail, clEnqueueUnmapMemObject(self.memory.handle.raw(), self.address as Raw)) }
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        if driver::attended() {
            let unmapped =
                self.queue.submit(Command::new(CL_COMMAND_UNMAP_MEM_OBJECT, holds![self.memory]), &[], |tail| {
                    self.enqueue_unmap(tail)
                });
            let _ = unmapped.and_then(|_| self.queue.flush_pending());
        }
    }
}

impl Queue {
    /// Page-locked memory of undefined contents.
    pub(super) fn pin(self: &Arc<Self>, vm: &dyn Interpreter, size: usize) -> Result<HostMemory> {
        let memory = Memory::buffer(vm, self.context(), CL_MEM_ALLOC_HOST_PTR, size, None)?;
        let mut start = std::ptr::null_mut();
        let event = self.run(vm, Command::new(CL_COMMAND_MAP_BUFFER, holds![memory]), Order::default(), |tail| {
            let (count, after) = (tail.after.len() as u32, driver::first(tail.after));
            let (buffer, flags) = (memory.handle.raw(), CL_MAP_READ | CL_MAP_WRITE);
            // SAFETY: the range is the whole buffer, and the tail is the submit path's.
            start = unsafe {
                create!(clEnqueueMapBuffer(tail.queue, buffer, 0, flags, 0, size, count, after, tail.event))
            }?;
            Ok(())
        })?;
        let mapping = Arc::new(Mapping { queue: self.clone(), memory, address: start as usize });
        event.wait(vm)?;
        // SAFETY: the driver keeps a mapped range until it is unmapped, which only dropping `mapping` does.
        Ok(unsafe { HostMemory::new(start.cast(), size, true, mapping) })
    }
}

impl Context {
    /// Zeroed host memory that the device reaches at the full speed of its bus.
    pub fn pinned_memory(&self, vm: &dyn Interpreter, size: usize) -> Result<HostMemory> {
        let pinned = self.service(&self.devices()[0])?.queue.pin(vm, size)?;
        let start = pinned.target()?;
        vm.unlocked(|| {
            // SAFETY: the range has `size` bytes, and nobody else knows of it yet.
            unsafe { start.write_bytes(0, size) };
            Ok(())
        })?;
        Ok(pinned)
    }
}
