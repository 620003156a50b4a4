//! Registered memory, here and at a peer.

use std::ffi::c_int;
use std::sync::Arc;
use std::{io, ptr};

use ibverbs_sys::{ibv_access_flags, ibv_mr};

use crate::error::refuse;
use crate::handle::Owned;
use crate::{Error, Handle, ProtectionDomain, Resource, Result, measure};

/// Memory to register, with whatever keeps it alive and in place.
pub struct Storage {
    address: usize,
    size: usize,
    _owner: Box<dyn Send + Sync>,
}

impl Storage {
    /// Fresh pages of zeroes.
    pub fn zeroed(size: usize) -> Result<Self> {
        struct Pages(usize, usize);

        impl Drop for Pages {
            fn drop(&mut self) {
                // SAFETY: this is the mapping made below, and its region is gone.
                unsafe { libc::munmap(self.0 as _, self.1) };
            }
        }

        let (protection, flags) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
        // SAFETY: a new anonymous mapping disturbs no other.
        let start = unsafe { libc::mmap(ptr::null_mut(), size, protection, flags, -1, 0) };
        if start == libc::MAP_FAILED {
            return Err(Error::Registration { call: "mmap", size, cause: io::Error::last_os_error() });
        }
        // Before Linux 5.12, a fork could leave the adapter with the child's copy of a page.
        // SAFETY: the range is the mapping, which a forked child never touches.
        unsafe { libc::madvise(start, size, libc::MADV_DONTFORK) };
        Ok(Self { address: start as usize, size, _owner: Box::new(Pages(start as usize, size)) })
    }

    /// # Safety
    /// The range must stay readable and writable for as long as `owner` lives.
    pub unsafe fn borrowed(address: usize, size: usize, owner: impl Send + Sync + 'static) -> Self {
        Self { address, size, _owner: Box::new(owner) }
    }
}

pub struct MemoryRegion {
    _raw: Owned<ibv_mr>,
    storage: Storage,
    pub(crate) lkey: u32,
    rkey: u32,
    pub(crate) is_writable: bool,
    pub(crate) pd: Arc<ProtectionDomain>,
}

impl Resource for MemoryRegion {
    const NOUN: &'static str = "memory region";
}

impl ProtectionDomain {
    /// Gives the slice of the whole region. `access` is a set of `ibv_access_flags`.
    pub fn reg_mr(self: Arc<Self>, storage: Storage, access: u32) -> Result<Slice> {
        let (verbs, address, size) = (self.context.verbs, storage.address, storage.size);
        let _span = measure::call("ibv_reg_mr");
        // SAFETY: the range is the storage's, which outlives the registration.
        let registered = unsafe {
            let raw = (verbs.ibv_reg_mr)(self.raw.as_ptr(), address as _, size, access as c_int);
            Owned::new("ibv_reg_mr", raw, verbs.ibv_dereg_mr)
        };
        let raw = registered.map_err(|error| match error {
            Error::Call(call, cause) => Error::Registration { call, size, cause },
            other => other,
        })?;
        // SAFETY: the region is registered.
        let ibv_mr { lkey, rkey, .. } = unsafe { *raw.as_ptr() };
        let is_writable = access & ibv_access_flags::IBV_ACCESS_LOCAL_WRITE.0 != 0;
        let region = MemoryRegion { _raw: raw, storage, lkey, rkey, is_writable, pd: self.clone() };
        Ok(Slice { region: self.context.children.register(region), address, size })
    }
}

/// A range that lies within its region.
#[derive(Clone)]
pub struct Slice {
    region: Handle<MemoryRegion>,
    address: usize,
    size: usize,
}

impl Slice {
    #[inline]
    pub fn region(&self) -> &Handle<MemoryRegion> {
        &self.region
    }

    #[inline]
    pub fn address(&self) -> usize {
        self.address
    }

    #[inline]
    pub fn size(&self) -> usize {
        self.size
    }

    pub fn lkey(&self) -> Result<u32> {
        Ok(self.region.get()?.lkey)
    }

    pub fn remote(&self) -> Result<Remote> {
        Ok(Remote { address: self.address as u64, size: self.size as u64, rkey: self.region.get()?.rkey })
    }

    pub fn slice(&self, offset: usize, size: usize) -> Result<Self> {
        check_range("memory", offset as u64, size as u64, self.size as u64)?;
        Ok(Self { region: self.region.clone(), address: self.address + offset, size })
    }

    /// Copies the whole slice out. What the adapter is writing meanwhile may be old or new.
    ///
    /// # Safety
    /// `target` must have room for it, and be no registered memory.
    pub unsafe fn read(&self, target: *mut u8) -> Result<()> {
        let region = self.region.get()?;
        debug_assert!(self.address + self.size <= region.storage.address + region.storage.size);
        // SAFETY: `region` keeps the range alive, and no reference to it is made.
        unsafe { ptr::copy_nonoverlapping(self.address as *const u8, target, self.size) };
        Ok(())
    }

    pub fn write(&self, offset: usize, bytes: &[u8]) -> Result<()> {
        let _alive = self.region.get()?;
        check_range("memory", offset as u64, bytes.len() as u64, self.size as u64)?;
        // SAFETY: the range is checked and alive.
        unsafe { ptr::copy(bytes.as_ptr(), (self.address + offset) as *mut u8, bytes.len()) };
        Ok(())
    }
}

/// A range of a peer's region, and the key to it.
#[derive(Clone, Copy)]
pub struct Remote {
    pub address: u64,
    pub size: u64,
    pub rkey: u32,
}

impl Remote {
    pub fn slice(&self, offset: u64, size: u64) -> Result<Self> {
        check_range("remote memory", offset, size, self.size)?;
        Ok(Self { address: self.address.wrapping_add(offset), size, rkey: self.rkey })
    }
}

fn check_range(what: &str, offset: u64, size: u64, total: u64) -> Result<()> {
    if offset.checked_add(size).is_none_or(|end| end > total) {
        refuse!(Range, "{size} bytes at offset {offset} do not fit {total} bytes of {what}");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_may_end_at_the_end_but_not_wrap_round() {
        assert!(check_range("memory", 8, 0, 8).is_ok());
        assert!(check_range("memory", 1, 8, 8).is_err());
        assert!(check_range("memory", u64::MAX, 2, 8).is_err());
    }
}
