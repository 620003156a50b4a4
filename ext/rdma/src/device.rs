//! The machine's RDMA devices.

use std::ffi::{CStr, c_int, c_void};
use std::io;
use std::ptr::{self, NonNull};

use ibverbs::Guid;
use ibverbs_sys::{ibv_context, ibv_device, ibv_device_attr_ex, ibv_port_attr};

use crate::error::check;
use crate::handle::Owned;
use crate::library::{Verbs, verbs};
use crate::{Error, Result};

/// A device's identity. It holds no handle, so it stays valid in a forked child.
#[derive(Debug)]
pub struct Device {
    pub name: String,
    pub guid: Guid,
}

/// The devices that libibverbs has a provider for, in its order.
pub fn devices() -> Result<Vec<Device>> {
    let list = DeviceList::get()?;
    Ok(list.devices().map(|(_, device)| device).collect())
}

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
        let port = |number| {
            bytes_of("ibv_query_port", |place: *mut ibv_port_attr| {
                (verbs.ibv_query_port)(context, number, place.cast())
            })
        };
        let count = device[std::mem::offset_of!(ibv_device_attr_ex, orig_attr.phys_port_cnt)];
        let ports = (1..=count).map(port).collect::<Result<_>>()?;
        let (transport, comp_vectors) = ((*(*context).device).transport_type, (*context).num_comp_vectors);
        Ok(Description { transport, comp_vectors, device, ports })
    }
}

pub(crate) fn open(name: &str) -> Result<Owned<ibv_context>> {
    let list = DeviceList::get()?;
    let (raw, _) = list.devices().find(|(_, device)| device.name == name).ok_or(Error::NoDevice(name.into()))?;
    // SAFETY: the list keeps the device alive, and an open context goes on doing so.
    let opened = unsafe { Owned::new("", (list.verbs.ibv_open_device)(raw), list.verbs.ibv_close_device) };
    opened.map_err(|error| match error {
        Error::Call(_, cause) => Error::Open(name.into(), cause),
        other => other,
    })
}

fn bytes_of<T>(call: &'static str, fill: impl FnOnce(*mut T) -> c_int) -> Result<Vec<u8>> {
    const { assert!(align_of::<T>() <= align_of::<u64>()) };
    let mut words = vec![0u64; size_of::<T>().div_ceil(8)];
    check(call, fill(words.as_mut_ptr().cast()))?;
    Ok(words.into_iter().flat_map(u64::to_ne_bytes).take(size_of::<T>()).collect())
}

/// `ibv_query_device_ex`, which is an inline function of the header.
///
/// # Safety
/// The context must be open, and `place` valid.
unsafe fn query_device(verbs: &Verbs, context: *mut ibv_context, place: *mut ibv_device_attr_ex) -> c_int {
    /// The end of `struct verbs_context`, which lies before an extended context and grows downwards.
    #[repr(C)]
    struct Extension {
        query: Option<unsafe extern "C" fn(*mut ibv_context, *const c_void, *mut ibv_device_attr_ex, usize) -> c_int>,
        others: [usize; 10],
        placeholder: u64,
        size: usize,
    }

    // SAFETY: the marker says that the extension is there, and its size that it reaches down to `query`.
    unsafe {
        let extension = context.cast::<Extension>().wrapping_sub(1);
        let extended = (*context).abi_compat.addr() == usize::MAX
            && (*extension).size >= size_of::<Extension>() + size_of::<ibv_context>();
        let query = if extended { (*extension).query } else { None };
        match query.map(|query| query(context, ptr::null(), place, size_of::<ibv_device_attr_ex>())) {
            None | Some(libc::EOPNOTSUPP | libc::ENOSYS) => (verbs.ibv_query_device)(context, place.cast()),
            Some(code) => code,
        }
    }
}

/// Owns the array that `ibv_get_device_list` returns.
struct DeviceList {
    verbs: &'static Verbs,
    entries: NonNull<*mut ibv_device>,
    len: usize,
}

impl DeviceList {
    fn get() -> Result<Self> {
        let verbs = verbs()?;
        let mut len = 0;
        // SAFETY: `len` is a valid place for the count.
        let entries = unsafe { (verbs.ibv_get_device_list)(&mut len) };
        let entries = NonNull::new(entries).ok_or_else(|| list_error(io::Error::last_os_error()))?;
        Ok(Self { verbs, entries, len: len as usize })
    }

    fn devices(&self) -> impl Iterator<Item = (*mut ibv_device, Device)> {
        // SAFETY: the array has `len` entries and lives until `self` is dropped.
        let entries = unsafe { std::slice::from_raw_parts(self.entries.as_ptr(), self.len) };
        entries.iter().map(|&device| {
            // SAFETY: the list keeps the device alive, and its name is a C string inside it.
            let name = unsafe { CStr::from_ptr((self.verbs.ibv_get_device_name)(device)) };
            // SAFETY: the list keeps the device alive.
            let guid = unsafe { (self.verbs.ibv_get_device_guid)(device) };
            (device, Device { name: name.to_string_lossy().into_owned(), guid: u64::from_be(guid).into() })
        })
    }
}

impl Drop for DeviceList {
    fn drop(&mut self) {
        // SAFETY: the array came from `ibv_get_device_list`, and nothing borrows it any more.
        unsafe { (self.verbs.ibv_free_device_list)(self.entries.as_ptr()) }
    }
}

fn list_error(cause: io::Error) -> Error {
    match cause.raw_os_error() {
        Some(libc::ENOSYS) => Error::NoKernelSupport,
        _ => Error::DeviceList(cause),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kernel_without_verbs_is_an_absence() {
        assert!(list_error(io::Error::from_raw_os_error(libc::ENOSYS)).is_unavailable());
    }

    #[test]
    fn a_refusal_is_a_failure_that_names_the_call_and_the_cause() {
        let error = list_error(io::Error::from_raw_os_error(libc::EPERM));
        assert!(!error.is_unavailable());
        assert_eq!(error.to_string(), "ibv_get_device_list failed: Operation not permitted (os error 1)");
    }
}
