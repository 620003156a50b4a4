//! Finds the memory of a Ruby object, and has it pinned there.

use super::peek;
use super::pins::{self, Loan, Lock};
use crate::opencl::{Region, constant};
use clverbs_opencl::HostMemory;
use magnus::rb_sys::{AsRawValue, FromRawValue, protect};
use magnus::value::{Lazy, ReprValue};
use magnus::{Error, Module, RClass, RString, Ruby, Value};
use std::ptr;
use std::sync::Arc;

static HOST_COPY: Lazy<RClass> = Lazy::new(|ruby| constant(ruby, "HostCopy"));
static RAW_MEMORY: Lazy<RClass> = Lazy::new(|ruby| constant(ruby, "RawMemory"));
static IO_BUFFER: Lazy<RClass> =
    Lazy::new(|ruby| ruby.class_io().const_get("Buffer").expect("Ruby 3.1 has IO::Buffer"));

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
    let mut loan = Loan { object, lock: Lock::None, written: false, resident: access == Access::Reside, copy: None };
    let (start, len, writable) = if let Some(string) = RString::from_value(object) {
        string_memory(ruby, string, access, &mut loan)?
    } else if let Some(region) = peek::<Region>(&object) {
        return region.get(ruby);
    } else if object.is_kind_of(ruby.get_inner(&HOST_COPY)) {
        let string: RString = object.funcall("lend", ())?;
        (loan.object, loan.copy) = (string.as_value(), Some(object));
        string_memory(ruby, string, access, &mut loan)?
    } else if object.is_kind_of(ruby.get_inner(&RAW_MEMORY)) {
        let (address, len, writable): (usize, usize, bool) = object.funcall("extent", ())?;
        (address as *mut u8, len, writable)
    } else if object.is_kind_of(ruby.get_inner(&IO_BUFFER)) {
        io_buffer_memory(ruby, &mut loan)?
    } else {
        exported_memory(ruby, access, &mut loan)?
    };
    let ticket = pins::lend(ruby, loan)?;
    // SAFETY: no Ruby code has run since the memory was found, and until the ticket is dropped its object stays
    // alive, in place and locked.
    Ok(unsafe { HostMemory::new(start, len, writable, Arc::new(ticket)) })
}

type Found = (*mut u8, usize, bool);

fn string_memory(ruby: &Ruby, string: RString, access: Access, loan: &mut Loan) -> Result<Found, Error> {
    loan.written = access != Access::Read;
    if loan.written {
        string.check_frozen()?;
        unshare(ruby, string)?;
    }
    // A frozen String cannot change, and newer Rubies refuse to lock one.
    if !string.is_frozen() {
        loan.lock = Lock::String;
    }
    // SAFETY: only the address and length are kept.
    let bytes = unsafe { string.as_slice() };
    Ok((bytes.as_ptr().cast_mut(), bytes.len(), loan.written))
}

/// Gives `string` memory of its own, so that no copy of it changes along with it.
fn unshare(ruby: &Ruby, string: RString) -> Result<(), Error> {
    let (object, raw) = (string.as_value(), string.as_raw());
    // SAFETY: it is a String.
    let modify = || protect(|| unsafe { (rb_sys::rb_str_modify(raw), raw).1 }).map(drop);
    if !pins::is_locked(ruby, object) {
        return modify();
    }
    let shared = rb_sys::ruby_rstring_flags::RSTRING_NOEMBED as rb_sys::VALUE
        | rb_sys::ruby_fl_type::RUBY_ELTS_SHARED as rb_sys::VALUE;
    // SAFETY: every object starts with its flags.
    if unsafe { (*(raw as *const rb_sys::RBasic)).flags } & shared != shared || pins::is_written(ruby, object) {
        return Ok(());
    }
    // Earlier commands still read the shared memory, so a frozen copy keeps that alive while the String leaves it.
    // SAFETY: it is a String, locked by us, and no other Ruby code runs before it is locked again.
    unsafe {
        pins::keep_former_owner(ruby, object, Value::from_raw(protect(|| rb_sys::rb_str_new_frozen(raw))?));
        protect(|| rb_sys::rb_str_unlocktmp(raw))?;
        let modified = modify();
        protect(|| rb_sys::rb_str_locktmp(raw)).and(modified)
    }
}

fn io_buffer_memory(ruby: &Ruby, loan: &mut Loan) -> Result<Found, Error> {
    use rb_sys::rb_io_buffer_flags::{RB_IO_BUFFER_INTERNAL, RB_IO_BUFFER_MAPPED, RB_IO_BUFFER_READONLY};

    let (mut start, mut len) = (ptr::null_mut(), 0);
    // SAFETY: it is an IO::Buffer.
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

/// Where an `NArray` keeps its elements, which stay there for as long as it lives.
pub fn narray_address(ruby: &Ruby, narray: Value) -> Result<usize, Error> {
    /// The start of `struct NARRAY` in narray.h.
    #[repr(C)]
    struct NArray {
        rank_total_and_type: [std::ffi::c_int; 3],
        shape: usize,
        elements: usize,
    }

    /// `struct RData`, which rb-sys keeps opaque.
    #[repr(C)]
    struct Data {
        header: rb_sys::RBasic,
        mark_and_free: [usize; 2],
        narray: *const NArray,
    }

    let raw = narray.as_raw();
    // SAFETY: any object may be asked for its type.
    let is_data = unsafe { rb_sys::RB_TYPE(raw) } == rb_sys::ruby_value_type::RUBY_T_DATA;
    if !is_data || !narray.is_kind_of(ruby.class_object().const_get::<_, RClass>("NArray")?) {
        return Err(Error::new(ruby.exception_type_error(), format!("{} is not an NArray", narray.class())));
    }
    // SAFETY: an NArray is a data object around that struct.
    Ok(unsafe { (*(raw as *const Data)).narray.as_ref() }.map_or(0, |narray| narray.elements))
}
