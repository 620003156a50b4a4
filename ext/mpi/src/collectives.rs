//! One piece of a collective. The ranks have agreed on the whole, and cut it alike.

use crate::reduction::Reduction;
use crate::request::Request;
use crate::{Communicator, Element, Error, Interpreter, Memory, Operation, Result};
use std::ffi::c_int;

/// Who sends a block to whom.
#[derive(Clone, Copy)]
pub enum Pattern {
    Gather { root: usize },
    Allgather,
    Scatter { root: usize },
    Alltoall,
}

/// Memory that is cut into a block for each rank. Where one block is meant, or none, that is all of the memory.
pub struct Blocks {
    memory: Memory,
    counts: Vec<c_int>,
    starts: Vec<c_int>,
}

impl Blocks {
    /// The blocks follow each other, and fill the memory.
    pub fn new(memory: Memory, counts: &[u32]) -> Result<Self> {
        if counts.iter().copied().map(u64::from).sum::<u64>() != memory.len() as u64 {
            return Err(Error::Argument(format!("blocks of {counts:?} do not fill {} bytes", memory.len())));
        }
        let counts: Vec<_> = counts.iter().map(|&count| count as c_int).collect();
        let starts = counts.iter().scan(0, |end, count| Some(std::mem::replace(end, *end + count))).collect();
        Ok(Self { memory, counts, starts })
    }

    pub(crate) fn len(&self) -> usize {
        self.memory.len() as usize
    }

    pub(crate) fn len_of(&self, rank: usize) -> usize {
        self.counts.get(rank).map_or(0, |&count| count as usize)
    }
}

impl Communicator {
    /// Only the root's memory need not be writable.
    pub fn broadcast(&self, vm: &dyn Interpreter, memory: Memory, root: usize) -> Result<()> {
        let (open, len, byte) = (self.open()?, memory.len(), self.library.abi.byte);
        let start = if root == self.rank { memory.source().cast_mut() } else { memory.target(len)? };
        let _call = self.record_broadcast(len as usize, root);
        let root = self.checked(root)?;
        let begin = |_: &_, request| {
            // SAFETY: the request holds the memory, which only the other ranks write to.
            unsafe { call!(self.library, Ibcast(start, len, byte, root, open.handle, request)) }
        };
        Request::begin(self, memory, begin)?.wait(vm).map(drop)
    }

    /// With no root, every rank gets the result.
    pub fn reduce(
        &self,
        vm: &dyn Interpreter,
        (source, target): (Memory, Memory),
        (element, operation): (Element, Operation),
        root: Option<usize>,
    ) -> Result<()> {
        let (library, open) = (self.library, self.open()?);
        let Reduction { datatype, op, count } = library.reduction(element, operation, source.len())?;
        let written = if root.is_none_or(|root| root == self.rank) { source.len() } else { 0 };
        let (from, to) = (source.source(), target.target(written)?);
        let _call = self.record_reduction(source.len() as usize, root);
        let root = root.map(|root| self.checked(root)).transpose()?;
        // SAFETY: the request holds both memories, and each has room for `count` elements where it is used.
        let begin = |_: &_, request| unsafe {
            match root {
                Some(root) => call!(library, Ireduce(from, to, count, datatype, op, root, open.handle, request)),
                None => call!(library, Iallreduce(from, to, count, datatype, op, open.handle, request)),
            }
        };
        Request::begin(self, (source, target), begin)?.wait(vm).map(drop)
    }

    pub fn redistribute(
        &self,
        vm: &dyn Interpreter,
        pattern: Pattern,
        sent: Blocks,
        received: Blocks,
    ) -> Result<Memory> {
        let _call = self.record_redistribution(pattern, &sent, &received);
        self.move_blocks(vm, pattern, sent, received)
    }

    fn move_blocks(&self, vm: &dyn Interpreter, pattern: Pattern, sent: Blocks, received: Blocks) -> Result<Memory> {
        let (library, open, byte) = (self.library, self.open()?, self.library.abi.byte);
        let (from, out, room) = (sent.memory.source(), sent.memory.len(), received.memory.len());
        let (to, comm) = (received.memory.target(room)?, open.handle);
        let lists = |blocks: &Blocks, is_read: bool| {
            let refusal = || Error::Argument(format!("{} ranks need a block each", self.size));
            let is_whole = !is_read || blocks.counts.len() == self.size;
            is_whole.then_some((blocks.counts.as_ptr(), blocks.starts.as_ptr())).ok_or_else(refusal)
        };
        // SAFETY: the request holds the memories and their lists. A list that MPI reads has an entry for each rank, and
        // its blocks are within their memory.
        let begin = |(sent, received): &(Blocks, Blocks), request| unsafe {
            match pattern {
                Pattern::Gather { root } => {
                    let ((counts, starts), root) = (lists(received, root == self.rank)?, self.checked(root)?);
                    call!(library, Igatherv(from, out, byte, to, counts, starts, byte, root, comm, request))
                }
                Pattern::Allgather => {
                    let (counts, starts) = lists(received, true)?;
                    call!(library, Iallgatherv(from, out, byte, to, counts, starts, byte, comm, request))
                }
                Pattern::Scatter { root } => {
                    let ((counts, starts), root) = (lists(sent, root == self.rank)?, self.checked(root)?);
                    call!(library, Iscatterv(from, counts, starts, byte, to, room, byte, root, comm, request))
                }
                Pattern::Alltoall => {
                    let ((sizes, offsets), (counts, starts)) = (lists(sent, true)?, lists(received, true)?);
                    call!(library, Ialltoallv(from, sizes, offsets, byte, to, counts, starts, byte, comm, request))
                }
            }
        };
        Ok(Request::begin(self, (sent, received), begin)?.wait(vm)?.1.memory)
    }

    /// Every rank's bytes, of which all give equally many.
    pub(crate) fn allgather_bytes(&self, vm: &dyn Interpreter, own: Vec<u8>) -> Result<Vec<u8>> {
        let each = own.len() as u32;
        let all = Blocks::new(Memory::from_vec(vec![0; own.len() * self.size]), &vec![each; self.size])?;
        Ok(self.move_blocks(vm, Pattern::Allgather, Blocks::new(Memory::from_vec(own), &[each])?, all)?.to_vec())
    }
}
