//! `OpenCL::CommandQueue`.

use super::context::Context;
use super::device::Device;
use super::event::Event;
use super::host_data::{borrow, check_stored};
use super::interpreter::{Vm, with_vm};
use super::kernel::Kernel;
use super::launch;
use super::memory::Memory;
use super::wrapper::Wrapper;
use crate::vm::{Access, bytes_of};
use clverbs_opencl::{self as cl, Direction, WaitOptions};
use magnus::typed_data::Obj;
use magnus::value::ReprValue;
use magnus::{Error, Module, RModule, RString, Ruby, Value};
use std::sync::Arc;

wrapper!(Queue, "OpenCL::CommandQueue", "command queue");

/// What Ruby's half makes of `event_wait_list:` and `blocking:`.
pub type Timing = (Value, bool);

impl Queue {
    /// Runs one of the core's commands.
    pub fn submit<T>(
        &self,
        vm: &Vm<'_>,
        (after, blocking): Timing,
        command: impl Fn(&Arc<cl::Queue>, WaitOptions<'_>) -> cl::Result<T>,
    ) -> Result<T, Error> {
        let (queue, after) = (self.get(vm.ruby)?, Event::unwrap_all(vm.ruby, after)?);
        vm.has_waited.set(blocking);
        vm.attempt(|| command(&queue, WaitOptions { after: &after, blocking }))
    }

    /// Runs a command that gives only an event, and wraps that.
    pub fn command(
        &self,
        vm: &Vm<'_>,
        timing: Timing,
        command: impl Fn(&Arc<cl::Queue>, WaitOptions<'_>) -> cl::Result<Arc<cl::Event>>,
    ) -> Result<Event, Error> {
        self.submit(vm, timing, command).map(Event::from)
    }
}

pub fn direction(reading: bool) -> Direction {
    if reading { Direction::Read } else { Direction::Write }
}

/// The direction of a transfer, and the host's side of it.
pub fn host_side(ruby: &Ruby, reading: bool, host: Value) -> Result<(Direction, cl::HostMemory), Error> {
    Ok((direction(reading), borrow(ruby, host, if reading { Access::Write } else { Access::Read })?))
}

fn expose(ruby: &Ruby, own: &Queue) -> Result<usize, Error> {
    with_vm(ruby, |vm| vm.check(own.get(ruby)?.expose()))
}

fn context(ruby: &Ruby, own: &Queue) -> Result<Context, Error> {
    Ok(own.get(ruby)?.context().clone().into())
}

fn device(ruby: &Ruby, own: &Queue) -> Result<Device, Error> {
    Ok(own.get(ruby)?.device().clone().into())
}

fn flush(ruby: &Ruby, own: Obj<Queue>) -> Result<Obj<Queue>, Error> {
    with_vm(ruby, |vm| vm.check(own.get(ruby)?.flush(vm)).map(|()| own))
}

fn finish(ruby: &Ruby, own: Obj<Queue>) -> Result<Obj<Queue>, Error> {
    with_vm(ruby, |vm| vm.check(own.get(ruby)?.finish(vm)))?;
    check_stored(ruby, own.as_value()).map(|()| own)
}

fn marker(ruby: &Ruby, own: &Queue, after: Value) -> Result<Event, Error> {
    with_vm(ruby, |vm| own.command(vm, (after, false), |queue, order| queue.marker(vm, order.after)))
}

fn barrier(ruby: &Ruby, own: &Queue, after: Value) -> Result<Event, Error> {
    with_vm(ruby, |vm| own.command(vm, (after, false), |queue, order| queue.barrier(vm, order.after)))
}

/// Without a size, moves all of `host`.
fn transfer(
    ruby: &Ruby,
    own: &Queue,
    reading: bool,
    (buffer, offset): (Value, usize),
    host: Value,
    size: Option<usize>,
    timing: Timing,
) -> Result<Event, Error> {
    let buffer = Memory::unwrap(ruby, buffer)?;
    with_vm(ruby, |vm| {
        let (direction, host) = host_side(ruby, reading, host)?;
        let host = vm.check(host.slice(0, size.unwrap_or(host.size())))?;
        own.command(vm, timing, |queue, order| queue.transfer(vm, direction, (&buffer, offset), host.clone(), order))
    })
}

fn copy(
    ruby: &Ruby,
    own: &Queue,
    (source, from): (Value, usize),
    (target, to): (Value, usize),
    size: usize,
    timing: Timing,
) -> Result<Event, Error> {
    let (source, target) = (Memory::unwrap(ruby, source)?, Memory::unwrap(ruby, target)?);
    with_vm(ruby, |vm| {
        own.command(vm, timing, |queue, order| queue.copy(vm, (&source, from), (&target, to), size, order))
    })
}

fn fill(
    ruby: &Ruby,
    own: &Queue,
    (buffer, offset): (Value, usize),
    size: usize,
    pattern: RString,
    timing: Timing,
) -> Result<Event, Error> {
    let (buffer, pattern) = (Memory::unwrap(ruby, buffer)?, bytes_of(pattern));
    with_vm(ruby, |vm| own.command(vm, timing, |queue, order| queue.fill(vm, (&buffer, offset), size, &pattern, order)))
}

fn migrate(ruby: &Ruby, own: &Queue, objects: Value, flags: u64, timing: Timing) -> Result<Event, Error> {
    let objects = Memory::unwrap_all(ruby, objects)?;
    with_vm(ruby, |vm| own.command(vm, timing, |queue, order| queue.migrate(vm, &objects, flags, order)))
}

/// `enqueue_ndrange_kernel(kernel, global_work_size, options = {})`
fn enqueue_ndrange_kernel(ruby: &Ruby, own: &Queue, values: &[Value]) -> Result<Event, Error> {
    ruby.check_arity(values.len(), 2..=3)?;
    launch::as_set(ruby, &Kernel::unwrap(ruby, values[0])?, &own.get(ruby)?, values[1], values.get(2).copied())
}

pub fn init(ruby: &Ruby, opencl: RModule) -> Result<(), Error> {
    let class = Queue::define_class(ruby, opencl)?;
    methods!(class, context / 0, device / 0, flush / 0, finish / 0);
    class.define_method("enqueue_ndrange_kernel", magnus::method!(enqueue_ndrange_kernel, -1))?;
    natives!(class, marker / 1, barrier / 1, transfer / 5, copy / 4, fill / 4, migrate / 3, expose / 0);
    Ok(())
}
