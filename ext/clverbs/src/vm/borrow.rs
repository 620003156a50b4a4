//! Finds the memory of a Ruby object, and has it pinned there.

use super::pins::{self, Loan, Lock};
use super::{peek, string};
use crate::opencl::{Constant, Region};
use clverbs_opencl::HostMemory;
use magnus::rb_sys::{AsRawValue, protect};
use magnus::value::ReprValue;
use magnus::{Error, Module, RClass, RString, Ruby, Value};
use std::ptr;
use std::sync::Arc;

static HOST_COPY: Constant<RClass> = Constant::new("HostCopy");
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
    let object = loan.object;
    // SAFETY: all zeroes is an empty view.
    let mut view: Box<rb_sys::rb_memory_view_t> = Box::new(unsafe { std::mem::zeroed() });
    let (mut exported, mut contiguous) = (false, false);
    let flags = i32::from(access != Access::Read); // RUBY_MEMORY_VIEW_WRITABLE
    // SAFETY: the view is only looked at, and released, once it has been filled.
    protect(|| unsafe {
        let view = &raw mut *view;
        exported = rb_sys::rb_memory_view_get(object.as_raw(), view, flags);
        contiguous = exported
            && ((*view).strides.is_null() || rb_sys::rb_memory_view_is_row_major_contiguous(view))
            && (*view).sub_offsets.is_null();
        if exported && !contiguous {
            rb_sys::rb_memory_view_release(view);
        }
        object.as_raw()
    })?;
    if !contiguous {
        let class = object.class();
        let reason = match exported {
            true => format!("the memory of this {class} is not contiguous"),
            false => format!(
                "{class} is not host data: use a String, an Array, an IO::Buffer, an NArray, pinned memory or a MemoryView exporter"
            ),
        };
        return Err(Error::new(ruby.exception_type_error(), reason));
    }
    let found = (view.data.cast(), view.byte_size as usize, !view.readonly && !object.is_frozen());
    loan.lock = Lock::View(view);
    Ok(found)
}
