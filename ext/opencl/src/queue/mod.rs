//! Command queues.

mod batch;
mod busy;
mod deferred_release;
mod exit;
mod in_flight;
mod measure;
mod native;
mod profiling;
mod stopwatch;
mod submit;

pub(crate) use batch::LaunchCount;
pub use busy::retire;
pub(crate) use busy::{hold_for_users, pending_on};
pub(crate) use deferred_release::ReleasedWhenIdle;
pub use exit::shut_down;
pub(crate) use measure::Enqueue;
pub use measure::await_measured;
pub use native::NativeKernelCall;
pub use stopwatch::Stopwatch;
pub use submit::WaitOptions;
pub(crate) use submit::{Command, EnqueueArgs, enqueue};

use crate::device::{DeviceTraits, tuning};
use crate::driver::Handle;
use crate::error::ensure;
use crate::event::QueueDependencies;
use crate::info::object;
use crate::resource::Holds;
use crate::{Context, Device, Event, Interpreter, Object, Resource, Result, lock};
use batch::Batching;
use clverbs_trace::{Role, probe};
use in_flight::InFlight;
use once_cell::sync::OnceCell;
use opencl3::command_queue::{
    CL_QUEUE_ON_DEVICE, CL_QUEUE_ON_DEVICE_DEFAULT, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, CL_QUEUE_PROFILING_ENABLE,
    CL_QUEUE_PROPERTIES,
};
use opencl3::device::CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE;
use opencl3::event::{CL_COMMAND_BARRIER, CL_COMMAND_MARKER};
use profiling::ProfilingQueue;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

/// How many unfinished commands a queue takes before an enqueue waits for older ones.
const BACKLOG: usize = 4096;
/// Keeps below the 340 or so at which NVIDIA's driver would do that waiting itself.
const SHORT_BACKLOG: usize = 192;

const ON_DEVICE: u64 = CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT;

pub struct Queue {
    pub(crate) handle: Handle,
    profiling: ProfilingQueue,
    /// For recordings.
    device_name: OnceCell<String>,
    context: Arc<Context>,
    device: Arc<Device>,
    pub(crate) traits: DeviceTraits,
    pub(crate) is_profiling: bool,
    pub(crate) is_on_device: bool,
    /// Whether other code has the handle, and may have enqueued commands that are in no list of ours.
    is_exposed: AtomicBool,
    in_flight: InFlight,
    dependencies: Mutex<QueueDependencies>,
    batching: Batching,
    unflushed: AtomicBool,
}

object!(Queue, clGetCommandQueueInfo);

impl Resource for Queue {}

impl Queue {
    /// `more` holds further name and value pairs, which need OpenCL 2.0.
    pub fn new(context: &Arc<Context>, device: &Arc<Device>, properties: u64, more: &[u64]) -> Result<Arc<Self>> {
        context.position(device)?;
        // PoCL ends the process if it is asked for one.
        let has_own_queues = || device.capability(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE) > 0;
        ensure!(
            properties & ON_DEVICE == 0 || has_own_queues(),
            CL_INVALID_QUEUE_PROPERTIES,
            "the device has no queues of its own"
        );
        // Retiring relies on `properties` for whether commands end in order.
        ensure!(
            more.iter().step_by(2).all(|name| *name != u64::from(CL_QUEUE_PROPERTIES)),
            CL_INVALID_VALUE,
            "a queue's property bits cannot be given a second time"
        );
        retire();
        Self::around(Self::create(context, device, properties, more)?, context, device, properties, more)
    }

    pub(crate) fn around(
        handle: Handle,
        context: &Arc<Context>,
        device: &Arc<Device>,
        properties: u64,
        more: &[u64],
    ) -> Result<Arc<Self>> {
        let traits = device.traits()?;
        let shares_events = tuning("CLVERBS_SHARED_EVENTS")?.unwrap_or(traits.has_costly_events);
        let in_order = properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE == 0;
        let is_profiling = properties & CL_QUEUE_PROFILING_ENABLE != 0;
        let may_batch = in_order && !is_profiling && context.platform().has((1, 2));
        Ok(Arc::new(Self {
            handle,
            profiling: ProfilingQueue::new(properties, more),
            device_name: OnceCell::new(),
            context: context.clone(),
            device: device.clone(),
            traits,
            in_flight: InFlight::new(in_order, if traits.blocks_in_enqueue { SHORT_BACKLOG } else { BACKLOG }),
            dependencies: Mutex::default(),
            is_profiling,
            is_on_device: properties & ON_DEVICE != 0,
            is_exposed: AtomicBool::new(false),
            batching: Batching::new(may_batch && shares_events),
            unflushed: AtomicBool::new(false),
        }))
    }

    fn create(context: &Context, device: &Device, properties: u64, more: &[u64]) -> Result<Handle> {
        let created = if more.is_empty() && !context.platform().has((2, 0)) {
            // SAFETY: both handles are alive.
            unsafe { create!(clCreateCommandQueue(context.raw(), device.handle.raw(), properties)) }
        } else {
            context.require((2, 0), "clCreateCommandQueueWithProperties")?;
            let bits = [CL_QUEUE_PROPERTIES.into(), properties];
            let list = [if properties == 0 { &[][..] } else { &bits }, more, &[0, 0]].concat();
            // SAFETY: both handles are alive, and the list is terminated whether or not its pairs are whole.
            unsafe { create!(clCreateCommandQueueWithProperties(context.raw(), device.handle.raw(), list.as_ptr())) }
        };
        let raw = created.map_err(|error| error.about(format_args!("properties {properties:#x}")))?;
        Ok(Handle::owned(raw, cl3::OpenCl::clReleaseCommandQueue))
    }

    pub fn context(&self) -> &Arc<Context> {
        &self.context
    }

    pub fn device(&self) -> &Arc<Device> {
        &self.device
    }

    /// The handle, for other code to enqueue on.
    pub fn expose(self: &Arc<Self>) -> Result<usize> {
        if !self.is_exposed.swap(true, Relaxed) && !self.is_on_device {
            let mut exposed = lock(&self.context.exposed_queues);
            exposed.retain(|queue| queue.strong_count() > 0);
            exposed.push(Arc::downgrade(self));
        }
        self.close_batch();
        self.route(false).map(|_| self.address())
    }

    /// Some drivers run the commands inside this call, so it leaves the interpreter's lock.
    pub fn flush(&self, vm: &dyn Interpreter) -> Result<()> {
        self.close_batch();
        if self.unflushed.load(Relaxed) { vm.unlocked(|| self.flush_pending()) } else { Ok(()) }
    }

    pub(crate) fn flush_pending(&self) -> Result<()> {
        self.close_batch();
        if self.unflushed.swap(false, Relaxed) {
            self.batching.reset();
            for raw in [Some(self.handle.raw()), self.profiling.raw()].into_iter().flatten() {
                // SAFETY: the queue is alive.
                unsafe { call!(clFlush(raw)) }?;
            }
        }
        Ok(())
    }

    /// Waits for every command enqueued so far. As with `clFinish`, one that a user event cancelled is no error.
    pub fn finish(self: &Arc<Self>, vm: &dyn Interpreter) -> Result<()> {
        let _span = probe::call("clFinish", Role::OpenclCall);
        if self.is_exposed.load(Relaxed) {
            self.marker(vm, &[])?;
        }
        Event::wait_for_all(vm, &self.last_uses(None))
    }

    /// A command that ends after `after`, or after everything before it if that is empty.
    pub fn marker(self: &Arc<Self>, vm: &dyn Interpreter, after: &[Arc<Event>]) -> Result<Arc<Event>> {
        self.run(vm, Command::new(CL_COMMAND_MARKER, Holds::new()), WaitOptions::after(after), |args| {
            if self.context.platform().has((1, 2)) {
                // SAFETY: the arguments are the submit path's.
                return unsafe { enqueue!(args, clEnqueueMarkerWithWaitList()) };
            }
            args.hold_back_queue()?;
            // SAFETY: as above.
            unsafe { call!(clEnqueueMarker(args.queue, args.event)) }
        })
    }

    /// A marker that later commands wait for, on an out-of-order queue too.
    pub fn barrier(self: &Arc<Self>, vm: &dyn Interpreter, after: &[Arc<Event>]) -> Result<Arc<Event>> {
        self.run(vm, Command::new(CL_COMMAND_BARRIER, Holds::new()), WaitOptions::after(after), |args| {
            if self.context.platform().has((1, 2)) {
                // SAFETY: the arguments are the submit path's.
                return unsafe { enqueue!(args, clEnqueueBarrierWithWaitList()) };
            }
            args.hold_back_queue()?;
            // SAFETY: as above.
            unsafe { call!(clEnqueueBarrier(args.queue)).and_then(|()| call!(clEnqueueMarker(args.queue, args.event))) }
        })
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.in_flight.len() == 0
    }
}
