//! Copying, filling, mapping and migrating shared virtual memory.

use super::MappedRange;
use crate::driver::Raw;
use crate::error::{ensure, refusal};
use crate::memory::mapping::{maps_for_writing, unfinished};
use crate::memory::transfer::{HostSides, check_pattern};
use crate::queue::{Command, enqueue, pending_on};
use crate::resource::{Holds, Provenance, holds};
use crate::{Context, Direction, Event, HostMemory, Interpreter, Queue, Resource, Result, WaitOptions, lock};
use cl3::ext::*;
use std::sync::Arc;

impl HostMemory {
    /// SVM needs no mapping to be copied by a device, but other memory must be in the host's reach.
    fn copy_side(&self, context: &Context, direction: Direction) -> Result<Raw> {
        match self.owner.provenance() {
            Provenance::Shared(_) => self.svm(context).map(|_| self.address() as Raw),
            _ => direction.host_side(self),
        }
    }
}

impl Queue {
    /// Copies all of `source`. Either side may be ordinary host memory.
    pub fn copy_svm(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        target: &HostMemory,
        source: &HostMemory,
        order: WaitOptions<'_>,
    ) -> Result<Arc<Event>> {
        self.context().require((2, 0), "clEnqueueSVMMemcpy")?;
        let size = source.size();
        target.slice(0, size)?;
        ensure!(
            target.address().abs_diff(source.address()) >= size,
            CL_MEM_COPY_OVERLAP,
            "the {size} bytes to copy overlap their target"
        );
        if size == 0 {
            return self.skip(vm, order);
        }
        let command = Command::new(CL_COMMAND_SVM_MEMCPY, holds![target.owner, source.owner]).moving(size);
        self.run_with_host(vm, command, HostSides { source: Some(source), target: Some(target) }, order, |args| {
            let (to, from) = (
                target.copy_side(self.context(), Direction::Read)?,
                source.copy_side(self.context(), Direction::Write)?,
            );
            // SAFETY: both ranges have `size` bytes, and the command holds both until it ends.
            unsafe { enqueue!(args, clEnqueueSVMMemcpy(0, to, from, size)) }
        })
    }

    pub fn fill_svm(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        range: &HostMemory,
        pattern: &[u8],
        order: WaitOptions<'_>,
    ) -> Result<Arc<Event>> {
        range.svm(self.context())?;
        check_pattern(pattern, range.address() % 128, range.size())?;
        if range.size() == 0 {
            return self.skip(vm, order);
        }
        self.run(vm, Command::new(CL_COMMAND_SVM_MEMFILL, holds![range.owner]).moving(range.size()), order, |args| {
            // SAFETY: the range is live SVM, and the driver copies the pattern before it returns.
            unsafe {
                enqueue!(
                    args,
                    clEnqueueSVMMemFill(range.address() as Raw, pattern.as_ptr().cast(), pattern.len(), range.size())
                )
            }
        })
    }

    pub fn map_svm(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        range: &HostMemory,
        flags: u64,
        order: WaitOptions<'_>,
    ) -> Result<Arc<Event>> {
        let svm = range.svm(self.context())?;
        let event = self.run(
            vm,
            Command::new(CL_COMMAND_SVM_MAP, holds![range.owner]),
            WaitOptions::after(order.after),
            |args| {
                // SAFETY: the range is live SVM.
                unsafe { enqueue!(args, clEnqueueSVMMap(0, flags, range.address() as Raw, range.size())) }
            },
        )?;
        let addresses = range.address()..range.address() + range.size();
        lock(&svm.state).mapped_ranges.push(MappedRange {
            addresses,
            writable: maps_for_writing(flags),
            map_event: event.clone(),
        });
        if order.blocking {
            event.wait(vm)?;
        }
        Ok(event)
    }

    /// The unmap comes after the transfers that use the memory from the host's side.
    pub fn unmap_svm(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        range: &HostMemory,
        order: WaitOptions<'_>,
    ) -> Result<Arc<Event>> {
        let svm = range.svm(self.context())?;
        let users = || unfinished(pending_on(svm.storage()).into_iter().filter(|event| !event.is_launch()));
        self.run_after(vm, Command::new(CL_COMMAND_SVM_UNMAP, holds![range.owner]), order, users, |args| {
            let mut state = lock(&svm.state);
            let mapped = state.mapped_ranges.iter().rposition(|mapped| mapped.addresses.start == range.address());
            let mapped =
                mapped.ok_or_else(|| refusal!(CL_INVALID_VALUE, "no mapping of the SVM starts at that address"))?;
            // SAFETY: the address is live SVM, and mapped.
            unsafe { enqueue!(args, clEnqueueSVMUnmap(range.address() as Raw)) }?;
            state.mapped_ranges.remove(mapped);
            Ok(())
        })
    }

    pub fn migrate_svm(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        ranges: &[HostMemory],
        flags: u64,
        order: WaitOptions<'_>,
    ) -> Result<Arc<Event>> {
        self.context().require((2, 1), "clEnqueueSVMMigrateMem")?;
        let holds = self.holds_of(ranges)?;
        let (starts, sizes): (Vec<_>, Vec<_>) =
            ranges.iter().map(|range| ((range.address() as Raw).cast_const(), range.size())).unzip();
        self.run(vm, Command::new(CL_COMMAND_SVM_MIGRATE_MEM, holds), order, |args| {
            // SAFETY: both lists have an item for each range, all of which are live SVM.
            unsafe {
                enqueue!(args, clEnqueueSVMMigrateMem(starts.len() as u32, starts.as_ptr(), sizes.as_ptr(), flags))
            }
        })
    }

    /// The point in the queue at which `ranges` are to be freed. The driver is not told: it would free them under
    /// commands of other queues.
    pub fn mark_svm_free(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        ranges: &[HostMemory],
        order: WaitOptions<'_>,
    ) -> Result<Arc<Event>> {
        self.context().require((2, 0), "clEnqueueSVMFree")?;
        self.run(vm, Command::new(CL_COMMAND_SVM_FREE, self.holds_of(ranges)?), order, |args| {
            // SAFETY: the arguments are the submit path's.
            unsafe { enqueue!(args, clEnqueueMarkerWithWaitList()) }
        })
    }

    fn holds_of(&self, ranges: &[HostMemory]) -> Result<Holds> {
        ensure!(!ranges.is_empty(), CL_INVALID_VALUE, "there are no SVM pointers");
        ranges.iter().map(|range| range.svm(self.context()).map(|_| range.owner.clone())).collect()
    }
}
