//! The native half of `OpenCL::HostData`: a script's objects as the core's host memory.

use super::{Constant, HostRange, with_vm};
use crate::vm::{self, Access, PinGuard, Pinned, describe_memory_view, downcast_ref};
use clverbs_opencl::{HostMemory, Resource};
use magnus::value::ReprValue;
use magnus::{Error, Module, Object, RClass, RModule, RString, Ruby, Value, function};
use std::sync::Arc;

static HOST_COPY: Constant<RClass> = Constant::new("HostCopy");
static RAW_MEMORY: Constant<RClass> = Constant::new("RawMemory");

impl Resource for PinGuard {}

/// Takes what `HostData` in Ruby gives: a region, a `HostCopy`, a `RawMemory`, or anything that can be pinned.
pub fn borrow(ruby: &Ruby, object: Value, access: Access) -> Result<HostMemory, Error> {
    if let Some(region) = downcast_ref::<HostRange>(&object) {
        return region.get(ruby);
    }
    let Pinned { start, len, writable, guard } = pin(ruby, object, access)?;
    // SAFETY: the memory stays until the guard is dropped. A `RawMemory` is taken at its word, and an exporter is too.
    Ok(unsafe { HostMemory::new(start, len, writable, Arc::new(guard)) })
}

fn pin(ruby: &Ruby, object: Value, access: Access) -> Result<Pinned, Error> {
    let is_a = |class: &Constant<RClass>| {
        Ok::<_, Error>(RString::from_value(object).is_none() && object.is_kind_of(class.get(ruby)?))
    };
    if is_a(&HOST_COPY)? {
        vm::pin_stand_in(ruby, object.funcall("lend", ())?, access, object)
    } else if is_a(&RAW_MEMORY)? {
        let (address, len, writable): (usize, usize, bool) = object.funcall("extent", ())?;
        vm::pin_raw(ruby, object, access, (address as *mut u8, len, writable))
    } else {
        vm::pin(ruby, object, access)
    }
}

/// The last step of a wait, for an event, a queue or nil: raises if what a read brought could not be stored.
#[inline]
pub fn check_stored(ruby: &Ruby, waited_for: Value) -> Result<(), Error> {
    if vm::has_failed_to_commit(ruby) {
        HOST_COPY.get(ruby)?.funcall::<_, _, Value>("check_stored", (waited_for,))?;
    }
    Ok(())
}

/// Copies `size` bytes of host data, or all of `source`, to the start of `target`.
fn copy(ruby: &Ruby, target: Value, source: Value, size: Option<usize>) -> Result<(), Error> {
    with_vm(ruby, |vm| {
        let (target, source) = (borrow(ruby, target, Access::Write)?, borrow(ruby, source, Access::Read)?);
        vm.check(source.slice(0, size.unwrap_or(source.size())).and_then(|source| target.copy_from(vm, &source)))
    })
}

fn size_of(ruby: &Ruby, data: Value) -> Result<usize, Error> {
    with_vm(ruby, |_| Ok(borrow(ruby, data, Access::Read)?.size()))
}

pub fn init(_: &Ruby, opencl: RModule) -> Result<(), Error> {
    let host_data = opencl.define_module("HostData")?;
    host_data.define_singleton_method("copy", function!(copy, 3))?;
    host_data.define_singleton_method("size_of", function!(size_of, 1))?;
    host_data.define_singleton_method("describe_memory_view", function!(describe_memory_view, 1))
}
