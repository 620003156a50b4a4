//! Finds the memory of a Ruby object, and has it pinned there.

use super::memory_view::View;
use super::pins::{self, Loan, Lock};
use super::{peek, string};
use crate::opencl::{Constant, Region};
use clverbs_opencl::HostMemory;
use magnus::rb_sys::AsRawValue;
use magnus::value::ReprValue;
use magnus::{Error, Module, RClass, RString, Ruby, Value};
use std::ptr;
use std::sync::Arc;

pub(super) static HOST_COPY: Constant<RClass> = Constant::new("HostCopy");
static RAW_MEMORY: Constant<RClass> = Constant::new("RawMemory");

/// What the driver will do with the memory.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Read,
    Write,
    /// Use it as a buffer's storage.
    Reside,
}

/// Takes what `HostData` in Ruby gives: a String, a region, an IO::Buffer, a MemoryView exporter, a `RawMemory` or
/// a `HostCopy`.
pub fn borrow(ruby: &Ruby, object: Value, access: Access) -> Result<HostMemory, Error> {
    if let Some(string) = RString::from_value(object) {
        return string::lend(ruby, string, access, None);
    } else if let Some(region) = peek::<Region>(&object) {
        return region.get(ruby);
    } else if object.is_kind_of(HOST_COPY.get(ruby)?) {
        return string::lend(ruby, object.funcall("lend", ())?, access, Some(object));
    }
    let mut loan = Loan::new(object, access);
    let (start, len, writable) = if object.is_kind_of(RAW_MEMORY.get(ruby)?) {
        let (address, len, writable): (usize, usize, bool) = object.funcall("extent", ())?;
        (address as *mut u8, len, writable)
    } else if object.is_kind_of(ruby.class_io().const_get::<_, RClass>("Buffer")?) {
        io_buffer_memory(ruby, &mut loan)?
    } else {
        exported_memory(ruby, access, &mut loan)?
    };
    let ticket = pins::lend(ruby, loan)?;
    // SAFETY: no Ruby code has run since the memory was found, and until the ticket is dropped its object stays
    // alive, in place and locked. A `RawMemory` is taken at its word, and an exporter is too.
    Ok(unsafe { HostMemory::new(start, len, writable, Arc::new(ticket)) })
}

type Found = (*mut u8, usize, bool);

fn io_buffer_memory(ruby: &Ruby, loan: &mut Loan) -> Result<Found, Error> {
    use rb_sys::rb_io_buffer_flags::{RB_IO_BUFFER_INTERNAL, RB_IO_BUFFER_MAPPED, RB_IO_BUFFER_READONLY};

    let (mut start, mut len) = (ptr::null_mut(), 0);
    // SAFETY: it is an IO::Buffer, for which this raises nothing.
    let flags = unsafe { rb_sys::rb_io_buffer_get_bytes(loan.object.as_raw(), &raw mut start, &raw mut len) } as u32;
    if flags & (RB_IO_BUFFER_INTERNAL as u32 | RB_IO_BUFFER_MAPPED as u32) == 0 {
        return Err(Error::new(
            ruby.exception_arg_error(),
            "locking an IO::Buffer does not keep memory that it does not own",
        ));
    }
    loan.lock = Lock::IoBuffer;
    Ok((start.cast(), len as usize, flags & RB_IO_BUFFER_READONLY as u32 == 0 && !loan.object.is_frozen()))
}

fn exported_memory(ruby: &Ruby, access: Access, loan: &mut Loan) -> Result<Found, Error> {
    let (object, class) = (loan.object, loan.object.class());
    let refusal = |reason: String| Err(Error::new(ruby.exception_type_error(), reason));
    let Some(view) = View::of(object, access != Access::Read)? else {
        return refusal(format!(
            "{class} is not host data: use a String, an Array, an IO::Buffer, an NArray, pinned memory or a MemoryView exporter"
        ));
    };
    let Some((start, len, writable)) = view.extent() else {
        view.release();
        return refusal(format!(
            "the memory of this {class} is not contiguous in row-major order: pass a copy that is"
        ));
    };
    loan.lock = Lock::View(view);
    Ok((start, len, writable && !object.is_frozen()))
}
