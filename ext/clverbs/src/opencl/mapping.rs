//! The commands that map and unmap buffers.

use super::HostRange;
use super::event::Event;
use super::interpreter::with_vm;
use super::memory::Memory;
use super::queue::{Queue, Timing};
use super::wrapper::Wrapper;
use clverbs_opencl as cl;
use magnus::{Error, RModule, Ruby, TypedData, Value};

/// The event, the memory, and an image's row and slice pitches.
pub type Mapped = (Event, HostRange, usize, usize);

pub fn wrap_mapped(cl::Mapped { event, host, pitches: [row, slice] }: cl::Mapped) -> Mapped {
    (event.into(), host.into(), row, slice)
}

fn map_buffer(
    ruby: &Ruby,
    own: &Queue,
    (buffer, offset): (Value, usize),
    size: usize,
    flags: u64,
    timing: Timing,
) -> Result<Mapped, Error> {
    let buffer = Memory::unwrap(ruby, buffer)?;
    with_vm(ruby, |vm| {
        own.submit(vm, timing, |queue, order| queue.map_buffer(vm, (&buffer, offset), size, flags, order))
            .map(wrap_mapped)
    })
}

fn unmap(ruby: &Ruby, own: &Queue, memory: Value, region: &HostRange, timing: Timing) -> Result<Event, Error> {
    let (memory, host) = (Memory::unwrap(ruby, memory)?, region.get(ruby)?);
    with_vm(ruby, |vm| own.command(vm, timing, |queue, order| queue.unmap(vm, &memory, &host, order)))
}

pub fn init(ruby: &Ruby, _: RModule) -> Result<(), Error> {
    natives!(Queue::class(ruby), map_buffer / 4, unmap / 3);
    Ok(())
}
