//! The inside of the narray gem's arrays, which export no MemoryView.

use magnus::rb_sys::AsRawValue;
use magnus::value::ReprValue;
use magnus::{Error, Module, RClass, Ruby, Value};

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
    // After `include Numo`, that constant may be Numo's class, whose struct is another.
    let class: RClass = ruby.class_object().const_get("NArray")?;
    if !is_data || !narray.is_kind_of(class) || class.to_string() != "NArray" {
        return Err(Error::new(ruby.exception_type_error(), format!("{} is not an NArray", narray.class())));
    }
    // SAFETY: an NArray is a data object around that struct.
    Ok(unsafe { (*(raw as *const Data)).narray.as_ref() }.map_or(0, |narray| narray.elements))
}
