//! An NVIDIA GPU's memory, through CUDA's driver API, for GPUDirect.

use std::ffi::{CStr, c_char, c_int, c_uint, c_ulonglong, c_void};
use std::os::fd::{FromRawFd, OwnedFd};
use std::ptr;

use crate::{Error, Result};

type Status = c_int;
type Context = *mut c_void;
type Address = c_ulonglong;

library!(Cuda cuda "libcuda" {
    fn cuInit(c_uint) -> Status;
    fn cuGetErrorString(Status, *mut *const c_char) -> Status;
    fn cuDeviceGetCount(*mut c_int) -> Status;
    fn cuDeviceGet(*mut c_int, c_int) -> Status;
    fn cuDeviceGetAttribute(*mut c_int, c_int, c_int) -> Status;
    fn cuDevicePrimaryCtxRetain(*mut Context, c_int) -> Status;
    fn cuDevicePrimaryCtxRelease_v2(c_int) -> Status;
    fn cuCtxPushCurrent_v2(Context) -> Status;
    fn cuCtxPopCurrent_v2(*mut Context) -> Status;
    fn cuMemAlloc_v2(*mut Address, usize) -> Status;
    fn cuMemFree_v2(Address) -> Status;
    fn cuPointerSetAttribute(*const c_void, c_int, Address) -> Status;
    fn cuMemsetD8_v2(Address, u8, usize) -> Status;
    fn cuMemcpyHtoD_v2(Address, *const c_void, usize) -> Status;
    fn cuMemcpyDtoH_v2(*mut c_void, Address, usize) -> Status;
});

// Since CUDA 11.7.
library!(Exports exports "libcuda" {
    fn cuMemGetHandleForAddressRange(*mut c_void, Address, usize, c_int, c_ulonglong) -> Status;
});

const GPU_DIRECT_RDMA_SUPPORTED: c_int = 116;
const DMA_BUF_SUPPORTED: c_int = 124;
const SYNC_MEMOPS: c_int = 6;
const DMA_BUF_FD: c_int = 1;
/// What an adapter maps at least.
const GPU_PAGE: usize = 64 << 10;

/// Calls a function of a table, and names it if it fails.
macro_rules! call {
    ($table:expr, $name:ident($($argument:expr),*)) => {
        check(stringify!($name), ($table.$name)($($argument),*))
    };
}

fn check(call: &'static str, status: Status) -> Result<()> {
    if status == 0 {
        return Ok(());
    }
    let mut text = ptr::null();
    // SAFETY: it gives a static string, or null for a status that it does not know.
    let reason = unsafe {
        (cuda()?.cuGetErrorString)(status, &mut text);
        if text.is_null() { "unknown error".into() } else { CStr::from_ptr(text).to_string_lossy() }
    };
    Err(Error::Cuda(format!("{} failed: {reason} ({status})", call.trim_end_matches("_v2"))))
}

/// A reference to a GPU's primary context.
struct Gpu {
    cuda: &'static Cuda,
    device: c_int,
    context: usize,
}

impl Gpu {
    fn open(number: u32, as_dmabuf: bool) -> Result<Self> {
        let (cuda, [mut count, mut device, mut is_able], mut context) = (cuda()?, [0; 3], ptr::null_mut());
        let needed = if as_dmabuf { DMA_BUF_SUPPORTED } else { GPU_DIRECT_RDMA_SUPPORTED };
        // SAFETY: each pointer is a valid place for its answer.
        unsafe {
            call!(cuda, cuInit(0))?;
            call!(cuda, cuDeviceGetCount(&mut count))?;
            if i64::from(number) >= i64::from(count) {
                return Err(Error::Cuda(format!("there is no GPU {number}: CUDA sees {count}, numbered from 0")));
            }
            call!(cuda, cuDeviceGet(&mut device, number as c_int))?;
            // A driver that is older than the attribute refuses it.
            if call!(cuda, cuDeviceGetAttribute(&mut is_able, needed, device)).is_err() || is_able == 0 {
                return Err(Error::NoGpuDirect { gpu: number, as_dmabuf });
            }
            call!(cuda, cuDevicePrimaryCtxRetain(&mut context, device))?;
        }
        Ok(Self { cuda, device, context: context as usize })
    }

    /// The thread gets its own context back afterwards, since the script may use CUDA too.
    fn within<T>(&self, work: impl FnOnce(&Cuda) -> Result<T>) -> Result<T> {
        // SAFETY: the context is retained.
        unsafe { call!(self.cuda, cuCtxPushCurrent_v2(self.context as Context)) }?;
        let result = work(self.cuda);
        // SAFETY: it was pushed above.
        unsafe { (self.cuda.cuCtxPopCurrent_v2)(&mut ptr::null_mut()) };
        result
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        // SAFETY: this reference was retained.
        unsafe { (self.cuda.cuDevicePrimaryCtxRelease_v2)(self.device) };
    }
}

/// Whole pages of a GPU's memory, which start as zeroes.
pub struct GpuMemory {
    gpu: Gpu,
    allocation: Address,
    size: usize,
}

impl GpuMemory {
    pub fn new(number: u32, size: usize, as_dmabuf: bool) -> Result<Self> {
        let (gpu, size, mut allocation) = (Gpu::open(number, as_dmabuf)?, size.next_multiple_of(GPU_PAGE), 0);
        // SAFETY: `allocation` is a valid place for the address.
        gpu.within(|cuda| unsafe { call!(cuda, cuMemAlloc_v2(&mut allocation, size + GPU_PAGE)) })?;
        let memory = Self { gpu, allocation, size };
        // SAFETY: the range is the allocation's. With the attribute, a copy has ended when its call returns.
        memory.gpu.within(|cuda| unsafe {
            call!(cuda, cuPointerSetAttribute(ptr::from_ref::<c_uint>(&1).cast(), SYNC_MEMOPS, allocation))?;
            call!(cuda, cuMemsetD8_v2(memory.address() as Address, 0, size))
        })?;
        Ok(memory)
    }

    pub fn address(&self) -> usize {
        (self.allocation as usize).next_multiple_of(GPU_PAGE)
    }

    pub fn export(&self) -> Result<OwnedFd> {
        let (exports, mut descriptor) = (exports()?, -1);
        let (place, start) = (ptr::from_mut::<c_int>(&mut descriptor).cast(), self.address() as Address);
        // SAFETY: the range is of whole pages of the allocation, and `place` is an int.
        self.gpu.within(|_| unsafe {
            call!(exports, cuMemGetHandleForAddressRange(place, start, self.size, DMA_BUF_FD, 0))
        })?;
        // SAFETY: the descriptor is new.
        Ok(unsafe { OwnedFd::from_raw_fd(descriptor) })
    }

    /// # Safety
    /// The range must be within this memory, and `target` must have room for it.
    pub unsafe fn read(&self, address: usize, target: *mut u8, size: usize) -> Result<()> {
        // SAFETY: the caller vouches for both.
        self.gpu.within(|cuda| unsafe { call!(cuda, cuMemcpyDtoH_v2(target.cast(), address as Address, size)) })
    }

    /// # Safety
    /// The range must be within this memory.
    pub unsafe fn write(&self, address: usize, bytes: &[u8]) -> Result<()> {
        let (source, size) = (bytes.as_ptr().cast(), bytes.len());
        // SAFETY: the caller vouches for the range.
        self.gpu.within(|cuda| unsafe { call!(cuda, cuMemcpyHtoD_v2(address as Address, source, size)) })
    }
}

impl Drop for GpuMemory {
    fn drop(&mut self) {
        // SAFETY: this is the allocation, and its region is gone.
        _ = self.gpu.within(|cuda| unsafe { call!(cuda, cuMemFree_v2(self.allocation)) });
    }
}
