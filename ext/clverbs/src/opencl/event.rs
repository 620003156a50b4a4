//! `OpenCL::Event`.

use super::context::Context;
use super::dispatcher;
use super::host_data::check_stored;
use super::interpreter::with_vm;
use super::queue::Queue;
use super::wrapper::{Wrapper, answer};
use clverbs_opencl as cl;
use magnus::typed_data::Obj;
use magnus::value::ReprValue;
use magnus::{Error, Module, Object, RModule, RString, Ruby};

wrapper!(Event, "OpenCL::Event", "event");

fn context(ruby: &Ruby, own: &Event) -> Result<Context, Error> {
    Ok(own.get(ruby)?.context().clone().into())
}

fn command_queue(ruby: &Ruby, own: &Event) -> Result<Option<Queue>, Error> {
    Ok(own.get(ruby)?.queue().cloned().map(Queue::from))
}

fn wait(ruby: &Ruby, own: Obj<Event>) -> Result<Obj<Event>, Error> {
    let event = own.get(ruby)?;
    // A failure is reported only after what the command held has been let go.
    let ended = with_vm(ruby, |vm| match event.wait(vm) {
        Err(cl::Error::Interrupted) => vm.check(Err(cl::Error::Interrupted)),
        ended => Ok(ended),
    })?;
    super::wrapper::check(ruby, ended)?;
    check_stored(ruby, own.as_value()).map(|()| own)
}

/// A script may poll this in place of waiting, so it starts the command, and lets go before it reports the end.
fn status(ruby: &Ruby, own: &Event) -> Result<i32, Error> {
    let event = own.get(ruby)?;
    with_vm(ruby, |vm| {
        vm.check(event.start(vm))?;
        let status = vm.check(event.status())?;
        if status <= 0 {
            cl::retire();
        }
        Ok(status)
    })
}

fn set_status(ruby: &Ruby, own: &Event, status: i32) -> Result<(), Error> {
    with_vm(ruby, |vm| vm.check(own.get(ruby)?.set_status(status)))
}

fn watch(ruby: &Ruby, own: &Event, status: i32, token: u64) -> Result<(), Error> {
    let event = own.get(ruby)?;
    with_vm(ruby, |vm| {
        vm.check(event.notify_at(status).and_then(|()| event.start(vm)))?;
        dispatcher::watch(ruby, event, status, token);
        Ok(())
    })
}

fn expose(ruby: &Ruby, own: &Event) -> Result<usize, Error> {
    with_vm(ruby, |vm| {
        let event = own.get(ruby)?;
        vm.check(event.start(vm).and_then(|()| event.expose()))
    })
}

fn query_profile(ruby: &Ruby, own: &Event, property: u32) -> Result<RString, Error> {
    answer(ruby, own.get(ruby)?.profile(property))
}

fn measured_duration(ruby: &Ruby, own: &Event) -> Result<Option<u64>, Error> {
    with_vm(ruby, |_| Ok(own.get(ruby)?.measured_duration()))
}

/// Yields, and then gives the name and the nanoseconds of each command that the block has enqueued.
fn time_commands(ruby: &Ruby) -> Result<Vec<(String, Option<u64>)>, Error> {
    let stopwatch = cl::Stopwatch::start();
    ruby.yield_values::<_, magnus::Value>(())?;
    with_vm(ruby, |vm| vm.check(stopwatch.stop(vm)))
}

pub fn init(ruby: &Ruby, opencl: RModule) -> Result<(), Error> {
    let class = Event::define_class(ruby, opencl)?;
    methods!(class, context / 0, command_queue / 0, wait / 0);
    natives!(class, status / 0, set_status / 1, watch / 2, query_profile / 1, measured_duration / 0, expose / 0);
    let native = ruby.define_module("Clverbs")?.define_module("Native")?;
    native.define_singleton_method("time_commands", magnus::function!(time_commands, 0))
}
