//! Setting arguments and launching, as one step.

use super::argument::{Checked, Setting};
use super::slots::State;
use super::{Grid, Kernel};
use crate::driver;
use crate::error::{ensure, refusal};
use crate::info::Answer;
use crate::queue::{Command, enqueue};
use crate::resource::{Holds, holds};
use crate::{Error, Event, Interpreter, Object, Queue, Result, WaitOptions, lock};
use opencl3::event::CL_COMMAND_NDRANGE_KERNEL;
use opencl3::kernel::{CL_KERNEL_LOCAL_MEM_SIZE, CL_KERNEL_WORK_GROUP_SIZE};
use std::sync::Arc;

impl Kernel {
    /// Launches with `arguments` in place of the first ones set, and holds them beyond the launch if `keep` is true.
    #[inline]
    pub fn launch(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        queue: &Arc<Queue>,
        grid: &Grid,
        arguments: (&[Checked], bool),
        after: &[Arc<Event>],
    ) -> Result<Arc<Event>> {
        self.launch_as((&self.name, false), vm, queue, grid, arguments, after)
    }

    /// Launches under another name, for a recording. One that `is_followed` at once by another may share its event.
    pub fn launch_as(
        self: &Arc<Self>,
        (name, is_followed): (&str, bool),
        vm: &dyn Interpreter,
        queue: &Arc<Queue>,
        grid: &Grid,
        (arguments, keep): (&[Checked], bool),
        after: &[Arc<Event>],
    ) -> Result<Arc<Event>> {
        let about_launch = |error: Error| error.about(format_args!("kernel {} over {grid}", self.name));
        self.context().check_owns("queue", queue.context()).map_err(about_launch)?;
        grid.check(queue.traits.is_cpu).map_err(about_launch)?;
        queue.admit(vm, after)?;

        let mut state = lock(&self.state);
        for (index, argument) in arguments.iter().enumerate() {
            self.assign(&mut state, index, argument, keep)?;
        }
        let mut holds = self.gather(&state, queue)?;
        for range in &state.indirect {
            range.svm(self.context()).map_err(about_launch)?;
            holds.push(range.owner.clone());
        }
        let elsewhere = queue.note_pooled_uses(&holds)?;
        let after = if elsewhere.is_empty() { after } else { &[after, &elsewhere].concat() };
        if grid.global.contains(&0) {
            drop(state);
            return queue.skip(vm, WaitOptions::after(after));
        }
        let kernel = state.handle(self);
        queue.submit_launch(
            Command::new(CL_COMMAND_NDRANGE_KERNEL, holds).named(name),
            (after, &mut state.launch_count, is_followed),
            |args| {
                let dimensions = grid.global.len() as u32;
                let [offset, global, local] =
                    [&grid.offset, &grid.global, &grid.local].map(|extent| driver::first(extent));
                // SAFETY: each extent is null or has `dimensions` items, and every argument is set, alive and held.
                unsafe { enqueue!(args, clEnqueueNDRangeKernel(kernel, dimensions, offset, global, local)) }
                    .map_err(about_launch)
            },
        )
    }

    /// Whether the queue's device runs it, as it was built, in work-groups of so many work-items.
    pub fn runs_in(&self, queue: &Queue, items: usize) -> bool {
        let ask = |property| self.query_work_group(queue.device(), property).map_or(0, |answer| answer.number());
        ask(CL_KERNEL_WORK_GROUP_SIZE) >= items as u64 && ask(CL_KERNEL_LOCAL_MEM_SIZE) <= queue.traits.local_memory
    }

    /// What a launch must hold. Checks that every argument is there, and that the local memory fits: PoCL aborts if not.
    #[inline]
    fn gather(self: &Arc<Self>, state: &State, queue: &Queue) -> Result<Holds> {
        let mut holds = holds![self];
        let own = self.own_local_memory.iter().find(|(device, _)| *device == queue.device().address());
        let mut local_memory = own.map_or(0, |(_, size)| *size);
        for (index, slot) in state.slots.iter().enumerate().filter(|(_, slot)| slot.is_some() || !state.is_exposed) {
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
        let available = queue.traits.local_memory;
        ensure!(
            local_memory <= available,
            CL_OUT_OF_RESOURCES,
            "kernel {} needs {local_memory} bytes of local memory, but the device has {available}",
            self.name
        );
        Ok(holds)
    }
}
