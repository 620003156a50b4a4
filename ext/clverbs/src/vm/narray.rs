//! The inside of the narray gem's arrays, which export no MemoryView.

use magnus::rb_sys::AsRawValue;
use magnus::value::ReprValue;
use magnus::{Module, RClass, Ruby, Value};
use std::ffi::c_int;

/// The bytes of an element of each type code that holds numbers.
const ELEMENT_SIZES: [usize; 8] = [0, 1, 2, 4, 4, 8, 8, 16];

/// Where an NArray of numbers keeps its elements, which stay there for as long as it lives, and their bytes.
pub fn memory(ruby: &Ruby, narray: Value) -> Option<(*mut u8, usize)> {
    /// The start of `struct NARRAY` in narray.h.
    #[repr(C)]
    struct NArray {
        rank: c_int,
        total: c_int,
        type_code: c_int,
        shape: usize,
        elements: *mut u8,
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
    let class: RClass = is_data.then(|| ruby.class_object().const_get("NArray").ok())??;
    if !narray.is_kind_of(class) || class.to_string() != "NArray" {
        return None;
    }
    // SAFETY: an NArray is a data object around that struct.
    let narray = unsafe { (*(raw as *const Data)).narray.as_ref() }?;
    Some((narray.elements, narray.total as usize * ELEMENT_SIZES.get(narray.type_code as usize)?))
}
