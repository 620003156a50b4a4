//! The commands that move rectangles of a buffer.

use super::event::Event;
use super::interpreter::with_vm;
use super::memory::Memory;
use super::queue::{Queue, Timing, host_side};
use super::wrapper::Wrapper;
use clverbs_opencl::{Placement, Triple};
use magnus::{Error, RModule, Ruby, TypedData, Value};

/// A buffer or host data, the rectangle's origin in it, and its pitches.
type Side = (Value, Triple, [usize; 2]);

fn placement((_, origin, pitches): Side) -> Placement {
    Placement { origin, pitches }
}

fn transfer_rectangle(
    ruby: &Ruby,
    own: &Queue,
    reading: bool,
    device: Side,
    host: Side,
    region: Triple,
    timing: Timing,
) -> Result<Event, Error> {
    let buffer = Memory::unwrap(ruby, device.0)?;
    with_vm(ruby, |vm| {
        let (direction, memory) = host_side(ruby, reading, host.0)?;
        let (device, host) = ((&buffer, placement(device)), (&memory, placement(host)));
        own.command(vm, timing, |queue, order| queue.transfer_rectangle(vm, direction, device, host, region, order))
    })
}

fn copy_rectangle(
    ruby: &Ruby,
    own: &Queue,
    from: Side,
    to: Side,
    region: Triple,
    timing: Timing,
) -> Result<Event, Error> {
    let (source, target) = (Memory::unwrap(ruby, from.0)?, Memory::unwrap(ruby, to.0)?);
    let (from, to) = ((&source, placement(from)), (&target, placement(to)));
    with_vm(ruby, |vm| own.command(vm, timing, |queue, order| queue.copy_rectangle(vm, from, to, region, order)))
}

pub fn init(ruby: &Ruby, _: RModule) -> Result<(), Error> {
    natives!(Queue::class(ruby), transfer_rectangle / 5, copy_rectangle / 4);
    Ok(())
}
