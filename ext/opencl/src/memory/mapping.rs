//! Memory objects mapped into the host's address space, which is also how pinned memory is had.

use super::rectangle::{Placement, Triple};
use super::{HostMemory, Memory};
use crate::driver::{self, Raw};
use crate::error::{ensure, refusal};
use crate::queue::{Command, EnqueueArgs, enqueue, pending_on};
use crate::resource::{Provenance, holds};
use crate::{Context, Error, Event, Interpreter, Queue, Resource, Result, WaitOptions};
use opencl3::event::{CL_COMMAND_MAP_BUFFER, CL_COMMAND_MAP_IMAGE, CL_COMMAND_UNMAP_MEM_OBJECT};
use opencl3::memory::{CL_MAP_READ, CL_MAP_WRITE, CL_MAP_WRITE_INVALIDATE_REGION, CL_MEM_ALLOC_HOST_PTR};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A mapped range. If the script does not unmap it, that happens when its last user is gone.
pub struct Mapping {
    queue: Arc<Queue>,
    memory: Arc<Memory>,
    address: usize,
    map_event: Arc<Event>,
    unmapped: AtomicBool,
}

/// A map command, and the memory that it brings.
pub struct Mapped {
    pub event: Arc<Event>,
    pub host: HostMemory,
    /// Of rows and slices, for an image.
    pub pitches: [usize; 2],
}

impl Resource for Mapping {
    fn check_usable(&self) -> Result<()> {
        if self.unmapped.load(Relaxed) { Err(Error::Released("the memory has been unmapped".into())) } else { Ok(()) }
    }

    fn reach(&self, _: Range<usize>, _: bool) -> Result<Option<Arc<Event>>> {
        self.check_usable().map(|()| Some(self.map_event.clone()))
    }

    fn provenance(&self) -> Provenance<'_> {
        Provenance::Mapped(self)
    }
}

impl Mapping {
    /// Whether it is pinned memory, whose buffer no script has, and which none can therefore unmap.
    pub(super) fn is_permanent(&self) -> bool {
        self.memory.is_hidden
    }

    fn enqueue_unmap(&self, args: &EnqueueArgs<'_>) -> Result<()> {
        self.check_usable()?;
        // SAFETY: the address came from mapping this object, and is unmapped once.
        unsafe { enqueue!(args, clEnqueueUnmapMemObject(self.memory.handle.raw(), self.address as Raw)) }?;
        self.unmapped.store(true, Relaxed);
        Ok(())
    }

    fn unmap_command(&self) -> Command<'static> {
        Command::new(CL_COMMAND_UNMAP_MEM_OBJECT, holds![self.memory])
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        if driver::may_call_driver() && !*self.unmapped.get_mut() {
            // The code that the collector has interrupted did not cause this, and must not be charged for it.
            let (command, after) = (self.unmap_command().unmeasured(), unfinished([self.map_event.clone()]));
            let unmapped = self.queue.submit(command, &after, |args| self.enqueue_unmap(args));
            let _ = unmapped.and_then(|_| self.queue.flush_pending());
        }
    }
}

/// A wait list that leaves out what has ended, since a failed command in it would be refused.
pub(super) fn unfinished(events: impl IntoIterator<Item = Arc<Event>>) -> Vec<Arc<Event>> {
    events.into_iter().filter(|event| !event.has_ended()).collect()
}

/// No flags at all ask for both reading and writing.
pub(super) fn maps_for_writing(flags: u64) -> bool {
    flags == 0 || flags & (CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION) != 0
}

impl Queue {
    pub fn map_buffer(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        (buffer, offset): (&Arc<Memory>, usize),
        size: usize,
        flags: u64,
        order: WaitOptions<'_>,
    ) -> Result<Mapped> {
        buffer.check_range(self.context(), offset, size)?;
        ensure!(size > 0, CL_INVALID_VALUE, "no bytes at offset {offset} cannot be mapped");
        self.map(vm, (CL_COMMAND_MAP_BUFFER, buffer), flags, order, |args| {
            let (count, after, raw) = (args.after.len() as u32, driver::first(args.after), buffer.handle.raw());
            // SAFETY: the range was checked, and the arguments are the submit path's.
            let start = unsafe {
                create!(clEnqueueMapBuffer(args.queue, raw, 0, flags, offset, size, count, after, args.event))
            }?;
            Ok((start, size, [0; 2]))
        })
    }

    pub fn map_image(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        (image, origin): (&Arc<Memory>, Triple),
        region: Triple,
        flags: u64,
        order: WaitOptions<'_>,
    ) -> Result<Mapped> {
        let geometry = image.check_region(self.context(), origin, region)?;
        self.map(vm, (CL_COMMAND_MAP_IMAGE, image), flags, order, |args| {
            let (count, after, raw) = (args.after.len() as u32, driver::first(args.after), image.handle.raw());
            let (origin, area, (mut row, mut slice)) = (origin.as_ptr(), region.as_ptr(), (0, 0));
            // SAFETY: the region was checked, and the arguments are the submit path's.
            let start = unsafe {
                create!(clEnqueueMapImage(
                    args.queue,
                    raw,
                    0,
                    flags,
                    origin,
                    area,
                    &raw mut row,
                    &raw mut slice,
                    count,
                    after,
                    args.event
                ))
            }?;
            // The command is enqueued, so it is too late to fail: pitches that make no sense leave nothing in reach.
            let size = geometry.span(Placement { origin: [0; 3], pitches: [row, slice] }, region).unwrap_or(0);
            Ok((start, size, [row, slice]))
        })
    }

    fn map(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        (kind, memory): (u32, &Arc<Memory>),
        flags: u64,
        order: WaitOptions<'_>,
        enqueue: impl FnOnce(&EnqueueArgs<'_>) -> Result<(Raw, usize, [usize; 2])>,
    ) -> Result<Mapped> {
        let mut found = (std::ptr::null_mut(), 0, [0; 2]);
        let event = self.run(vm, Command::new(kind, holds![memory]), WaitOptions::after(order.after), |args| {
            found = enqueue(args).map_err(|error| error.about(format_args!("flags {flags:#x}")))?;
            Ok(())
        })?;
        let (start, size, pitches) = found;
        let (queue, memory, map_event) = (self.clone(), memory.clone(), event.clone());
        let mapping =
            Arc::new(Mapping { queue, memory, address: start as usize, map_event, unmapped: AtomicBool::new(false) });
        if order.blocking {
            event.wait(vm)?;
        }
        // SAFETY: the driver keeps the range until it is unmapped, after which `mapping` lets nothing reach it.
        let host = unsafe { HostMemory::new(start.cast(), size, maps_for_writing(flags), mapping) };
        Ok(Mapped { event, host, pitches })
    }

    /// The unmap comes after the map itself, and after every command that reads or writes the mapped memory.
    pub fn unmap(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        memory: &Arc<Memory>,
        host: &HostMemory,
        order: WaitOptions<'_>,
    ) -> Result<Arc<Event>> {
        let mapping = match host.owner.provenance() {
            Provenance::Mapped(mapping)
                if Arc::ptr_eq(&mapping.memory, memory) && mapping.address == host.address() =>
            {
                mapping
            }
            _ => return Err(refusal!(CL_INVALID_VALUE, "that is not what mapping this memory object gave")),
        };
        self.context().check_owns("memory object", memory.context())?;
        let users = || unfinished(pending_on(mapping.storage()).into_iter().chain([mapping.map_event.clone()]));
        self.run_after(vm, mapping.unmap_command(), order, users, |args| mapping.enqueue_unmap(args))
    }

    /// Page-locked memory of undefined contents.
    pub(super) fn pin(self: &Arc<Self>, vm: &dyn Interpreter, size: usize) -> Result<HostMemory> {
        let mut memory = Memory::buffer(vm, self.context(), CL_MEM_ALLOC_HOST_PTR, size, None)?;
        Arc::get_mut(&mut memory).expect("a new buffer is not shared").is_hidden = true;
        Ok(self.map_buffer(vm, (&memory, 0), size, CL_MAP_READ | CL_MAP_WRITE, WaitOptions::BLOCKING)?.host)
    }
}

impl Context {
    /// Zeroed host memory that the device reaches at the full speed of its bus.
    pub fn pinned_memory(&self, vm: &dyn Interpreter, size: usize) -> Result<HostMemory> {
        let pinned = self.internal_queue(&self.devices()[0])?.queue.pin(vm, size)?;
        let start = pinned.target()?;
        vm.unlocked(|| {
            // SAFETY: the range has `size` bytes, and nobody else knows of it yet.
            unsafe { start.write_bytes(0, size) };
            Ok(())
        })?;
        Ok(pinned)
    }
}
