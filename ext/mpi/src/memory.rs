//! Host memory that MPI may read or write.

use crate::{Error, Result};
use std::ffi::{c_int, c_void};

/// A range of at most 2 GiB, since MPI counts in `int`, with whatever keeps it alive and in place.
pub struct Memory {
    start: *mut u8,
    len: c_int,
    writable: bool,
    _owner: Box<dyn Send>,
}

impl Memory {
    /// `len` bytes from `offset` of the `size` at `start`.
    ///
    /// # Safety
    /// For as long as `owner` lives, those `size` bytes must stay readable, and writable if claimed.
    pub unsafe fn new(
        (start, size, writable): (*mut u8, usize, bool),
        (offset, len): (usize, usize),
        owner: impl Send + 'static,
    ) -> Result<Self> {
        let fits = offset.checked_add(len).is_some_and(|end| end <= size);
        let len = c_int::try_from(len).ok().filter(|_| fits);
        let len = len.ok_or_else(|| Error::Argument(format!("a piece at {offset} does not fit {size} bytes")))?;
        Ok(Self { start: start.wrapping_add(offset), len, writable, _owner: Box::new(owner) })
    }

    /// Memory of its own. It has an address even if it is empty, since Open MPI takes 1 for `MPI_IN_PLACE`.
    pub(crate) fn from_vec(mut bytes: Vec<u8>) -> Self {
        bytes.reserve(usize::from(bytes.is_empty()));
        let len = c_int::try_from(bytes.len()).expect("our own messages are short");
        Self { start: bytes.as_mut_ptr(), len, writable: true, _owner: Box::new(bytes) }
    }

    pub fn empty() -> Self {
        Self::from_vec(Vec::new())
    }

    /// For memory that no request has.
    pub(crate) fn to_vec(&self) -> Vec<u8> {
        // SAFETY: the range is readable, and a request would own `self`.
        unsafe { std::slice::from_raw_parts(self.start, self.len as usize) }.to_vec()
    }

    pub(crate) fn len(&self) -> c_int {
        self.len
    }

    pub(crate) fn source(&self) -> *const c_void {
        self.start.cast()
    }

    /// The address for MPI to write `len` bytes to.
    pub(crate) fn target(&self, len: c_int) -> Result<*mut c_void> {
        let refusal = || Error::Argument(format!("{len} bytes cannot be written to this memory"));
        (self.writable && len <= self.len).then_some(self.start.cast()).ok_or_else(refusal)
    }
}
