//! Setting arguments and launching, as one step.

use super::argument::{Checked, Setting};
use super::{Grid, Kernel};
use crate::driver::{self, Raw};
use crate::error::{ensure, refusal};
use crate::queue::{Command, Streak, enqueue};
use crate::resource::{Holds, holds};
use crate::{Error, Event, HostMemory, Interpreter, Object, Order, Queue, Resource, Result, lock};
use opencl3::event::CL_COMMAND_NDRANGE_KERNEL;
use opencl3::kernel::{CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, CL_KERNEL_EXEC_INFO_SVM_PTRS};
use std::ptr;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};

pub(super) struct State {
    slots: Vec<Option<Slot>>,
    streak: Streak,
    /// SVM that the kernel reaches through pointers in memory.
    indirect: Vec<HostMemory>,
}

impl State {
    pub fn new(parameters: usize) -> Self {
        Self { slots: (0..parameters).map(|_| None).collect(), streak: Streak::default(), indirect: Vec::new() }
    }
}

/// What the driver was last told of an argument.
struct Slot {
    setting: Setting,
    /// Also tells a handle from a later object's that got the same address.
    resource: Option<Weak<dyn Resource>>,
    /// Set for an argument that is to outlive one launch.
    kept: Option<Arc<dyn Resource>>,
}

impl Kernel {
    /// Sets an argument for later launches, and holds it until it is replaced.
    pub fn set(&self, index: usize, argument: Checked) -> Result<()> {
        self.assign(&mut lock(&self.state).slots[index], index, &argument, true)
    }

    /// A new kernel with the same arguments.
    pub fn duplicate(&self) -> Result<Arc<Self>> {
        self.context().require((2, 1), "clCloneKernel")?;
        let copy = Self::new(&self.program, &self.name)?;
        let state = lock(&self.state);
        for (index, slot) in state.slots.iter().enumerate().filter_map(|(index, slot)| Some((index, slot.as_ref()?))) {
            let resource = slot
                .resource
                .as_ref()
                .map(|resource| resource.upgrade().filter(|resource| resource.check_usable().is_ok()));
            if !matches!(resource, Some(None)) {
                copy.set(index, Checked { setting: slot.setting.clone(), resource: resource.flatten() })?;
            }
        }
        if !state.indirect.is_empty() {
            copy.set_indirect_svm(state.indirect.clone())?;
        }
        Ok(copy)
    }

    /// Declares, and holds, the SVM that the kernel reaches other than through its arguments.
    pub fn set_indirect_svm(&self, ranges: Vec<HostMemory>) -> Result<()> {
        self.context().require((2, 0), "clSetKernelExecInfo")?;
        let addresses = ranges
            .iter()
            .map(|range| range.svm(self.context()).map(|_| range.address()))
            .collect::<Result<Vec<_>>>()?;
        let mut state = lock(&self.state);
        if !addresses.is_empty() {
            self.set_exec_info(CL_KERNEL_EXEC_INFO_SVM_PTRS, &addresses, &state)?;
        }
        state.indirect = ranges;
        Ok(())
    }

    pub fn set_fine_grain_system(&self, is_used: bool) -> Result<()> {
        self.set_exec_info(CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, &[u32::from(is_used)], &lock(&self.state))
            .map_err(|error| error.or_unsupported("the device has no fine-grained system SVM"))
    }

    fn set_exec_info<T>(&self, property: u32, value: &[T], _locked: &State) -> Result<()> {
        self.context().require((2, 0), "clSetKernelExecInfo")?;
        // SAFETY: the driver copies that many bytes, and the kernel's lock is held.
        unsafe { call!(clSetKernelExecInfo(self.handle.raw(), property, size_of_val(value), value.as_ptr().cast())) }
    }

    /// Launches with `arguments` in place of the first ones set, and holds them beyond the launch if `keep` is true.
    pub fn launch(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        queue: &Arc<Queue>,
        grid: &Grid,
        (arguments, keep): (&[Checked], bool),
        after: &[Arc<Event>],
    ) -> Result<Arc<Event>> {
        let about_launch = |error: Error| error.about(format_args!("kernel {} over {grid}", self.name));
        self.context().check_owns("queue", queue.context()).map_err(about_launch)?;
        grid.check(queue.facts.is_cpu).map_err(about_launch)?;
        queue.admit(vm, after)?;

        let mut state = lock(&self.state);
        for (index, (slot, argument)) in state.slots.iter_mut().zip(arguments).enumerate() {
            self.assign(slot, index, argument, keep)?;
        }
        let mut holds = self.gather(&state.slots, queue)?;
        for range in &state.indirect {
            range.svm(self.context()).map_err(about_launch)?;
            holds.push(range.owner.clone());
        }
        let elsewhere = queue.tracked_elsewhere(&holds)?;
        let after = if elsewhere.is_empty() { after } else { &[after, &elsewhere].concat() };
        if grid.global.contains(&0) {
            drop(state);
            return queue.skip(vm, Order::after(after));
        }
        queue.submit_launch(
            Command::new(CL_COMMAND_NDRANGE_KERNEL, holds).named(&self.name),
            (after, &mut state.streak),
            |tail| {
                let (kernel, dimensions) = (self.handle.raw(), grid.global.len() as u32);
                let [offset, global, local] =
                    [&grid.offset, &grid.global, &grid.local].map(|extent| driver::first(extent));
                // SAFETY: each extent is null or has `dimensions` items, and every argument is set, alive and held.
                unsafe { enqueue!(tail, clEnqueueNDRangeKernel(kernel, dimensions, offset, global, local)) }
                    .map_err(about_launch)
            },
        )
    }

    /// Tells the driver of an argument, unless it has that one already.
    #[inline]
    fn assign(&self, slot: &mut Option<Slot>, index: usize, argument: &Checked, keep: bool) -> Result<()> {
        let kept = argument.resource.as_ref().filter(|_| keep).cloned();
        if let Some(tracking) = kept.as_ref().and_then(|resource| resource.tracking()) {
            tracking.is_kept.store(true, Relaxed);
        }
        if let Some(slot) = slot.as_mut().filter(|slot| slot.has(argument)) {
            slot.kept = kept.or(slot.kept.take());
            return Ok(());
        }
        if let Some(Slot { setting: Setting::Svm(_), .. }) = slot.take() {
            // NVIDIA's driver remembers SVM that a buffer has replaced, and refuses the kernel once that is freed.
            // SAFETY: a null pointer is valid SVM, and the caller holds the kernel's lock.
            let _ = unsafe { call!(clSetKernelArgSVMPointer(self.handle.raw(), index as u32, ptr::null())) };
        }
        argument.resource.iter().try_for_each(|resource| resource.check_usable())?;
        let (kernel, at) = (self.handle.raw(), index as u32);
        // SAFETY: each value is null or has the size given for it, is of the parameter's kind, and is alive. The caller
        // holds the kernel's lock.
        unsafe {
            match &argument.setting {
                Setting::Bytes(bytes) => call!(clSetKernelArg(kernel, at, bytes.len(), bytes.as_ptr().cast())),
                Setting::Local(size) => call!(clSetKernelArg(kernel, at, *size, ptr::null())),
                Setting::Handle(address) => {
                    call!(clSetKernelArg(kernel, at, size_of::<Raw>(), ptr::from_ref(address).cast()))
                }
                Setting::Svm(address) => call!(clSetKernelArgSVMPointer(kernel, at, *address as Raw)),
            }
        }
        .map_err(|error| error.about(self.describe(index)))?;
        *slot = Some(Slot {
            setting: argument.setting.clone(),
            resource: argument.resource.as_ref().map(Arc::downgrade),
            kept,
        });
        Ok(())
    }

    /// What a launch must hold. Checks that every argument is there, and that the local memory fits: PoCL aborts if not.
    #[inline]
    fn gather(self: &Arc<Self>, slots: &[Option<Slot>], queue: &Queue) -> Result<Holds> {
        let mut holds = holds![self];
        let own = self.own_local_memory.iter().find(|(device, _)| *device == queue.device().address());
        let mut local_memory = own.map_or(0, |(_, size)| *size);
        for (index, slot) in slots.iter().enumerate() {
            let unset = || refusal!(CL_INVALID_KERNEL_ARGS, "{} is not set", self.describe(index));
            let slot = slot.as_ref().ok_or_else(unset)?;
            if let Some(resource) = &slot.resource {
                let resource = resource.upgrade().ok_or_else(unset)?;
                resource.check_usable().map_err(|error| error.about(self.describe(index)))?;
                holds.push(resource);
            } else if let Setting::Local(size) = slot.setting {
                local_memory = local_memory.saturating_add(size as u64);
            }
        }
        let available = queue.facts.local_memory;
        ensure!(
            local_memory <= available,
            CL_OUT_OF_RESOURCES,
            "kernel {} needs {local_memory} bytes of local memory, but the device has {available}",
            self.name
        );
        Ok(holds)
    }
}

impl Slot {
    fn has(&self, argument: &Checked) -> bool {
        let known = self.resource.as_ref().map(|resource| resource.as_ptr().addr());
        self.setting == argument.setting
            && known == argument.resource.as_ref().map(|resource| Arc::as_ptr(resource).addr())
    }
}
