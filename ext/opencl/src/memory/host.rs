//! Host memory that a command may read or write.

use crate::error::check_range;
use crate::{Error, Interpreter, Resource, Result};
use std::sync::Arc;

/// A range of host memory, with whatever keeps it alive and in place.
#[derive(Clone)]
pub struct HostMemory {
    start: *mut u8,
    len: usize,
    writable: bool,
    pub(crate) owner: Arc<dyn Resource>,
}

// SAFETY: the owner keeps the range valid on any thread, and it is only ever copied from and to as raw bytes.
unsafe impl Send for HostMemory {}
// SAFETY: as above.
unsafe impl Sync for HostMemory {}

impl HostMemory {
    /// # Safety
    /// For as long as `owner` lives and is usable, the range must stay readable, and writable if that is claimed.
    pub unsafe fn new(start: *mut u8, len: usize, writable: bool, owner: Arc<dyn Resource>) -> Self {
        Self { start, len, writable, owner }
    }

    pub fn size(&self) -> usize {
        self.len
    }

    pub fn address(&self) -> usize {
        self.start as usize
    }

    pub fn slice(&self, offset: usize, len: usize) -> Result<Self> {
        check_range("the host memory", offset, len, self.len)?;
        Ok(Self { start: self.start.wrapping_add(offset), len, ..self.clone() })
    }

    /// Copies all of `source` to the start of this range, once both have arrived.
    pub fn copy_from(&self, vm: &dyn Interpreter, source: &Self) -> Result<()> {
        let target = self.slice(0, source.len)?;
        for arrival in [self, source].iter().filter_map(|side| side.owner.arrival()) {
            arrival.wait(vm)?;
        }
        let (from, to) = (source.source()?, target.target()?);
        // SAFETY: both ranges are usable and this long. The interpreter's lock keeps them so during the copy.
        unsafe { std::ptr::copy(from, to, source.len) };
        Ok(())
    }

    /// The address to read from.
    pub(crate) fn source(&self) -> Result<*const u8> {
        self.owner.check_usable()?;
        Ok(self.start)
    }

    /// The address to write to.
    pub(crate) fn target(&self) -> Result<*mut u8> {
        self.owner.check_usable()?;
        if self.writable { Ok(self.start) } else { Err(Error::ReadOnly) }
    }
}
