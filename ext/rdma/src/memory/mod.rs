//! Registered memory, here and at a peer.

mod cuda;
mod storage;

use std::ffi::c_int;
use std::os::fd::AsRawFd;
use std::ptr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ibverbs_sys::{ibv_access_flags as flags, ibv_mr};

use crate::error::refuse;
use crate::handle::Owned;
use crate::library::{dmabuf_verbs, optional_access};
use crate::{Error, Handle, Lock, ProtectionDomain, Resource, Result, measure};
use storage::Home;
pub use storage::Storage;

const RELAXED_ORDERING: u32 = flags::IBV_ACCESS_RELAXED_ORDERING.0;
const REMOTE_ACCESS: u32 =
    flags::IBV_ACCESS_REMOTE_WRITE.0 | flags::IBV_ACCESS_REMOTE_READ.0 | flags::IBV_ACCESS_REMOTE_ATOMIC.0;

pub struct MemoryRegion {
    _raw: Owned<ibv_mr>,
    storage: Storage,
    pub(crate) lkey: u32,
    rkey: u32,
    pub(crate) is_writable: bool,
    /// Whether a peer could reach it, and its key has not been given out yet.
    awaits_offer: AtomicBool,
    pub(crate) pd: Arc<ProtectionDomain>,
}

impl Resource for MemoryRegion {
    const NOUN: &'static str = "memory region";
}

impl MemoryRegion {
    /// Whether the CPU can follow its addresses.
    #[inline]
    pub(crate) fn is_on_host(&self) -> bool {
        matches!(self.storage.home, Home::Host(_))
    }
}

/// A domain's regions whose keys a peer may have. Nothing tells when that is done with them, so they stay until they
/// or the domain are closed.
#[derive(Default)]
pub(crate) struct Offered(Lock<Vec<Handle<MemoryRegion>>>);

impl ProtectionDomain {
    /// Gives the slice of the whole region. `access` is a set of `ibv_access_flags`.
    pub fn reg_mr(self: Arc<Self>, storage: Storage, access: u32) -> Result<Slice> {
        let (address, size) = (storage.address, storage.size);
        let raw = self.register(&storage, access).map_err(|error| match (error, &storage) {
            (Error::Call(_, cause), Storage { dmabuf: Some(_), .. }) => Error::DmaBuf(cause),
            (Error::Call(_, cause), Storage { home: Home::Gpu(_), .. }) => Error::PeerMemory(cause),
            (Error::Call(call, cause), _) => Error::Registration { call, size, cause },
            (other, _) => other,
        })?;
        // SAFETY: the region is registered.
        let ibv_mr { lkey, rkey, .. } = unsafe { *raw.as_ptr() };
        let is_writable = access & flags::IBV_ACCESS_LOCAL_WRITE.0 != 0;
        let awaits_offer = AtomicBool::new(access & REMOTE_ACCESS != 0);
        let region = MemoryRegion { _raw: raw, storage, lkey, rkey, is_writable, awaits_offer, pd: self.clone() };
        Ok(Slice { region: self.context.children.register(region), address, size })
    }

    fn register(&self, storage: &Storage, access: u32) -> Result<Owned<ibv_mr>> {
        let (verbs, pd, &Storage { address, extent, .. }) = (self.context.verbs, self.raw.as_ptr(), storage);
        let call = if storage.dmabuf.is_some() { "ibv_reg_dmabuf_mr" } else { "ibv_reg_mr" };
        let _span = measure::call(call);
        // Relaxed ordering is only a wish, so a library that does not know of it goes without.
        let relaxed = (access & RELAXED_ORDERING != 0).then(|| optional_access().ok()).flatten();
        // SAFETY: the range is the storage's, which outlives the registration.
        unsafe {
            let raw = if let Some((descriptor, offset)) = &storage.dmabuf {
                let register = dmabuf_verbs().map_err(|_| Error::NoDmaBufVerb)?.ibv_reg_dmabuf_mr;
                register(pd, *offset, extent, address as u64, descriptor.as_raw_fd(), access as c_int)
            } else if let Some(relaxed) = relaxed {
                (relaxed.ibv_reg_mr_iova2)(pd, address as _, extent, address as u64, access)
            } else {
                (verbs.ibv_reg_mr)(pd, address as _, extent, (access & !RELAXED_ORDERING) as c_int)
            };
            Owned::new(call, raw, verbs.ibv_dereg_mr)
        }
    }

    fn hold(&self, region: &Handle<MemoryRegion>) {
        let mut regions = self.offered.0.lock();
        if regions.len() == regions.capacity() {
            regions.retain(|region| !region.is_closed());
            let count = regions.len();
            regions.reserve(count);
        }
        regions.push(region.clone());
    }

    /// Leaves the regions that were offered to peers to whatever else has them.
    pub fn withdraw_offers(&self) {
        let regions = std::mem::take(&mut *self.offered.0.lock());
        drop(regions);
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

    /// For an owner that itself keeps the region for as long as the peer uses it.
    pub fn rkey(&self) -> Result<u32> {
        Ok(self.region.get()?.rkey)
    }

    pub fn remote(&self) -> Result<Remote> {
        let region = self.region.get()?;
        if region.awaits_offer.swap(false, Relaxed) {
            region.pd.hold(&self.region);
        }
        Ok(Remote { address: self.address as u64, size: self.size as u64, rkey: region.rkey })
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
        match &region.storage.home {
            // SAFETY: `region` keeps the range alive, and no reference to it is made.
            Home::Host(_) => unsafe { ptr::copy_nonoverlapping(self.address as *const u8, target, self.size) },
            // SAFETY: the slice is within the memory.
            Home::Gpu(memory) => unsafe { memory.read(self.address, target, self.size) }?,
            Home::Foreign => refuse!(Argument, "a dma-buf is read through its own device"),
        }
        Ok(())
    }

    pub fn write(&self, offset: usize, bytes: &[u8]) -> Result<()> {
        let region = self.region.get()?;
        check_range("memory", offset as u64, bytes.len() as u64, self.size as u64)?;
        match &region.storage.home {
            // SAFETY: the range is checked and alive.
            Home::Host(_) => unsafe { ptr::copy(bytes.as_ptr(), (self.address + offset) as *mut u8, bytes.len()) },
            // SAFETY: as above.
            Home::Gpu(memory) => unsafe { memory.write(self.address + offset, bytes) }?,
            Home::Foreign => refuse!(Argument, "a dma-buf is written through its own device"),
        }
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
