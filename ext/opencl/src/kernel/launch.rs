//! Setting arguments and launching, as one step.

use super::Kernel;
use super::argument::{Checked, Setting};
use crate::driver::{self, Raw};
use crate::error::{ensure, refusal};
use crate::queue::{Command, Streak, enqueue};
use crate::resource::{Holds, holds};
use crate::{Error, Event, Interpreter, Object, Order, Queue, Resource, Result, lock};
use opencl3::event::CL_COMMAND_NDRANGE_KERNEL;
use smallvec::SmallVec;
use std::ptr;
use std::sync::{Arc, Weak};

pub type Extent = SmallVec<[usize; 3]>;

/// The work-items of a launch. `local` and `offset` are empty where the driver is to choose.
#[derive(Default)]
pub struct Grid {
    pub global: Extent,
    pub local: Extent,
    pub offset: Extent,
}

pub(super) struct State {
    slots: Vec<Option<Slot>>,
    streak: Streak,
}

impl State {
    pub fn new(parameters: usize) -> Self {
        Self { slots: (0..parameters).map(|_| None).collect(), streak: Streak::default() }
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
        let holds = self.gather(&state.slots, queue)?;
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
        if let Some(slot) = slot.as_mut().filter(|slot| slot.has(argument)) {
            slot.kept = kept.or(slot.kept.take());
            return Ok(());
        }
        *slot = None;
        let (size, value) = match &argument.setting {
            Setting::Bytes(bytes) => (bytes.len(), bytes.as_ptr().cast()),
            Setting::Local(size) => (*size, ptr::null()),
            Setting::Handle(address) => (size_of::<Raw>(), ptr::from_ref(address).cast()),
        };
        // SAFETY: `value` is null or has `size` bytes of the parameter's kind, and the caller holds the slots' lock.
        unsafe { call!(clSetKernelArg(self.handle.raw(), index as u32, size, value)) }
            .map_err(|error| error.about(format_args!("{}, {size} bytes", self.describe(index))))?;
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

impl Grid {
    #[inline]
    fn check(&self, is_cpu: bool) -> Result<()> {
        let dimensions = self.global.len();
        ensure!((1..=3).contains(&dimensions), CL_INVALID_WORK_DIMENSION, "a launch has 1 to 3 dimensions");
        let matches = |extent: &Extent| extent.is_empty() || extent.len() == dimensions;
        ensure!(
            matches(&self.local) && matches(&self.offset),
            CL_INVALID_WORK_DIMENSION,
            "local_work_size and global_work_offset must have as many dimensions as the global size"
        );
        let product = |extent: &Extent| extent.iter().try_fold(1usize, |product, size| product.checked_mul(*size));
        ensure!(
            product(&self.local).is_some_and(|items| items > 0),
            CL_INVALID_WORK_GROUP_SIZE,
            "no work-group has that size"
        );
        ensure!(product(&self.global).is_some(), CL_INVALID_GLOBAL_WORK_SIZE, "the number of work-items overflows");
        // PoCL counts work-groups in 32 bits, and traps when that wraps.
        let groups = self.global.iter().zip(&self.local).map(|(global, local)| global.div_ceil(*local));
        ensure!(
            !is_cpu || groups.product::<usize>() <= u32::MAX as usize,
            CL_INVALID_GLOBAL_WORK_SIZE,
            "a CPU device runs fewer than 2**32 work-groups"
        );
        let reachable = self.offset.iter().zip(&self.global).all(|(offset, size)| offset.checked_add(*size).is_some());
        ensure!(reachable, CL_INVALID_GLOBAL_OFFSET, "the offset {:?} overflows", self.offset);
        Ok(())
    }
}

impl std::fmt::Display for Grid {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?}", self.global)?;
        if self.local.is_empty() { Ok(()) } else { write!(f, " in groups of {:?}", self.local) }
    }
}
