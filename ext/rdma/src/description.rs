//! The attributes of a device and of its ports.

use std::ffi::{c_int, c_void};
use std::mem::offset_of;
use std::ptr;

use ibverbs_sys::{_compat_ibv_port_attr, ibv_context, ibv_device_attr_ex, ibv_port_attr};

use crate::Result;
use crate::device::open;
use crate::error::check;
use crate::library::{Verbs, verbs};

/// A device's attributes, as the bytes of their C structs. What an older library does not know is zero.
pub struct Description {
    pub transport: c_int,
    pub comp_vectors: c_int,
    /// An `ibv_device_attr_ex`.
    pub device: Vec<u8>,
    /// An `ibv_port_attr` for each port.
    pub ports: Vec<Vec<u8>>,
}

/// Leaves nothing open, so a process may fork afterwards.
pub fn describe(name: &str) -> Result<Description> {
    let (verbs, context) = (verbs()?, open(name)?);
    let context = context.as_ptr();
    // SAFETY: the context is open, and `bytes_of` gives each call a place for its struct.
    unsafe {
        let device = bytes_of("ibv_query_device", |place| query_device(verbs, context, place))?;
        let port =
            |number| bytes_of("ibv_query_port", |place| query_port(verbs.ibv_query_port, context, number, place));
        let count = device[offset_of!(ibv_device_attr_ex, orig_attr.phys_port_cnt)];
        let ports = (1..=count).map(port).collect::<Result<_>>()?;
        let (transport, comp_vectors) = ((*(*context).device).transport_type, (*context).num_comp_vectors);
        Ok(Description { transport, comp_vectors, device, ports })
    }
}

fn bytes_of<T>(call: &'static str, fill: impl FnOnce(*mut T) -> c_int) -> Result<Vec<u8>> {
    const { assert!(align_of::<T>() <= align_of::<u64>()) };
    let mut words = vec![0u64; size_of::<T>().div_ceil(8)];
    check(call, fill(words.as_mut_ptr().cast()))?;
    Ok(words.into_iter().flat_map(u64::to_ne_bytes).take(size_of::<T>()).collect())
}

/// The end of `struct verbs_context`, which lies before an extended context and grows downwards. The header's inline
/// functions call through it.
#[repr(C)]
struct Extension {
    query_port: Option<unsafe extern "C" fn(*mut ibv_context, u8, *mut ibv_port_attr, usize) -> c_int>,
    newer: [usize; 26],
    query_device:
        Option<unsafe extern "C" fn(*mut ibv_context, *const c_void, *mut ibv_device_attr_ex, usize) -> c_int>,
    older: [usize; 10],
    placeholder: u64,
    /// Of all that the library has, with the context.
    size: usize,
}

/// The context's extension, if it has one that reaches down to `offset`. Nothing below that may be read.
///
/// # Safety
/// The context must be open.
unsafe fn extension(context: *mut ibv_context, offset: usize) -> Option<*const Extension> {
    let extension = context.cast::<Extension>().wrapping_sub(1);
    let needed = size_of::<Extension>() - offset + size_of::<ibv_context>();
    // SAFETY: the marker says that the extension is there.
    unsafe { (*context).abi_compat.addr() == usize::MAX && (*extension).size >= needed }.then_some(extension)
}

/// # Safety
/// The context must be open, and `place` valid.
unsafe fn query_device(verbs: &Verbs, context: *mut ibv_context, place: *mut ibv_device_attr_ex) -> c_int {
    // SAFETY: the caller's promise, and the field is within the extension.
    unsafe {
        let query = extension(context, offset_of!(Extension, query_device)).and_then(|found| (*found).query_device);
        match query.map(|query| query(context, ptr::null(), place, size_of::<ibv_device_attr_ex>())) {
            None | Some(libc::EOPNOTSUPP | libc::ENOSYS) => (verbs.ibv_query_device)(context, place.cast()),
            Some(code) => code,
        }
    }
}

/// The library's `exported` function stops short of `port_cap_flags2` and `active_speed_ex`.
///
/// # Safety
/// The context must be open, and `place` valid.
unsafe fn query_port(
    exported: unsafe extern "C" fn(*mut ibv_context, u8, *mut _compat_ibv_port_attr) -> c_int,
    context: *mut ibv_context,
    number: u8,
    place: *mut ibv_port_attr,
) -> c_int {
    // SAFETY: the caller's promise, and the field is within the extension.
    unsafe {
        match extension(context, offset_of!(Extension, query_port)).and_then(|found| (*found).query_port) {
            Some(query) => query(context, number, place, size_of::<ibv_port_attr>()),
            None => exported(context, number, place.cast()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[repr(C)]
    struct Extended(Extension, ibv_context);

    /// Each gives the number of bytes that it would fill.
    extern "C" fn whole(_: *mut ibv_context, _: u8, _: *mut ibv_port_attr, size: usize) -> c_int {
        size as c_int
    }

    extern "C" fn short(_: *mut ibv_context, _: u8, _: *mut _compat_ibv_port_attr) -> c_int {
        offset_of!(ibv_port_attr, port_cap_flags2) as c_int
    }

    #[test]
    fn a_port_is_asked_for_all_its_fields_if_the_extension_reaches_that_far() {
        // SAFETY: all zeroes is each of these structs, and the two functions follow no pointer.
        let filled = |size| unsafe {
            let mut extended: Extended = std::mem::zeroed();
            extended.0.query_port = Some(whole);
            extended.0.size = size;
            extended.1.abi_compat = ptr::without_provenance_mut(usize::MAX);
            let context = (&raw mut extended).byte_add(offset_of!(Extended, 1)).cast();
            query_port(short, context, 1, ptr::null_mut()) as usize
        };
        assert_eq!(filled(size_of::<Extended>()), size_of::<ibv_port_attr>());
        assert_eq!(filled(size_of::<Extended>() - 8), offset_of!(ibv_port_attr, port_cap_flags2));
    }
}
