//! The native half of `OpenCL::Dispatcher`: which callbacks are due. The blocks stay in Ruby, known here by tokens.

use super::native_kernel::Turn;
use crate::vm::mailbox::Mailbox;
use crate::vm::{self, Guarded, with_vm};
use clverbs_opencl as cl;
use magnus::{Error, Object, RArray, RModule, Ruby, Value};
use std::sync::Arc;
use std::time::Duration;

/// Between looks at commands, whose failure may ring no bell and whose end rings none unless a callback was asked for.
const SHORT_NAP: Duration = Duration::from_millis(5);
const LONG_NAP: Duration = Duration::from_millis(100);

enum News {
    Status(i32),
    Destroyed,
    Report(String),
    Turn(cl::Turn),
}

struct Watch {
    event: Arc<cl::Event>,
    status: i32,
    token: u64,
}

static NEWS: Mailbox<(u64, News)> = Mailbox::new();
static WATCHED: Guarded<Vec<Watch>> = Guarded::new(Vec::new());

pub fn farewell(token: u64) -> cl::Farewell {
    Box::new(move || NEWS.post((token, News::Destroyed)))
}

pub fn listener(token: u64) -> cl::Listener {
    Box::new(move |report| NEWS.post((token, News::Report(report))))
}

pub fn hand_over(token: u64) -> Box<dyn Fn(cl::Turn) + Send + Sync> {
    Box::new(move |turn| NEWS.post((token, News::Turn(turn))))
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
        watched.retain(|watch| watch.outcome().map(|status| NEWS.post((watch.token, News::Status(status)))).is_none())
    });
    let news = NEWS.take();
    with_vm(ruby, |_| {
        cl::retire();
        news.into_iter().try_for_each(|(token, news)| match news {
            News::Status(status) => due.push((token, status)),
            News::Destroyed => due.push((token, ())),
            News::Report(report) => due.push((token, report)),
            News::Turn(turn) => due.push((token, Turn::from(turn))),
        })?;
        Ok(due)
    })
}

fn rings(_: Value) -> u64 {
    cl::bell::rings()
}

fn nap(ruby: &Ruby, _: Value, seen: u64) -> Result<(), Error> {
    let is_watching = vm::is_lending(ruby) || WATCHED.with(ruby, |watched| !watched.is_empty());
    vm::sleep_without_gvl(ruby, seen, if is_watching { SHORT_NAP } else { LONG_NAP })
}

/// Lets go of what can be, and tells whether any host object is still held.
fn settle(ruby: &Ruby, _: Value) -> Result<bool, Error> {
    vm::settle(ruby)?;
    Ok(vm::is_holding(ruby))
}

fn forked(_: Value) -> bool {
    cl::forked()
}

fn shut_down(_: Value) {
    cl::shut_down();
}

pub fn init(_: &Ruby, opencl: RModule) -> Result<(), Error> {
    let module = magnus::Module::define_module(opencl, "Dispatcher")?.singleton_class()?;
    natives!(module, collect / 0, rings / 0, nap / 1, settle / 0, forked / 0, shut_down / 0);
    Ok(())
}
