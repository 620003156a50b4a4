//! The machine's RDMA devices.

use std::ffi::CStr;
use std::io;
use std::ptr::NonNull;

use ibverbs::Guid;
use ibverbs_sys::{ibv_context, ibv_device};

use crate::handle::Owned;
use crate::library::{Verbs, prepare_for_forks, verbs};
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

pub(crate) fn open(name: &str) -> Result<Owned<ibv_context>> {
    prepare_for_forks()?;
    let list = DeviceList::get()?;
    let (raw, _) = list.devices().find(|(_, device)| device.name == name).ok_or(Error::NoDevice(name.into()))?;
    // SAFETY: the list keeps the device alive, and an open context goes on doing so.
    let opened = unsafe { Owned::new("", (list.verbs.ibv_open_device)(raw), list.verbs.ibv_close_device) };
    opened.map_err(|error| match error {
        Error::Call(_, cause) => Error::Open(name.into(), cause),
        other => other,
    })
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
