//! What the driver has been told of a kernel's arguments.

use super::Kernel;
use super::argument::{Checked, Setting};
use super::parameter::Parameter;
use crate::driver::{Handle, Raw, first};
use crate::memory::BoundArgument;
use crate::queue::LaunchCount;
use crate::{HostMemory, Resource, Result, lock};
use opencl3::kernel::{CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, CL_KERNEL_EXEC_INFO_SVM_PTRS};
use std::ptr;
use std::sync::{Arc, Weak};

#[derive(Default)]
pub(super) struct State {
    pub slots: Vec<Option<Slot>>,
    pub launch_count: LaunchCount,
    /// SVM that the kernel reaches through pointers in memory.
    pub indirect: Vec<HostMemory>,
    /// Whether other code has the handle, and may have set arguments.
    pub is_exposed: bool,
    /// The driver's kernel that has the arguments, once that is no longer the first.
    replacement: Option<Handle>,
}

pub(super) struct Slot {
    pub setting: Setting,
    /// Also tells a handle from a later object's that got the same address.
    pub resource: Option<Weak<dyn Resource>>,
    /// Set for an argument that is to outlive one launch.
    kept: Option<BoundArgument>,
}

impl State {
    pub fn new(parameters: usize) -> Self {
        Self { slots: (0..parameters).map(|_| None).collect(), ..Self::default() }
    }

    pub fn handle(&self, kernel: &Kernel) -> Raw {
        self.replacement.as_ref().unwrap_or(&kernel.handle).raw()
    }
}

impl Slot {
    fn has(&self, argument: &Checked) -> bool {
        let known = self.resource.as_ref().map(|resource| resource.as_ptr().addr());
        self.setting == argument.setting
            && known == argument.resource.as_ref().map(|resource| Arc::as_ptr(resource).addr())
    }

    /// The argument, unless what it refers to has gone.
    fn argument<'k>(&self, parameter: &'k Parameter) -> Option<Checked<'k>> {
        let resource = match &self.resource {
            Some(resource) => Some(resource.upgrade().filter(|resource| resource.check_usable().is_ok())?),
            None => None,
        };
        Some(Checked { parameter, setting: self.setting.clone(), resource })
    }
}

impl Kernel {
    /// Sets an argument for later launches, and holds it until it is replaced.
    pub fn set(&self, index: usize, argument: Checked) -> Result<()> {
        self.assign(&mut lock(&self.state), index, &argument, true)
    }

    /// The handle, for other code to set arguments of.
    pub fn expose(&self) -> usize {
        let mut state = lock(&self.state);
        state.is_exposed = true;
        state.handle(self).addr()
    }

    /// A new kernel with the same arguments.
    pub fn duplicate(&self) -> Result<Arc<Self>> {
        self.context().require((2, 1), "clCloneKernel")?;
        let copy = Self::new(&self.program, &self.name)?;
        copy.replay(&lock(&self.state), &mut lock(&copy.state))?;
        Ok(copy)
    }

    fn replay(&self, from: &State, to: &mut State) -> Result<()> {
        for (index, slot) in from.slots.iter().enumerate().filter_map(|(index, slot)| Some((index, slot.as_ref()?))) {
            let argument = slot.argument(&self.parameters[index]);
            argument.map_or(Ok(()), |argument| self.assign(to, index, &argument, slot.kept.is_some()))?;
        }
        self.declare_svm(to, from.indirect.clone())
    }

    /// Makes the driver's kernel anew, with the same arguments.
    #[cold]
    fn replace_handle(&self, state: &mut State) -> Result<()> {
        let mut fresh =
            State { replacement: Some(Self::create(&self.program, &self.name)?), ..State::new(state.slots.len()) };
        self.replay(state, &mut fresh)?;
        *state = fresh;
        Ok(())
    }

    /// Declares, and holds, the SVM that the kernel reaches other than through its arguments.
    pub fn set_indirect_svm(&self, ranges: Vec<HostMemory>) -> Result<()> {
        self.context().require((2, 0), "clSetKernelExecInfo")?;
        self.declare_svm(&mut lock(&self.state), ranges)
    }

    fn declare_svm(&self, state: &mut State, ranges: Vec<HostMemory>) -> Result<()> {
        let addresses = ranges
            .iter()
            .map(|range| range.svm(self.context()).map(|_| range.address()))
            .collect::<Result<Vec<_>>>()?;
        if !addresses.is_empty() {
            self.set_exec_info(state, CL_KERNEL_EXEC_INFO_SVM_PTRS, &addresses)?;
        } else if !state.indirect.is_empty()
            && self.set_exec_info::<usize>(state, CL_KERNEL_EXEC_INFO_SVM_PTRS, &[]).is_err()
        {
            // An older driver refuses an empty set, and would keep addresses that are no longer held.
            state.indirect.clear();
            return self.replace_handle(state);
        }
        state.indirect = ranges;
        Ok(())
    }

    pub fn set_fine_grain_system(&self, is_used: bool) -> Result<()> {
        self.context().require((2, 0), "clSetKernelExecInfo")?;
        self.set_exec_info(&lock(&self.state), CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, &[u32::from(is_used)])
            .map_err(|error| error.or_unsupported("the device has no fine-grained system SVM"))
    }

    fn set_exec_info<T>(&self, state: &State, property: u32, value: &[T]) -> Result<()> {
        // SAFETY: the driver copies that many bytes, and having the state means holding the kernel's lock.
        unsafe { call!(clSetKernelExecInfo(state.handle(self), property, size_of_val(value), first(value).cast())) }
    }

    /// Tells the driver of an argument, unless it has that one already.
    #[inline]
    pub(super) fn assign(&self, state: &mut State, index: usize, argument: &Checked, keep: bool) -> Result<()> {
        let kept = argument.resource.as_ref().filter(|_| keep).map(BoundArgument::new);
        if let Some(slot) = state.slots[index].as_mut().filter(|slot| !state.is_exposed && slot.has(argument)) {
            slot.kept = kept.or(slot.kept.take());
            return Ok(());
        }
        assert!(ptr::eq(argument.parameter, &self.parameters[index]), "the argument was checked for another parameter");
        argument.resource.iter().try_for_each(|resource| resource.check_usable())?;
        if let (Some(Slot { setting: Setting::Svm(_), .. }), Setting::Handle(_)) =
            (state.slots[index].take(), &argument.setting)
        {
            // NVIDIA's driver never again takes a buffer for a parameter that has had SVM.
            self.replace_handle(state)?;
        }
        let (kernel, at) = (state.handle(self), index as u32);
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
        state.slots[index] = Some(Slot {
            setting: argument.setting.clone(),
            resource: argument.resource.as_ref().map(Arc::downgrade),
            kept,
        });
        Ok(())
    }
}
