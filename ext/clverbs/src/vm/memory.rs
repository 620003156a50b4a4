//! Finds the memory of a Ruby object, and has it pinned there.

use super::memory_view::View;
use super::pins::{self, Lock, Pin, PinGuard};
use super::{narray, string};
use magnus::rb_sys::AsRawValue;
use magnus::value::ReprValue;
use magnus::{Error, Module, RClass, RString, Ruby, Value};
use std::ptr;

/// What the driver will do with the memory.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Read,
    Write,
    /// Use it as a buffer's storage.
    Backing,
}

/// Memory that stays alive and in place until its guard is dropped.
pub struct Pinned {
    pub start: *mut u8,
    pub len: usize,
    pub writable: bool,
    pub guard: PinGuard,
}

/// Takes a String, an IO::Buffer, an NArray or a MemoryView exporter.
pub fn pin(ruby: &Ruby, object: Value, access: Access) -> Result<Pinned, Error> {
    if let Some(string) = RString::from_value(object) {
        return string::pin(ruby, string, access, None);
    }
    let mut pin = Pin::new(object, access);
    let found = if object.is_kind_of(ruby.class_io().const_get::<_, RClass>("Buffer")?) {
        io_buffer_memory(ruby, &mut pin)?
    } else if let Some((start, len)) = narray::memory(ruby, object) {
        (start, len, !object.is_frozen())
    } else {
        exported_memory(ruby, access, &mut pin)?
    };
    hold(ruby, pin, found)
}

/// Takes a String that stands in for other data. Once it is unpinned, `copy` has its `commit` called.
pub fn pin_stand_in(ruby: &Ruby, string: RString, access: Access, copy: Value) -> Result<Pinned, Error> {
    string::pin(ruby, string, access, Some(copy))
}

/// Takes the caller's word that `found` stays in place for as long as `owner` lives.
pub fn pin_raw(ruby: &Ruby, owner: Value, access: Access, found: Found) -> Result<Pinned, Error> {
    hold(ruby, Pin::new(owner, access), found)
}

/// No Ruby code may run between finding the memory and this.
fn hold(ruby: &Ruby, pin: Pin, (start, len, writable): Found) -> Result<Pinned, Error> {
    Ok(Pinned { start, len, writable, guard: pins::add(ruby, pin)? })
}

/// Where memory starts, its bytes, and whether it may be written.
type Found = (*mut u8, usize, bool);

fn io_buffer_memory(ruby: &Ruby, pin: &mut Pin) -> Result<Found, Error> {
    use rb_sys::rb_io_buffer_flags::{RB_IO_BUFFER_INTERNAL, RB_IO_BUFFER_MAPPED, RB_IO_BUFFER_READONLY};

    let (mut start, mut len) = (ptr::null_mut(), 0);
    // SAFETY: it is an IO::Buffer, for which this raises nothing.
    let flags = unsafe { rb_sys::rb_io_buffer_get_bytes(pin.object.as_raw(), &raw mut start, &raw mut len) } as u32;
    if flags & (RB_IO_BUFFER_INTERNAL as u32 | RB_IO_BUFFER_MAPPED as u32) == 0 {
        return Err(Error::new(
            ruby.exception_arg_error(),
            "locking an IO::Buffer does not keep memory that it does not own",
        ));
    }
    pin.lock = Lock::IoBuffer;
    Ok((start.cast(), len as usize, flags & RB_IO_BUFFER_READONLY as u32 == 0 && !pin.object.is_frozen()))
}

fn exported_memory(ruby: &Ruby, access: Access, pin: &mut Pin) -> Result<Found, Error> {
    let (object, class) = (pin.object, pin.object.class());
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
    pin.lock = Lock::View(view);
    Ok((start, len, writable && !object.is_frozen()))
}
