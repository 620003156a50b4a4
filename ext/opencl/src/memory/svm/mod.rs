//! Shared virtual memory. A range of it is a [`HostMemory`] whose owner is an [`Svm`].

mod commands;

use super::HostMemory;
use crate::driver::{self, Raw};
use crate::error::ensure;
use crate::queue::hold_for_users;
use crate::resource::Provenance;
use crate::{Context, Error, Event, Resource, Result, lock, retire};
use cl3::ext::*;
use clverbs_trace::probe::DeviceMemory;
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
    mapped_ranges: Vec<MappedRange>,
}

/// A mapped range.
struct MappedRange {
    addresses: Range<usize>,
    writable: bool,
    map_event: Arc<Event>,
}

struct Allocation {
    context: Arc<Context>,
    address: usize,
    _counted: DeviceMemory,
}

impl Resource for Allocation {}

impl Drop for Allocation {
    fn drop(&mut self) {
        if driver::may_call_driver() {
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
            |mapped: &&MappedRange| mapped.addresses.start <= addresses.start && addresses.end <= mapped.addresses.end;
        match state.mapped_ranges.iter().filter(covers).max_by_key(|mapped| mapped.writable) {
            Some(mapped) if writing && !mapped.writable => Err(Error::ReadOnly),
            Some(mapped) => Ok(Some(mapped.map_event.clone())),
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
        self.context.devices().iter().all(|device| device.traits().is_ok_and(|traits| traits.is_cpu))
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
        if !self.devices().iter().all(|device| device.capability(CL_DEVICE_SVM_CAPABILITIES) & needed != 0) {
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
        let allocation = Some(Arc::new(Allocation {
            context: self.clone(),
            address: start as usize,
            _counted: DeviceMemory::new(size),
        }));
        let state = Mutex::new(State { allocation, is_freed: false, is_resident: false, mapped_ranges: Vec::new() });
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
}
