//! A *piece*, as the core's memory. In Ruby it is a String or a range of pinned memory, an offset and a size.

use super::interpreter::exception;
use crate::opencl::{self, HostRange};
use crate::vm::{Access, Pinned, downcast_ref, pin};
use clverbs_mpi::Memory;
use magnus::{Error, Ruby, Value};

pub type Piece = Option<(Value, usize, usize)>;

pub fn borrow(ruby: &Ruby, piece: Piece, access: Access) -> Result<Memory, Error> {
    let Some((object, offset, size)) = piece else { return Ok(Memory::empty()) };
    let memory = if let Some(range) = downcast_ref::<HostRange>(&object) {
        let host = range.get(ruby)?;
        let start = host.make_resident().map_err(|error| opencl::exception(ruby, error))?;
        // SAFETY: resident memory stays writable for as long as it is held.
        unsafe { Memory::new((start, host.size(), true), (offset, size), host) }
    } else {
        let Pinned { start, len, writable, guard } = pin(ruby, object, access)?;
        // SAFETY: the memory stays until the guard is dropped.
        unsafe { Memory::new((start, len, writable), (offset, size), guard) }
    };
    memory.map_err(|error| exception(ruby, &error))
}
