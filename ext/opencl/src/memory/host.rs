//! Host memory that a command may read or write.

use crate::error::{check_range, refusal};
use crate::resource::Provenance;
use crate::{Error, Event, Interpreter, Resource, Result};
use std::ops::Range;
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
    /// For as long as `owner` lives and lets it be reached, the range must stay readable, and writable if claimed.
    pub unsafe fn new(start: *mut u8, len: usize, writable: bool, owner: Arc<dyn Resource>) -> Self {
        Self { start, len, writable, owner }
    }

    pub fn size(&self) -> usize {
        self.len
    }

    pub fn address(&self) -> usize {
        self.start as usize
    }

    pub(crate) fn addresses(&self) -> Range<usize> {
        self.address()..self.address() + self.len
    }

    /// For mapped memory: the command that brings its contents.
    pub(crate) fn map_event(&self) -> Option<Arc<Event>> {
        self.reach(false).ok().flatten()
    }

    pub fn owner(&self) -> &dyn Resource {
        &*self.owner
    }

    pub fn slice(&self, offset: usize, len: usize) -> Result<Self> {
        check_range("the host memory", offset, len, self.len)?;
        Ok(Self { start: self.start.wrapping_add(offset), len, ..self.clone() })
    }

    /// Copies all of `source` to the start of this range, once both have arrived.
    pub fn copy_from(&self, vm: &dyn Interpreter, source: &Self) -> Result<()> {
        let target = self.slice(0, source.len)?;
        for map_event in [target.reach(true)?, source.reach(false)?].into_iter().flatten() {
            map_event.wait(vm)?;
        }
        target.reach(true).and(source.reach(false))?;
        // SAFETY: both ranges can be reached and are this long. The interpreter's lock keeps them so during the copy.
        unsafe { std::ptr::copy(source.start, target.start, source.len) };
        Ok(())
    }

    fn reach(&self, writing: bool) -> Result<Option<Arc<Event>>> {
        let map_event = self.owner.reach(self.addresses(), writing)?;
        if writing && !self.writable { Err(Error::ReadOnly) } else { Ok(map_event) }
    }

    /// The address for a command to read from.
    pub(crate) fn source(&self) -> Result<*const u8> {
        self.lend(false).map(|start| start.cast_const())
    }

    /// The address for a command to write to.
    pub(crate) fn target(&self) -> Result<*mut u8> {
        self.lend(true)
    }

    fn lend(&self, writing: bool) -> Result<*mut u8> {
        let provenance = self.owner.provenance();
        match provenance {
            Provenance::Shared(svm) if svm.is_in_host_memory() => svm.check_usable()?,
            _ => drop(self.reach(writing)?),
        }
        match provenance {
            Provenance::Borrowed => {
                Err(refusal!(CL_INVALID_VALUE, "a native kernel's memory cannot be given to a command"))
            }
            _ => Ok(self.start),
        }
    }

    /// Whether a driver made this memory, and so reaches it without a copy. The script can take such memory away
    /// from under a command that is not in flight yet, so the interpreter's lock is kept until it is.
    pub(crate) fn is_drivers(&self) -> bool {
        !matches!(self.owner.provenance(), Provenance::Script)
    }

    /// Makes sure that the memory will stay for as long as it is held, as a memory object's storage must.
    pub fn make_resident(&self) -> Result<*mut u8> {
        match self.owner.provenance() {
            Provenance::Shared(svm) => svm.keep_until_dropped().map(|()| self.start),
            Provenance::Mapped(mapping) if !mapping.is_permanent() => {
                Err(refusal!(CL_INVALID_HOST_PTR, "memory that can be unmapped cannot back a memory object"))
            }
            _ => self.target(),
        }
    }
}
