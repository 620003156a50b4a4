//! Requests that are checked and linked once, and posted many times.

use std::sync::Arc;

use ibverbs_sys::{ibv_recv_wr, ibv_send_wr};

use super::chain::Chain;
use super::{MAY_SEND, QueuePair};
use crate::{Handle, Opcode, Request, Result};

pub struct Batch {
    qp: Handle<QueuePair>,
    receives: Option<Chain<ibv_recv_wr>>,
    sends: Chain<ibv_send_wr>,
}

impl Batch {
    pub fn new(handle: &Handle<QueuePair>, requests: &[&Request]) -> Result<Self> {
        let qp = handle.get()?;
        let (receives, sends): (Vec<&Request>, Vec<_>) =
            requests.iter().partition(|request| request.opcode() == Opcode::Recv);
        let receives = (!receives.is_empty()).then(|| Chain::new(&qp.receives, receives.into_iter(), |_, _| Ok(None)));
        let describe = |request: &Request, wr: &mut _| Ok(qp.describe_send(request, wr)?.map(|(handle, _)| handle));
        let sends = Chain::new(&qp.sends, sends.into_iter(), describe)?;
        Ok(Self { qp: handle.clone(), receives: receives.transpose()?, sends })
    }

    pub fn size(&self) -> usize {
        self.sends.len() + self.receives.as_ref().map_or(0, Chain::len)
    }

    /// Posts the receives, then the others, each kind in one call. If any of them is refused here, none is posted.
    #[inline(always)]
    pub fn post(&mut self) -> Result<()> {
        let Self { qp, receives, sends } = self;
        qp.with(|qp| {
            if sends.len() > 0 {
                qp.check_stage(MAY_SEND)?;
            }
            let holds = sends.holds()?;
            let mut requests = qp.pd.context.requests.lock();
            if let Some(receives) = receives {
                qp.check_receive()?;
                qp.sends.slot.reserve(&mut requests, sends.len())?;
                qp.receives.slot.reserve(&mut requests, receives.len())?;
                if Arc::ptr_eq(&qp.queues.send, &qp.queues.recv) {
                    qp.queues.send.room.check(sends.len() + receives.len())?;
                }
                let holds = receives.holds()?;
                // SAFETY: a handle gives no other queue pair than the one that the chains were made for.
                unsafe { receives.post(&qp.receives, &mut requests, holds) }?;
            }
            // SAFETY: as above.
            unsafe { sends.post(&qp.sends, &mut requests, holds) }
        })
    }
}
