//! Memory to register, with whatever keeps it alive and in place.

use std::os::fd::OwnedFd;
use std::{io, ptr};

use super::cuda::GpuMemory;
use crate::error::refuse;
use crate::{Error, Result};

const HUGE_PAGE: usize = 2 << 20;

pub struct Storage {
    /// As requests name it.
    pub(super) address: usize,
    pub(super) size: usize,
    /// How much is registered. libibverbs can keep only whole huge pages from a forked child.
    pub(super) extent: usize,
    /// The dma-buf to register it through, and its offset there.
    pub(super) dmabuf: Option<(OwnedFd, u64)>,
    pub(super) home: Home,
}

pub(super) enum Home {
    Host(#[allow(dead_code, reason = "it keeps the memory alive")] Box<dyn Send + Sync>),
    Gpu(GpuMemory),
    /// Only adapters reach it.
    Foreign,
}

impl Storage {
    fn new(address: usize, size: usize, home: Home) -> Self {
        Self { address, size, extent: size, dmabuf: None, home }
    }

    /// Fresh pages of zeroes.
    pub fn zeroed(size: usize, has_huge_pages: bool) -> Result<Self> {
        struct Pages(usize, usize);

        impl Drop for Pages {
            fn drop(&mut self) {
                // SAFETY: this is the mapping made below, and its region is gone.
                unsafe { libc::munmap(self.0 as _, self.1) };
            }
        }

        let (extent, huge) = match has_huge_pages {
            true => (size.next_multiple_of(HUGE_PAGE), libc::MAP_HUGETLB | libc::MAP_HUGE_2MB),
            false => (size, 0),
        };
        let (protection, flags) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | huge);
        // SAFETY: a new anonymous mapping disturbs no other.
        let start = unsafe { libc::mmap(ptr::null_mut(), extent, protection, flags, -1, 0) };
        match (start == libc::MAP_FAILED).then(io::Error::last_os_error) {
            Some(cause) if has_huge_pages => return Err(Error::HugePages(extent / HUGE_PAGE, cause)),
            Some(cause) => return Err(Error::Registration { call: "mmap", size, cause }),
            None => {}
        }
        // Another library may have used the verbs before `ibv_fork_init` could take effect.
        // SAFETY: the range is the mapping, which a forked child never touches.
        unsafe { libc::madvise(start, extent, libc::MADV_DONTFORK) };
        Ok(Self { extent, ..Self::new(start as usize, size, Home::Host(Box::new(Pages(start as usize, extent)))) })
    }

    /// # Safety
    /// The range must stay readable and writable for as long as `owner` lives.
    pub unsafe fn borrowed(address: usize, size: usize, owner: impl Send + Sync + 'static) -> Self {
        Self::new(address, size, Home::Host(Box::new(owner)))
    }

    /// Zeroes on the GPU that has this number in CUDA.
    pub fn on_gpu(gpu: u32, size: usize, as_dmabuf: bool) -> Result<Self> {
        let memory = GpuMemory::new(gpu, size, as_dmabuf)?;
        let dmabuf = as_dmabuf.then(|| memory.export()).transpose()?.map(|descriptor| (descriptor, 0));
        Ok(Self { dmabuf, ..Self::new(memory.address(), size, Home::Gpu(memory)) })
    }

    /// A range of any device's dma-buf, which requests are to find at `address`.
    pub fn in_dmabuf(descriptor: OwnedFd, offset: u64, size: usize, address: usize) -> Result<Self> {
        if address.checked_add(size).is_none() {
            refuse!(Range, "{size} bytes do not fit above the address {address:#x}");
        }
        Ok(Self { dmabuf: Some((descriptor, offset)), ..Self::new(address, size, Home::Foreign) })
    }
}
