//! The native half of `OpenCL::Dispatcher`: which callbacks are due. The blocks stay in Ruby, known here by tokens.

use super::interpreter::with_vm;
use super::native_kernel::NativeKernelCall;
use crate::vm::event_queue::EventQueue;
use crate::vm::{self, GvlCell};
use clverbs_opencl as cl;
use clverbs_system::wakeup;
use magnus::{Error, Object, RArray, RModule, Ruby, Value};
use std::sync::Arc;
use std::time::Duration;

/// Between looks at commands, whose failure may notify nobody and whose end does not unless a callback was asked for.
const SHORT_SLEEP: Duration = Duration::from_millis(5);
const LONG_SLEEP: Duration = Duration::from_millis(100);

enum Notification {
    Status(i32),
    Destroyed,
    Report(String),
    NativeKernelCall(cl::NativeKernelCall),
}

struct Watch {
    event: Arc<cl::Event>,
    status: i32,
    token: u64,
}

static NOTIFICATIONS: EventQueue<(u64, Notification)> = EventQueue::new();
static WATCHED: GvlCell<Vec<Watch>> = GvlCell::new(Vec::new());

pub fn destructor_callback(token: u64) -> cl::DestructorCallback {
    Box::new(move || NOTIFICATIONS.post((token, Notification::Destroyed)))
}

pub fn listener(token: u64) -> cl::Listener {
    Box::new(move |report| NOTIFICATIONS.post((token, Notification::Report(report))))
}

pub fn hand_over(token: u64) -> Box<dyn Fn(cl::NativeKernelCall) + Send + Sync> {
    Box::new(move |call| NOTIFICATIONS.post((token, Notification::NativeKernelCall(call))))
}

pub fn watch(ruby: &Ruby, event: Arc<cl::Event>, status: i32, token: u64) {
    WATCHED.with(ruby, |watched| watched.push(Watch { event, status, token }));
}

impl Watch {
    /// The status to report, once it has been reached or the command has failed.
    fn outcome(&self) -> Option<i32> {
        const OUT_OF_RESOURCES: i32 = -5;
        let status = self.event.status().unwrap_or(OUT_OF_RESOURCES);
        (status <= self.status).then_some(if status < 0 { status } else { self.status })
    }
}

/// The callbacks that are due, as pairs of a token and what its block is to be told. Whatever their commands held
/// has been let go by then.
fn collect(ruby: &Ruby, _: Value) -> Result<RArray, Error> {
    let due = ruby.ary_new();
    if cl::forked() {
        return Ok(due);
    }
    WATCHED.with(ruby, |watched| {
        watched.retain(|watch| {
            watch.outcome().map(|status| NOTIFICATIONS.post((watch.token, Notification::Status(status)))).is_none()
        })
    });
    let notification = NOTIFICATIONS.take();
    with_vm(ruby, |_| {
        cl::retire();
        notification.into_iter().try_for_each(|(token, notification)| match notification {
            Notification::Status(status) => due.push((token, status)),
            Notification::Destroyed => due.push((token, ())),
            Notification::Report(report) => due.push((token, report)),
            Notification::NativeKernelCall(call) => due.push((token, NativeKernelCall::from(call))),
        })?;
        Ok(due)
    })
}

fn generation(_: Value) -> u64 {
    wakeup::generation()
}

fn wait(ruby: &Ruby, _: Value, seen: u64) -> Result<(), Error> {
    let is_watching = vm::is_pinned_for_command(ruby) || WATCHED.with(ruby, |watched| !watched.is_empty());
    vm::sleep_without_gvl(ruby, seen, if is_watching { SHORT_SLEEP } else { LONG_SLEEP })
}

/// Lets go of what can be, and tells whether any host object is still held.
fn release_finished(ruby: &Ruby, _: Value) -> Result<bool, Error> {
    vm::release_finished(ruby)?;
    Ok(vm::is_pinning(ruby))
}

fn forked(_: Value) -> bool {
    cl::forked()
}

fn shut_down(_: Value) {
    cl::shut_down();
}

pub fn init(_: &Ruby, opencl: RModule) -> Result<(), Error> {
    let module = magnus::Module::define_module(opencl, "Dispatcher")?.singleton_class()?;
    natives!(module, collect / 0, generation / 0, wait / 1, release_finished / 0, forked / 0, shut_down / 0);
    Ok(())
}
