//! Shared virtual memory. A range of it is a [`HostMemory`] whose owner is an [`Svm`].

use super::mapping::{maps_for_writing, unfinished};
use super::transfer::check_pattern;
use super::{Direction, HostMemory};
use crate::driver::{self, Raw};
use crate::error::{ensure, refusal};
use crate::info::Answer;
use crate::queue::{Command, enqueue, hold_for_users, pending_on};
use crate::resource::{Holds, Provenance, holds};
use crate::{Context, Error, Event, Interpreter, Object, Order, Queue, Resource, Result, lock, retire};
use cl3::ext::*;
use std::ops::Range;
use std::sync::{Arc, Mutex};

pub struct Svm {
    context: Arc<Context>,
    is_fine_grained: bool,
    state: Mutex<State>,
}

struct State {
    allocation: Option<Arc<Allocation>>,
    is_freed: bool,
    /// Whether a memory object lives in it, so that `free` must leave it to the last holder.
    is_resident: bool,
    windows: Vec<Window>,
}

/// A mapped range.
struct Window {
    addresses: Range<usize>,
    writable: bool,
    arrival: Arc<Event>,
}

struct Allocation {
    context: Arc<Context>,
    address: usize,
}

impl Resource for Allocation {}

impl Drop for Allocation {
    fn drop(&mut self) {
        if driver::attended() {
            // SAFETY: the address is this context's, and no command that uses it is left.
            let _ = unsafe { driver::invoke("clSVMFree", |cl| cl.clSVMFree(self.context.raw(), self.address as Raw)) };
        }
    }
}

impl Resource for Svm {
    fn check_usable(&self) -> Result<()> {
        if lock(&self.state).is_freed { Err(Error::Released("the SVM has been freed".into())) } else { Ok(()) }
    }

    fn reach(&self, addresses: Range<usize>, writing: bool) -> Result<Option<Arc<Event>>> {
        self.check_usable()?;
        if self.is_fine_grained {
            return Ok(None);
        }
        let state = lock(&self.state);
        let covers =
            |window: &&Window| window.addresses.start <= addresses.start && addresses.end <= window.addresses.end;
        match state.windows.iter().filter(covers).max_by_key(|window| window.writable) {
            Some(window) if writing && !window.writable => Err(Error::ReadOnly),
            Some(window) => Ok(Some(window.arrival.clone())),
            None => Err(Error::Released("this SVM is not mapped, and the host can reach it only while it is".into())),
        }
    }

    fn provenance(&self) -> Provenance<'_> {
        Provenance::Shared(self)
    }
}

impl Svm {
    /// Whether a command can use it as host memory even while it is not mapped.
    pub(super) fn is_in_host_memory(&self) -> bool {
        self.context.devices().iter().all(|device| device.facts().is_ok_and(|facts| facts.is_cpu))
    }

    pub(super) fn keep_until_dropped(&self) -> Result<()> {
        self.check_usable()?;
        lock(&self.state).is_resident = true;
        Ok(())
    }
}

impl Context {
    pub fn allocate_svm(self: &Arc<Self>, flags: u64, size: usize, alignment: u32) -> Result<HostMemory> {
        self.require((2, 0), "clSVMAlloc")?;
        let is_fine_grained = flags & CL_MEM_SVM_FINE_GRAIN_BUFFER != 0;
        let (needed, grain) = if is_fine_grained {
            (CL_DEVICE_SVM_FINE_GRAIN_BUFFER, "fine")
        } else {
            (CL_DEVICE_SVM_COARSE_GRAIN_BUFFER, "coarse")
        };
        if !self
            .devices()
            .iter()
            .all(|device| device.query(CL_DEVICE_SVM_CAPABILITIES).is_ok_and(|answer| answer.number() & needed != 0))
        {
            return Err(Error::Unsupported(format!("this context's devices have no {grain}-grained SVM")));
        }
        self.check_allocation(size)?;
        ensure!(
            alignment == 0 || alignment.is_power_of_two(),
            CL_INVALID_VALUE,
            "an alignment is a power of two, not {alignment}"
        );
        retire();
        // SAFETY: the context is alive.
        let start = unsafe { driver::invoke("clSVMAlloc", |cl| cl.clSVMAlloc(self.raw(), flags, size, alignment)) }?;
        if start.is_null() {
            let detail = format!("{size} bytes, flags {flags:#x}, alignment {alignment}");
            return Err(Error::Driver { call: "clSVMAlloc", code: CL_MEM_OBJECT_ALLOCATION_FAILURE, detail });
        }
        let allocation = Some(Arc::new(Allocation { context: self.clone(), address: start as usize }));
        let state = Mutex::new(State { allocation, is_freed: false, is_resident: false, windows: Vec::new() });
        // SAFETY: the allocation stays until the owner is freed, and is then held by each command that still uses it.
        Ok(unsafe {
            HostMemory::new(start.cast(), size, true, Arc::new(Svm { context: self.clone(), is_fine_grained, state }))
        })
    }
}

impl HostMemory {
    /// The SVM of `context` that this is a part of.
    pub(crate) fn svm(&self, context: &Context) -> Result<&Svm> {
        let Provenance::Shared(svm) = self.owner.provenance() else {
            return Err(Error::Kind("that host memory is not SVM".into()));
        };
        context.check_owns("SVM", &svm.context).and(svm.check_usable()).map(|()| svm)
    }

    /// Ends the use of the whole allocation. The driver has it back when the commands that use it have ended.
    pub fn free_svm(&self, context: &Context) -> Result<()> {
        let svm = match self.svm(context) {
            Err(Error::Released(_)) => return Ok(()),
            svm => svm?,
        };
        let mut state = lock(&svm.state);
        state.is_freed = true;
        let allocation = if state.is_resident { None } else { state.allocation.take() };
        drop(state);
        allocation.into_iter().for_each(|allocation| hold_for_users(svm.storage(), allocation));
        retire();
        Ok(())
    }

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
        order: Order<'_>,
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
        self.run_with_host(vm, command, if target.is_drivers() { target } else { source }, order, |tail| {
            let (to, from) = (
                target.copy_side(self.context(), Direction::Read)?,
                source.copy_side(self.context(), Direction::Write)?,
            );
            // SAFETY: both ranges have `size` bytes, and the command holds both until it ends.
            unsafe { enqueue!(tail, clEnqueueSVMMemcpy(0, to, from, size)) }
        })
    }

    pub fn fill_svm(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        range: &HostMemory,
        pattern: &[u8],
        order: Order<'_>,
    ) -> Result<Arc<Event>> {
        range.svm(self.context())?;
        check_pattern(pattern, range.address() % 128, range.size())?;
        if range.size() == 0 {
            return self.skip(vm, order);
        }
        self.run(vm, Command::new(CL_COMMAND_SVM_MEMFILL, holds![range.owner]).moving(range.size()), order, |tail| {
            // SAFETY: the range is live SVM, and the driver copies the pattern before it returns.
            unsafe {
                enqueue!(
                    tail,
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
        order: Order<'_>,
    ) -> Result<Arc<Event>> {
        let svm = range.svm(self.context())?;
        let event =
            self.run(vm, Command::new(CL_COMMAND_SVM_MAP, holds![range.owner]), Order::after(order.after), |tail| {
                // SAFETY: the range is live SVM.
                unsafe { enqueue!(tail, clEnqueueSVMMap(0, flags, range.address() as Raw, range.size())) }
            })?;
        let addresses = range.address()..range.address() + range.size();
        lock(&svm.state).windows.push(Window { addresses, writable: maps_for_writing(flags), arrival: event.clone() });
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
        order: Order<'_>,
    ) -> Result<Arc<Event>> {
        let svm = range.svm(self.context())?;
        let users = || unfinished(pending_on(svm.storage()).into_iter().filter(|event| !event.is_launch()));
        self.run_after(vm, Command::new(CL_COMMAND_SVM_UNMAP, holds![range.owner]), order, users, |tail| {
            let mut state = lock(&svm.state);
            let window = state.windows.iter().rposition(|window| window.addresses.start == range.address());
            let window =
                window.ok_or_else(|| refusal!(CL_INVALID_VALUE, "no mapping of the SVM starts at that address"))?;
            // SAFETY: the address is live SVM, and mapped.
            unsafe { enqueue!(tail, clEnqueueSVMUnmap(range.address() as Raw)) }?;
            state.windows.remove(window);
            Ok(())
        })
    }

    pub fn migrate_svm(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        ranges: &[HostMemory],
        flags: u64,
        order: Order<'_>,
    ) -> Result<Arc<Event>> {
        self.context().require((2, 1), "clEnqueueSVMMigrateMem")?;
        let holds = self.holds_of(ranges)?;
        let (starts, sizes): (Vec<_>, Vec<_>) =
            ranges.iter().map(|range| ((range.address() as Raw).cast_const(), range.size())).unzip();
        self.run(vm, Command::new(CL_COMMAND_SVM_MIGRATE_MEM, holds), order, |tail| {
            // SAFETY: both lists have an item for each range, all of which are live SVM.
            unsafe {
                enqueue!(tail, clEnqueueSVMMigrateMem(starts.len() as u32, starts.as_ptr(), sizes.as_ptr(), flags))
            }
        })
    }

    /// The point in the queue at which `ranges` are to be freed. The driver is not told: it would free them under
    /// commands of other queues.
    pub fn mark_svm_free(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        ranges: &[HostMemory],
        order: Order<'_>,
    ) -> Result<Arc<Event>> {
        self.context().require((2, 0), "clEnqueueSVMFree")?;
        self.run(vm, Command::new(CL_COMMAND_SVM_FREE, self.holds_of(ranges)?), order, |tail| {
            // SAFETY: the tail is the submit path's.
            unsafe { enqueue!(tail, clEnqueueMarkerWithWaitList()) }
        })
    }

    fn holds_of(&self, ranges: &[HostMemory]) -> Result<Holds> {
        ensure!(!ranges.is_empty(), CL_INVALID_VALUE, "there are no SVM pointers");
        ranges.iter().map(|range| range.svm(self.context()).map(|_| range.owner.clone())).collect()
    }
}
