//! Reading, writing, copying and filling buffers.

use super::{HostMemory, Memory};
use crate::driver::Raw;
use crate::error::ensure;
use crate::queue::{Command, EnqueueArgs, enqueue, pending_on};
use crate::resource::holds;
use crate::{Context, Event, Interpreter, Queue, Resource, Result, WaitOptions, lock};
use clverbs_trace::{Role, probe};
use opencl3::event::{
    CL_COMMAND_COPY_BUFFER, CL_COMMAND_FILL_BUFFER, CL_COMMAND_MIGRATE_MEM_OBJECTS, CL_COMMAND_READ_BUFFER,
    CL_COMMAND_WRITE_BUFFER,
};
use std::sync::{Arc, Weak};

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    /// From the device to the host.
    Read,
    Write,
}

impl Direction {
    pub(super) fn choose<T>(self, read: T, write: T) -> T {
        if self == Self::Read { read } else { write }
    }

    pub(super) fn command_type(self) -> u32 {
        self.choose(CL_COMMAND_READ_BUFFER, CL_COMMAND_WRITE_BUFFER)
    }

    pub(super) fn sides(self, host: &HostMemory) -> HostSides<'_> {
        HostSides { source: self.choose(None, Some(host)), target: self.choose(Some(host), None) }
    }

    /// The address of `host`, if it allows what this direction does to it.
    pub(super) fn host_side(self, host: &HostMemory) -> Result<Raw> {
        Ok(match self {
            Self::Read => host.target()?.cast(),
            Self::Write => host.source()?.cast_mut().cast(),
        })
    }
}

/// The host memory that a command reads, and that which it writes.
pub(super) struct HostSides<'a> {
    pub source: Option<&'a HostMemory>,
    pub target: Option<&'a HostMemory>,
}

/// All of `host`, to or from a checked range of a buffer.
pub(super) struct Transfer<'a> {
    pub direction: Direction,
    pub buffer: &'a Arc<Memory>,
    pub offset: usize,
    pub host: HostMemory,
}

impl Transfer<'_> {
    pub fn command(&self) -> Command<'static> {
        Command::new(self.direction.command_type(), holds![self.buffer, self.host.owner]).moving(self.host.size())
    }

    pub fn enqueue(&self, args: &EnqueueArgs<'_>) -> Result<()> {
        let (buffer, offset, size) = (self.buffer.handle.raw(), self.offset, self.host.size());
        let host = self.direction.host_side(&self.host)?;
        // SAFETY: both ranges were checked, and the command holds both until it ends.
        unsafe {
            match self.direction {
                Direction::Read => enqueue!(args, clEnqueueReadBuffer(buffer, 0, offset, size, host)),
                Direction::Write => enqueue!(args, clEnqueueWriteBuffer(buffer, 0, offset, size, host)),
            }
        }
        .map_err(|error| error.about(format_args!("{size} bytes at offset {offset}")))
    }
}

impl Queue {
    /// Moves all of `host` from or to `buffer` at `offset`.
    pub fn transfer(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        direction: Direction,
        (buffer, offset): (&Arc<Memory>, usize),
        host: HostMemory,
        order: WaitOptions<'_>,
    ) -> Result<Arc<Event>> {
        buffer.check_range(self.context(), offset, host.size())?;
        direction.host_side(&host)?;
        if host.size() == 0 {
            return self.skip(vm, order);
        }
        let transfer = Transfer { direction, buffer, offset, host };
        // NVIDIA's driver finishes a large transfer inside the call anyway, more slowly and deaf to interrupts.
        let would_block = order.blocking
            || self.traits.blocks_in_enqueue
                && order.after.iter().all(|event| event.queue().is_some_and(|queue| Arc::ptr_eq(queue, self)));
        if would_block && !self.context().has_pending_user_event() {
            if let Some(event) = self.stage(vm, &transfer, order.after)? {
                return Ok(event);
            }
        }
        self.run_with_host(vm, transfer.command(), direction.sides(&transfer.host), order, |args| {
            transfer.enqueue(args)
        })
    }

    /// Runs a command that reads or writes `host`. A driver may copy ordinary memory inside the enqueue call, after
    /// waiting there for earlier commands, so that call leaves the lock and a blocking one does that waiting first.
    pub(super) fn run_with_host(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        command: Command<'_>,
        host: HostSides<'_>,
        order: WaitOptions<'_>,
        enqueue: impl FnOnce(&EnqueueArgs<'_>) -> Result<()>,
    ) -> Result<Arc<Event>> {
        let pending_reads = self.traits.copies_writes_early.then_some(&self.context().pending_reads);
        pending_reads.zip(host.source).map_or(Ok(()), |(reads, source)| reads.wait_for(vm, source))?;
        let is_drivers = [host.source, host.target].into_iter().flatten().any(HostMemory::is_drivers);
        // The lock also keeps a user event from failing between the check of the wait list and the call.
        let event = if is_drivers || !self.traits.is_discrete && self.context().has_pending_user_event() {
            self.run(vm, command, WaitOptions::after(order.after), enqueue)?
        } else {
            let is_clear = order.after.is_empty() && self.is_idle();
            if order.blocking && self.traits.is_discrete && !is_clear && !self.context().has_pending_user_event() {
                self.marker(vm, order.after)?.await_end(vm)?;
            }
            self.admit(vm, order.after)?;
            vm.unlocked(|| self.submit(command, order.after, enqueue))?
        };
        pending_reads.zip(host.target).inspect(|(reads, target)| reads.add(target, &event));
        match order.blocking {
            true => event.wait(vm)?,
            // The host memory is to be let go without a `finish`, so the command must start without one.
            false => self.flush(vm)?,
        }
        Ok(event)
    }

    /// Stands in for a command with nothing to do, which some drivers refuse.
    pub(crate) fn skip(self: &Arc<Self>, vm: &dyn Interpreter, order: WaitOptions<'_>) -> Result<Arc<Event>> {
        let event = self.marker(vm, order.after)?;
        if order.blocking {
            event.wait(vm)?;
        }
        Ok(event)
    }

    pub fn copy(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        (source, from): (&Arc<Memory>, usize),
        (target, to): (&Arc<Memory>, usize),
        size: usize,
        order: WaitOptions<'_>,
    ) -> Result<Arc<Event>> {
        source.check_range(self.context(), from, size)?;
        target.check_range(self.context(), to, size)?;
        if size == 0 {
            return self.skip(vm, order);
        }
        self.run(vm, Command::new(CL_COMMAND_COPY_BUFFER, holds![source, target]).moving(size), order, |args| {
            // SAFETY: both ranges were checked.
            unsafe { enqueue!(args, clEnqueueCopyBuffer(source.handle.raw(), target.handle.raw(), from, to, size)) }
                .map_err(|error| error.about(format_args!("{size} bytes from offset {from} to offset {to}")))
        })
    }

    pub fn migrate(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        objects: &[Arc<Memory>],
        flags: u64,
        order: WaitOptions<'_>,
    ) -> Result<Arc<Event>> {
        self.context().require((1, 2), "clEnqueueMigrateMemObjects")?;
        ensure!(!objects.is_empty(), CL_INVALID_VALUE, "there are no memory objects to migrate");
        objects.iter().try_for_each(|object| self.context().check_owns("memory object", object.context()))?;
        let handles: Vec<_> = objects.iter().map(|object| object.handle.raw()).collect();
        let holds = objects.iter().map(|object| object.clone() as Arc<dyn Resource>).collect();
        self.run(vm, Command::new(CL_COMMAND_MIGRATE_MEM_OBJECTS, holds), order, |args| {
            // SAFETY: the objects are alive, and this context's.
            unsafe { enqueue!(args, clEnqueueMigrateMemObjects(handles.len() as u32, handles.as_ptr(), flags)) }
        })
    }

    pub fn fill(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        (buffer, offset): (&Arc<Memory>, usize),
        size: usize,
        pattern: &[u8],
        order: WaitOptions<'_>,
    ) -> Result<Arc<Event>> {
        self.context().require((1, 2), "clEnqueueFillBuffer")?;
        buffer.check_range(self.context(), offset, size)?;
        check_pattern(pattern, offset, size)?;
        if size == 0 {
            return self.skip(vm, order);
        }
        self.run(vm, Command::new(CL_COMMAND_FILL_BUFFER, holds![buffer]).moving(size), order, |args| {
            // SAFETY: the range was checked, and the driver copies the pattern before it returns.
            unsafe {
                enqueue!(
                    args,
                    clEnqueueFillBuffer(buffer.handle.raw(), pattern.as_ptr().cast(), pattern.len(), offset, size)
                )
            }
        })
    }
}

pub(super) fn check_pattern(pattern: &[u8], offset: usize, size: usize) -> Result<()> {
    let len = pattern.len();
    ensure!(
        len.is_power_of_two() && len <= 128,
        CL_INVALID_VALUE,
        "a fill pattern has 1, 2, 4, ... or 128 bytes, not {len}"
    );
    ensure!(
        offset % len == 0 && size % len == 0,
        CL_INVALID_VALUE,
        "offset {offset} and size {size} must be multiples of the pattern's {len} bytes"
    );
    Ok(())
}

impl Context {
    /// Waits for all work enqueued so far on `resource`, on whichever queues, and gives a queue on which a command
    /// starts at once. So it never waits behind work that has nothing to do with it.
    pub fn idle_queue(&self, vm: &dyn Interpreter, resource: &dyn Resource) -> Result<Arc<Queue>> {
        // Another library's commands may use anything. Behind a user event they cannot be waited for.
        let exposed = if self.has_pending_user_event() { Vec::new() } else { lock(&self.exposed_queues).clone() };
        exposed.iter().filter_map(Weak::upgrade).try_for_each(|queue| queue.finish(vm))?;
        let pending = pending_on(resource.storage());
        let span = (!pending.is_empty()).then(|| probe::call("clWaitForEvents", Role::OpenclCall));
        Event::wait_for_all(vm, &pending)?;
        drop(span);
        let last_device = pending.first().and_then(|event| event.queue()).map(|queue| queue.device());
        Ok(self.internal_queue(last_device.unwrap_or(&self.devices()[0]))?.queue.clone())
    }
}
