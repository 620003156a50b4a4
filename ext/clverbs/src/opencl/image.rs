//! `OpenCL::Image`, and the commands on images.

use super::context::{Context, borrow_initial};
use super::event::Event;
use super::interpreter::with_vm;
use super::mapping::{Mapped, wrap_mapped};
use super::memory::{self, Memory};
use super::queue::{Queue, Timing, direction, host_side};
use super::wrapper::{Wrapper, answer, check};
use crate::vm::bytes_of;
use clverbs_opencl::{self as cl, Format, Triple};
use magnus::value::ReprValue;
use magnus::{Class, Error, Module, RModule, RString, Ruby, TypedData, Value};

/// An image, and the origin of a region in it.
type Corner = (Value, Triple);
/// The type, the size, the layers, the pitches and the parent.
type Description = (u32, Triple, usize, [usize; 2], Value);

fn create_image(
    ruby: &Ruby,
    own: &Context,
    flags: u64,
    format: Format,
    description: Description,
    host: Value,
) -> Result<Value, Error> {
    let (context, (kind, size, layers, pitches, parent)) = (own.get(ruby)?, description);
    let parent = (!parent.is_nil()).then(|| Memory::unwrap(ruby, parent)).transpose()?;
    let description = cl::Description { kind, size, layers, pitches, parent };
    with_vm(ruby, |vm| {
        let host = borrow_initial(ruby, host, flags)?;
        let image = vm.attempt(|| cl::Memory::image(vm, &context, flags, format, &description, host.as_ref()))?;
        memory::wrap_new(ruby, image, None)
    })
}

fn image_formats(ruby: &Ruby, own: &Context, flags: u64, kind: u32) -> Result<Vec<(u32, u32)>, Error> {
    Ok(check(ruby, own.get(ruby)?.image_formats(flags, kind))?.into_iter().map(Into::into).collect())
}

fn query_image(ruby: &Ruby, own: &Memory, property: u32) -> Result<RString, Error> {
    answer(ruby, own.get(ruby)?.query_image(property))
}

fn extent(ruby: &Ruby, own: &Memory) -> Result<(usize, usize, usize), Error> {
    check(ruby, own.get(ruby)?.extent()).map(Into::into)
}

fn transfer_image(
    ruby: &Ruby,
    own: &Queue,
    reading: bool,
    (image, origin): Corner,
    (host, pitches): (Value, [usize; 2]),
    region: Triple,
    timing: Timing,
) -> Result<Event, Error> {
    let image = Memory::unwrap(ruby, image)?;
    with_vm(ruby, |vm| {
        let (direction, host) = host_side(ruby, reading, host)?;
        own.command(vm, timing, |queue, order| {
            queue.transfer_image(vm, direction, (&image, origin), (&host, pitches), region, order)
        })
    })
}

fn copy_image(
    ruby: &Ruby,
    own: &Queue,
    (source, from): Corner,
    (target, to): Corner,
    region: Triple,
    timing: Timing,
) -> Result<Event, Error> {
    let (source, target) = (Memory::unwrap(ruby, source)?, Memory::unwrap(ruby, target)?);
    with_vm(ruby, |vm| {
        own.command(vm, timing, |queue, order| queue.copy_image(vm, (&source, from), (&target, to), region, order))
    })
}

fn copy_image_and_buffer(
    ruby: &Ruby,
    own: &Queue,
    reading: bool,
    (image, origin): Corner,
    (buffer, offset): (Value, usize),
    region: Triple,
    timing: Timing,
) -> Result<Event, Error> {
    let (image, buffer) = (Memory::unwrap(ruby, image)?, Memory::unwrap(ruby, buffer)?);
    with_vm(ruby, |vm| {
        own.command(vm, timing, |queue, order| {
            queue.copy_image_and_buffer(vm, direction(reading), (&image, origin), (&buffer, offset), region, order)
        })
    })
}

fn fill_image(
    ruby: &Ruby,
    own: &Queue,
    (image, origin): Corner,
    region: Triple,
    color: RString,
    timing: Timing,
) -> Result<Event, Error> {
    let (image, color) = (Memory::unwrap(ruby, image)?, bytes_of(color));
    with_vm(ruby, |vm| {
        own.command(vm, timing, |queue, order| queue.fill_image(vm, (&image, origin), region, &color, order))
    })
}

fn map_image(
    ruby: &Ruby,
    own: &Queue,
    (image, origin): Corner,
    region: Triple,
    flags: u64,
    timing: Timing,
) -> Result<Mapped, Error> {
    let image = Memory::unwrap(ruby, image)?;
    with_vm(ruby, |vm| {
        own.submit(vm, timing, |queue, order| queue.map_image(vm, (&image, origin), region, flags, order))
            .map(wrap_mapped)
    })
}

pub fn init(ruby: &Ruby, opencl: RModule) -> Result<(), Error> {
    let class = opencl.define_class("Image", Memory::class(ruby))?;
    class.undef_default_alloc_func();
    natives!(class, query_image / 1);
    methods!(class, extent / 0);
    natives!(Context::class(ruby), create_image / 4, image_formats / 2);
    natives!(
        Queue::class(ruby),
        transfer_image / 5,
        copy_image / 4,
        copy_image_and_buffer / 5,
        fill_image / 4,
        map_image / 4
    );
    Ok(())
}
