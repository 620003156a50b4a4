//! Ruby's MemoryView protocol, by which other libraries' objects show their memory and say what is in it.

use magnus::rb_sys::{AsRawValue, protect};
use magnus::{Error, Ruby, Value};
use rb_sys::rb_memory_view_t;
use std::ffi::{CStr, c_int};

const WRITABLE: c_int = 1;
/// `RUBY_MEMORY_VIEW_FORMAT | RUBY_MEMORY_VIEW_STRIDES`
const DESCRIBED: c_int = 0b1110;

/// A view that has been taken, and must be released.
pub struct View(Box<rb_memory_view_t>);

/// The format of an item, its size in bytes, and the shape.
pub type Description = (Option<String>, isize, Vec<isize>);

impl View {
    /// None if `object` exports no view.
    pub fn of(object: Value, writable: bool) -> Result<Option<Self>, Error> {
        // Some exporters describe their items only if asked to, and others refuse to be asked.
        for flags in [DESCRIBED, 0].map(|flags| if writable { flags | WRITABLE } else { flags }) {
            // SAFETY: all zeroes is an empty view.
            let mut view: Box<rb_memory_view_t> = Box::new(unsafe { std::mem::zeroed() });
            let mut exported = false;
            protect(|| {
                // SAFETY: any object may be asked.
                exported = unsafe { rb_sys::rb_memory_view_get(object.as_raw(), &raw mut *view, flags) };
                object.as_raw()
            })?;
            if exported {
                return Ok(Some(Self(view)));
            }
        }
        Ok(None)
    }

    /// Gives the view back. An exporter that raises here has nobody to tell.
    pub fn release(mut self) {
        // SAFETY: the view was filled, and is not used again.
        let _ = protect(|| unsafe { (rb_sys::rb_memory_view_release(&raw mut *self.0), rb_sys::Qnil.into()).1 });
    }

    /// Where the items start, their bytes, and whether they may be written. None unless they lie side by side in
    /// row-major order, within the exported memory.
    pub fn extent(&self) -> Option<(*mut u8, usize, bool)> {
        let (strides, mut span) = (self.per_axis(self.0.strides), self.0.item_size as isize);
        for (axis, length) in self.shape().into_iter().enumerate().rev() {
            if length < 0 || length > 1 && strides.is_some_and(|strides| strides.get(axis) != Some(&span)) {
                return None;
            }
            span = span.checked_mul(length)?;
        }
        let is_flat = self.0.sub_offsets.is_null() && (0..=self.0.byte_size as isize).contains(&span);
        is_flat.then_some((self.0.data.cast(), span as usize, !self.0.readonly))
    }

    fn shape(&self) -> Vec<isize> {
        match self.per_axis(self.0.shape) {
            Some(shape) => shape.to_vec(),
            None => vec![self.0.byte_size.checked_div(self.0.item_size).unwrap_or(0) as isize],
        }
    }

    fn per_axis<T>(&self, numbers: *const T) -> Option<&[isize]> {
        // SAFETY: an exporter gives null, or an `ssize_t` for each dimension, for as long as the view lasts.
        (!numbers.is_null()).then(|| unsafe { std::slice::from_raw_parts(numbers.cast(), self.0.ndim.max(0) as usize) })
    }

    fn format(&self) -> Option<String> {
        // SAFETY: as above, null or a C string.
        (!self.0.format.is_null()).then(|| unsafe { CStr::from_ptr(self.0.format) }.to_string_lossy().into_owned())
    }
}

/// What the view of `object` holds, if it exports one.
pub fn describe_memory_view(_: &Ruby, object: Value) -> Result<Option<Description>, Error> {
    Ok(View::of(object, false)?.map(|view| {
        let description = (view.format(), view.0.item_size as isize, view.shape());
        view.release();
        description
    }))
}
