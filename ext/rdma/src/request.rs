//! A work request, checked as far as that can be done without its queue.

use std::sync::Arc;

use ibverbs_sys::{ibv_send_flags as flags, ibv_send_wr, ibv_wr_opcode::*};
use smallvec::SmallVec;

use crate::error::refuse;
use crate::{AddressHandle, Handle, Remote, Result, Slice};

#[derive(Clone, Copy)]
pub enum Operation {
    Recv,
    Send,
    Write(Remote),
    Read(Remote),
    FetchAdd(Remote, u64),
    /// The expected value, then the new one.
    CompareSwap(Remote, u64, u64),
}

/// What a completion is of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opcode {
    Recv,
    RecvWriteWithImm,
    Send,
    Write,
    Read,
    FetchAdd,
    CompareSwap,
}

impl Opcode {
    pub fn name(self) -> &'static str {
        match self {
            Self::Recv => "recv",
            Self::RecvWriteWithImm => "recv_write_with_imm",
            Self::Send => "send",
            Self::Write => "write",
            Self::Read => "read",
            Self::FetchAdd => "fetch_add",
            Self::CompareSwap => "compare_swap",
        }
    }

    /// Whether the adapter only reads the local memory.
    #[inline]
    pub(crate) fn is_outbound(self) -> bool {
        matches!(self, Self::Send | Self::Write)
    }
}

pub enum Payload {
    Slices(SmallVec<[Slice; 1]>),
    /// Goes inline, so it needs no region.
    Bytes(Arc<[u8]>),
}

pub struct Options {
    pub id: u64,
    pub signaled: bool,
    pub inline: bool,
    pub solicited: bool,
    pub fence: bool,
    pub imm: Option<u32>,
    pub to: Option<Handle<AddressHandle>>,
}

impl Default for Options {
    #[inline]
    fn default() -> Self {
        Self { id: 0, signaled: true, inline: false, solicited: false, fence: false, imm: None, to: None }
    }
}

pub struct Request {
    operation: Operation,
    pub(crate) payload: Payload,
    pub(crate) size: usize,
    pub(crate) options: Options,
}

impl Request {
    #[inline]
    pub fn new(operation: Operation, mut payload: Payload, mut options: Options) -> Result<Self> {
        if let Operation::FetchAdd(remote, _) | Operation::CompareSwap(remote, ..) = operation {
            match &mut payload {
                Payload::Slices(slices) if slices.len() == 1 => slices[0] = slices[0].slice(0, 8)?,
                _ => refuse!(Argument, "an atomic operation needs one slice of local memory for the old value"),
            }
            if remote.address % 8 != 0 {
                refuse!(Argument, "an atomic operation needs an address aligned to 8 bytes, not {:#x}", remote.address);
            }
        }
        let size = match &payload {
            Payload::Slices(slices) => slices.iter().map(Slice::size).fold(0, usize::saturating_add),
            Payload::Bytes(bytes) => bytes.len(),
        };
        options.inline |= matches!(payload, Payload::Bytes(_));
        let request = Self { operation, payload, size, options };
        request.check().map(|()| request)
    }

    #[inline]
    pub fn opcode(&self) -> Opcode {
        match self.operation {
            Operation::Recv => Opcode::Recv,
            Operation::Send => Opcode::Send,
            Operation::Write(_) => Opcode::Write,
            Operation::Read(_) => Opcode::Read,
            Operation::FetchAdd(..) => Opcode::FetchAdd,
            Operation::CompareSwap(..) => Opcode::CompareSwap,
        }
    }

    pub(crate) fn has_remote(&self) -> bool {
        !matches!(self.operation, Operation::Recv | Operation::Send)
    }

    pub fn size(&self) -> usize {
        self.size
    }

    #[inline]
    fn check(&self) -> Result<()> {
        let (opcode, options) = (self.opcode(), &self.options);
        let name = opcode.name();
        if options.inline && !opcode.is_outbound() {
            refuse!(Argument, "a {name} needs registered memory to arrive in, and cannot be inline");
        }
        if options.imm.is_some() && !opcode.is_outbound() {
            refuse!(Argument, "a {name} cannot carry immediate data");
        }
        if opcode == Opcode::Recv && (!options.signaled || options.solicited || options.fence || options.to.is_some()) {
            refuse!(Argument, "a recv takes no option but id");
        }
        match self.operation {
            Operation::Recv | Operation::Send => Ok(()),
            Operation::Write(remote)
            | Operation::Read(remote)
            | Operation::FetchAdd(remote, _)
            | Operation::CompareSwap(remote, ..) => remote.slice(0, self.size as u64).map(drop),
        }
    }

    /// Fills in all that does not depend on the queue.
    #[inline]
    pub(crate) fn describe(&self, raw: &mut ibv_send_wr) {
        let Options { signaled, inline, solicited, fence, imm, .. } = self.options;
        let flag = |is_set: bool, flag: flags| if is_set { flag.0 } else { 0 };
        raw.send_flags = flag(signaled, flags::IBV_SEND_SIGNALED)
            | flag(inline, flags::IBV_SEND_INLINE)
            | flag(solicited, flags::IBV_SEND_SOLICITED)
            | flag(fence, flags::IBV_SEND_FENCE);
        raw.__bindgen_anon_1.imm_data = imm.unwrap_or(0).to_be();
        raw.opcode = match (self.operation, imm) {
            (Operation::Recv | Operation::Send, None) => IBV_WR_SEND,
            (Operation::Recv | Operation::Send, Some(_)) => IBV_WR_SEND_WITH_IMM,
            (Operation::Write(_), None) => IBV_WR_RDMA_WRITE,
            (Operation::Write(_), Some(_)) => IBV_WR_RDMA_WRITE_WITH_IMM,
            (Operation::Read(_), _) => IBV_WR_RDMA_READ,
            (Operation::FetchAdd(..), _) => IBV_WR_ATOMIC_FETCH_AND_ADD,
            (Operation::CompareSwap(..), _) => IBV_WR_ATOMIC_CMP_AND_SWP,
        };
        let mut atomic = |remote: Remote, compare_add, swap| {
            (raw.wr.atomic.remote_addr, raw.wr.atomic.rkey) = (remote.address, remote.rkey);
            (raw.wr.atomic.compare_add, raw.wr.atomic.swap) = (compare_add, swap);
        };
        match self.operation {
            Operation::Recv | Operation::Send => {}
            Operation::FetchAdd(remote, addend) => atomic(remote, addend, 0),
            Operation::CompareSwap(remote, expected, value) => atomic(remote, expected, value),
            Operation::Write(remote) | Operation::Read(remote) => {
                (raw.wr.rdma.remote_addr, raw.wr.rdma.rkey) = (remote.address, remote.rkey);
            }
        }
    }
}
