//! Shared virtual memory, whose ranges are regions.

use super::HostRange;
use super::context::Context;
use super::event::Event;
use super::host_data::borrow;
use super::interpreter::with_vm;
use super::kernel::Kernel;
use super::queue::{Queue, Timing};
use super::wrapper::{Wrapper, check};
use crate::vm::{Access, bytes_of, entries};
use clverbs_opencl::HostMemory;
use magnus::{Error, RArray, RModule, RString, Ruby, TryConvert, TypedData, Value};

fn ranges(ruby: &Ruby, regions: RArray) -> Result<Vec<HostMemory>, Error> {
    entries(regions).map(|region| <&HostRange>::try_convert(region)?.get(ruby)).collect()
}

fn allocate_svm(ruby: &Ruby, own: &Context, flags: u64, size: usize, alignment: u32) -> Result<HostRange, Error> {
    let context = own.get(ruby)?;
    with_vm(ruby, |vm| Ok(HostRange::owning(ruby, vm.attempt(|| context.allocate_svm(flags, size, alignment))?)))
}

fn free_svm(ruby: &Ruby, own: &Context, region: &HostRange) -> Result<(), Error> {
    with_vm(ruby, |vm| vm.check(region.get(ruby)?.free_svm(&*own.get(ruby)?)))
}

fn idle_queue(ruby: &Ruby, own: &Context, region: &HostRange) -> Result<Queue, Error> {
    with_vm(ruby, |vm| vm.check(own.get(ruby)?.idle_queue(vm, region.get(ruby)?.owner())).map(Queue::from))
}

/// Without a size, copies as much as both sides have.
fn copy_svm(
    ruby: &Ruby,
    own: &Queue,
    target: Value,
    source: Value,
    size: Option<usize>,
    timing: Timing,
) -> Result<Event, Error> {
    with_vm(ruby, |vm| {
        let (target, source) = (borrow(ruby, target, Access::Write)?, borrow(ruby, source, Access::Read)?);
        let source = vm.check(source.slice(0, size.unwrap_or(source.size().min(target.size()))))?;
        own.command(vm, timing, |queue, order| queue.copy_svm(vm, &target, &source, order))
    })
}

fn fill_svm(ruby: &Ruby, own: &Queue, region: &HostRange, pattern: RString, timing: Timing) -> Result<Event, Error> {
    let (range, pattern) = (region.get(ruby)?, bytes_of(pattern));
    with_vm(ruby, |vm| own.command(vm, timing, |queue, order| queue.fill_svm(vm, &range, &pattern, order)))
}

fn map_svm(ruby: &Ruby, own: &Queue, region: &HostRange, flags: u64, timing: Timing) -> Result<Event, Error> {
    let range = region.get(ruby)?;
    with_vm(ruby, |vm| own.command(vm, timing, |queue, order| queue.map_svm(vm, &range, flags, order)))
}

fn unmap_svm(ruby: &Ruby, own: &Queue, region: &HostRange, timing: Timing) -> Result<Event, Error> {
    let range = region.get(ruby)?;
    with_vm(ruby, |vm| own.command(vm, timing, |queue, order| queue.unmap_svm(vm, &range, order)))
}

fn migrate_svm(ruby: &Ruby, own: &Queue, regions: RArray, flags: u64, timing: Timing) -> Result<Event, Error> {
    let ranges = ranges(ruby, regions)?;
    with_vm(ruby, |vm| own.command(vm, timing, |queue, order| queue.migrate_svm(vm, &ranges, flags, order)))
}

fn mark_svm_free(ruby: &Ruby, own: &Queue, regions: RArray, timing: Timing) -> Result<Event, Error> {
    let ranges = ranges(ruby, regions)?;
    with_vm(ruby, |vm| own.command(vm, timing, |queue, order| queue.mark_svm_free(vm, &ranges, order)))
}

fn set_indirect_svm(ruby: &Ruby, own: &Kernel, regions: RArray) -> Result<(), Error> {
    check(ruby, own.get(ruby)?.set_indirect_svm(ranges(ruby, regions)?))
}

fn set_fine_grain_system(ruby: &Ruby, own: &Kernel, is_used: bool) -> Result<(), Error> {
    check(ruby, own.get(ruby)?.set_fine_grain_system(is_used))
}

pub fn init(ruby: &Ruby, _: RModule) -> Result<(), Error> {
    natives!(Context::class(ruby), allocate_svm / 3, free_svm / 1, idle_queue / 1);
    natives!(
        Queue::class(ruby),
        copy_svm / 4,
        fill_svm / 3,
        map_svm / 3,
        unmap_svm / 2,
        migrate_svm / 3,
        mark_svm_free / 2
    );
    natives!(Kernel::class(ruby), set_indirect_svm / 1, set_fine_grain_system / 1);
    Ok(())
}
