//! Completions, their queues, and the channels to sleep on.

mod channel;
mod queue;
mod room;

pub use channel::Channel;
pub use queue::{CompletionQueue, Taken};
pub(crate) use room::{Room, Rooms};

use std::time::{Duration, Instant};

use ibverbs::ibv_wc;
use ibverbs_sys::{ibv_wc_flags, ibv_wc_opcode};

use crate::request_table::RequestInfo;
use crate::{Opcode, Result};

pub struct Completion {
    pub id: u64,
    /// An `ibv_wc_status`.
    pub status: u32,
    pub vendor_err: u32,
    pub opcode: Opcode,
    pub byte_len: u32,
    pub imm: Option<u32>,
    pub qp_num: u32,
    pub src_qp: u32,
    pub slid: u16,
    pub has_grh: bool,
}

impl Completion {
    /// A driver leaves much of `raw` undefined, above all after a failure. The request makes up for it.
    #[inline]
    pub(crate) fn new(raw: &ibv_wc, info: RequestInfo) -> Self {
        let (status, vendor_err) = raw.error().unwrap_or_default();
        let RequestInfo { id, opcode, size } = info;
        let byte_len = if raw.is_valid() { size } else { 0 };
        let (qp_num, imm) = (raw.qp_num, None);
        let sent = Self { id, status, vendor_err, opcode, byte_len, imm, qp_num, src_qp: 0, slid: 0, has_grh: false };
        if opcode != Opcode::Recv || !raw.is_valid() {
            return sent;
        }
        let was_written = raw.opcode() == ibv_wc_opcode::IBV_WC_RECV_RDMA_WITH_IMM;
        Self {
            opcode: if was_written { Opcode::RecvWriteWithImm } else { opcode },
            byte_len: raw.len() as u32,
            imm: raw.imm_data().map(u32::from_be),
            src_qp: raw.src_qp,
            slid: raw.slid,
            has_grh: (raw.wc_flags & ibv_wc_flags::IBV_WC_GRH).0 != 0,
            ..sent
        }
    }

    #[inline]
    pub fn is_success(&self) -> bool {
        self.status == 0
    }
}

/// Looks until there is something, for about as long as falling asleep and being woken would take.
#[inline]
fn spin<T>(mut look: impl FnMut() -> Result<Option<T>>) -> Result<Option<T>> {
    const SPIN: Duration = Duration::from_micros(50);

    let mut start = None;
    loop {
        let found = look()?;
        if found.is_some() || start.get_or_insert_with(Instant::now).elapsed() > SPIN {
            return Ok(found);
        }
    }
}
