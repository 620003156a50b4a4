//! Telling a recording or a stopwatch of commands: on the host as they are enqueued, and in device time once they have ended.

use super::busy::busy;
use super::stopwatch::{self, Laps};
use super::{Queue, retire};
use crate::info::{Answer, query};
use crate::{Event, Interpreter, Object, Result, driver, lock};
use clverbs_trace::{Role, probe};
use opencl3::device::CL_DEVICE_NAME;
use opencl3::event::*;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// Each recording has its own, which each of its commands holds until it has ended.
static UNREPORTED: Mutex<Option<Arc<()>>> = Mutex::new(None);

#[inline]
pub(super) fn is_measuring() -> bool {
    probe::is_on() || stopwatch::is_any_running()
}

/// The call that enqueues a kind of command, and its role on a device. A marker does nothing there.
fn describe(kind: u32) -> (&'static str, Option<Role>) {
    let [kernel, up, down, other] = [Role::Kernel, Role::Upload, Role::Download, Role::Command].map(Some);
    match kind {
        CL_COMMAND_NDRANGE_KERNEL => ("clEnqueueNDRangeKernel", kernel),
        CL_COMMAND_NATIVE_KERNEL => ("clEnqueueNativeKernel", kernel),
        CL_COMMAND_WRITE_BUFFER => ("clEnqueueWriteBuffer", up),
        CL_COMMAND_WRITE_BUFFER_RECT => ("clEnqueueWriteBufferRect", up),
        CL_COMMAND_WRITE_IMAGE => ("clEnqueueWriteImage", up),
        CL_COMMAND_READ_BUFFER => ("clEnqueueReadBuffer", down),
        CL_COMMAND_READ_BUFFER_RECT => ("clEnqueueReadBufferRect", down),
        CL_COMMAND_READ_IMAGE => ("clEnqueueReadImage", down),
        CL_COMMAND_COPY_BUFFER => ("clEnqueueCopyBuffer", other),
        CL_COMMAND_COPY_BUFFER_RECT => ("clEnqueueCopyBufferRect", other),
        CL_COMMAND_COPY_IMAGE => ("clEnqueueCopyImage", other),
        CL_COMMAND_COPY_IMAGE_TO_BUFFER => ("clEnqueueCopyImageToBuffer", other),
        CL_COMMAND_COPY_BUFFER_TO_IMAGE => ("clEnqueueCopyBufferToImage", other),
        CL_COMMAND_FILL_BUFFER => ("clEnqueueFillBuffer", other),
        CL_COMMAND_FILL_IMAGE => ("clEnqueueFillImage", other),
        CL_COMMAND_MAP_BUFFER => ("clEnqueueMapBuffer", other),
        CL_COMMAND_MAP_IMAGE => ("clEnqueueMapImage", other),
        CL_COMMAND_UNMAP_MEM_OBJECT => ("clEnqueueUnmapMemObject", other),
        CL_COMMAND_MIGRATE_MEM_OBJECTS => ("clEnqueueMigrateMemObjects", other),
        CL_COMMAND_SVM_MEMCPY => ("clEnqueueSVMMemcpy", other),
        CL_COMMAND_SVM_MEMFILL => ("clEnqueueSVMMemFill", other),
        CL_COMMAND_SVM_MAP => ("clEnqueueSVMMap", other),
        CL_COMMAND_SVM_UNMAP => ("clEnqueueSVMUnmap", other),
        CL_COMMAND_SVM_MIGRATE_MEM => ("clEnqueueSVMMigrateMem", other),
        CL_COMMAND_SVM_FREE => ("clEnqueueSVMFree", None),
        CL_COMMAND_BARRIER => ("clEnqueueBarrierWithWaitList", None),
        _ => ("clEnqueueMarkerWithWaitList", None),
    }
}

/// An enqueue, for as long as it lasts.
pub(crate) struct Enqueue {
    _span: probe::Span,
    pending: Option<Box<Pending>>,
}

/// A command whose times will be known when it has ended.
pub(crate) struct Pending {
    name: Box<str>,
    role: Role,
    /// The recording's, or 0.
    number: u64,
    bytes: u64,
    causes: probe::Causes,
    stopwatches: Vec<Laps>,
    /// The host's clock before and after the enqueue.
    window: [u64; 2],
    _unreported: Option<Arc<()>>,
}

impl Enqueue {
    /// `name` is a kernel's, or empty.
    #[inline]
    pub fn begin(kind: u32, name: &str, bytes: usize) -> Option<Self> {
        is_measuring().then(|| {
            let (call, role) = describe(kind);
            let span = probe::call(call, Role::OpenclCall);
            let pending = role.map(|role| {
                let name = if name.is_empty() { call.trim_start_matches("clEnqueue") } else { name }.into();
                let (number, time) = probe::enqueue().unwrap_or_else(|| (0, probe::now()));
                let (causes, stopwatches) = (probe::causes(), stopwatch::of_this_thread());
                let _unreported = probe::is_on().then(|| lock(&UNREPORTED).get_or_insert_default().clone());
                Box::new(Pending {
                    name,
                    role,
                    number,
                    bytes: bytes as u64,
                    causes,
                    stopwatches,
                    window: [time, 0],
                    _unreported,
                })
            });
            Self { _span: span, pending }
        })
    }

    pub(super) fn end(self, is_profiling: bool) -> Option<Box<Pending>> {
        let mut pending = self.pending?;
        pending.window[1] = probe::now();
        if !is_profiling {
            probe::note(
                "Some commands were not timed: their queue was shared with other code, or held up by a user event.",
            );
            pending.lap(None);
        }
        is_profiling.then_some(pending)
    }

    /// For a transfer that the host has carried out in pieces, and that has just ended. Gives its nanoseconds.
    pub fn report_now(self, queue: &Queue) -> Option<u64> {
        let pending = self.pending?;
        let (start, end) = (pending.window[0], probe::now());
        let duration = end.saturating_sub(start);
        pending.lap(Some(duration));
        pending.tell(queue, start, end);
        Some(duration)
    }
}

impl Pending {
    /// A command that failed has no times.
    pub(super) fn report(&self, event: &Event) -> Option<()> {
        let (queue, handle) = (event.queue()?, event.handle()?);
        let time =
            |property| query!(clGetEventProfilingInfo(handle.raw(), property)).ok().map(|answer| answer.number());
        let [queued, start, end] =
            [CL_PROFILING_COMMAND_QUEUED, CL_PROFILING_COMMAND_START, CL_PROFILING_COMMAND_END].map(time);
        let (queued, start, end) = (queued?, start?, end?);
        let host_start = start.wrapping_add(self.offset(queue, queued)).max(self.window[0]);
        let duration = end.saturating_sub(start);
        event.duration.get_or_init(|| duration);
        self.lap(Some(duration));
        // Whatever a driver says, the command has ended by now.
        let host_end = host_start.saturating_add(duration).min(probe::now());
        self.tell(queue, host_end.saturating_sub(duration).max(self.window[0]), host_end);
        Some(())
    }

    /// From the device's clock to the host's. A command is queued during its enqueue, so each one bounds the offset,
    /// which is moved only as far as that demands. That follows any drift between the clocks.
    fn offset(&self, queue: &Queue, queued: u64) -> u64 {
        let [least, most] = self.window.map(|time| time.wrapping_sub(queued) as i64);
        let mut offset = lock(&queue.device.clock_offset);
        let moved = offset.map_or(least, |known| known.min(most).max(least));
        *offset.insert(moved) as u64
    }

    fn lap(&self, duration: Option<u64>) {
        self.stopwatches.iter().for_each(|laps| lock(laps).push((self.name.to_string(), duration)));
    }

    fn tell(&self, queue: &Queue, start: u64, end: u64) {
        let name = || queue.device.query(CL_DEVICE_NAME).map(|answer| answer.text()).unwrap_or_default();
        let place = probe::Queue {
            id: std::ptr::from_ref(queue).addr(),
            device_id: queue.device.address(),
            device_name: queue.device_name.get_or_init(name),
            in_order: queue.in_flight.in_order,
        };
        probe::command(
            &place,
            &self.name,
            self.role,
            probe::Command { number: self.number, start, end, bytes: self.bytes, causes: &self.causes },
        );
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        probe::queue_closed(std::ptr::from_ref(self).addr());
    }
}

/// Waits for the commands that a recording has not heard the end of.
pub fn await_measured(vm: &dyn Interpreter, timeout: Duration) -> Result<()> {
    if driver::forked() {
        return Ok(());
    }
    let have_ended =
        await_ended(vm, timeout, || lock(&UNREPORTED).as_ref().is_none_or(|all| Arc::strong_count(all) == 1));
    lock(&UNREPORTED).take();
    if !have_ended? {
        probe::note("Some commands had not ended when the recording did, and are missing from it.");
    }
    Ok(())
}

/// Retires commands until `have_ended`, but does not wait behind an unset user event. Gives whether they have.
pub(super) fn await_ended(vm: &dyn Interpreter, timeout: Duration, have_ended: impl Fn() -> bool) -> Result<bool> {
    let began = Instant::now();
    while !driver::forked() && !have_ended() {
        let moving: Vec<_> = busy().into_iter().filter(|queue| !queue.is_held_up()).collect();
        let is_last_look = moving.is_empty() || began.elapsed() > timeout;
        moving.iter().try_for_each(|queue| queue.flush(vm))?;
        retire();
        if is_last_look || have_ended() {
            return Ok(have_ended());
        }
        vm.without_lock(&mut || std::thread::sleep(Duration::from_micros(200)))?;
    }
    Ok(true)
}
