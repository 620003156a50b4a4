//! Posting to a queue pair.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use ibverbs_sys::{ibv_recv_wr, ibv_send_wr};

use super::chain::Chain;
use super::{MAY_RECEIVE, MAY_SEND, QueuePair, Transport};
use crate::error::refuse;
use crate::{AddressHandle, Error, Opcode, Request, Result, lock};

impl QueuePair {
    /// Posts the receives, then the others, each kind in one call. If any of them is refused here, none is posted.
    pub fn post(&self, requests: &[&Request]) -> Result<()> {
        let receiving = requests.iter().filter(|request| request.opcode() == Opcode::Recv).count();
        let mut receives = Chain::new(&self.pd, self.capabilities.max_recv_sge, receiving);
        let mut sends = Chain::new(&self.pd, self.capabilities.max_send_sge, requests.len() - receiving);
        for request in requests {
            match request.opcode() {
                Opcode::Recv => self.add_receive(&mut receives, request)?,
                _ => self.add_send(&mut sends, request)?,
            }
        }

        let (ops, qp) = (&self.pd.context.ops, self.raw.as_ptr());
        let mut ledger = lock(&self.pd.context.ledger);
        self.sends.check_room(&mut ledger, sends.len())?;
        if receives.len() > 0 {
            self.receives.check_room(&mut ledger, receives.len())?;
            let post = ops.post_recv.expect("every provider can receive");
            // SAFETY: the ledger holds the memory that the chain names.
            let post = |first, refused| unsafe { post(qp, first, refused) };
            receives.submit("ibv_post_recv", ledger.of(&self.receives), post)?;
        }
        if sends.len() > 0 {
            let post = ops.post_send.expect("every provider can send");
            // SAFETY: as above, and so the address handles. Inline bytes are copied before the call returns.
            let post = |first, refused| unsafe { post(qp, first, refused) };
            sends.submit("ibv_post_send", ledger.of(&self.sends), post)?;
        }
        Ok(())
    }

    #[inline]
    fn add_receive<'a>(&self, chain: &mut Chain<'a, ibv_recv_wr>, request: &'a Request) -> Result<()> {
        if self.queues.shared.is_some() {
            refuse!(Argument, "this queue pair receives through its shared receive queue: post there");
        }
        if self.stage.load(Relaxed) < MAY_RECEIVE {
            return Err(Error::NotReady("receive"));
        }
        chain.push(request).map(drop)
    }

    #[inline]
    fn add_send<'a>(&self, chain: &mut Chain<'a, ibv_send_wr>, request: &'a Request) -> Result<()> {
        self.check_send(request)?;
        let (raw, posted) = chain.push(request)?;
        request.describe(raw);
        if self.transport == Transport::Ud {
            let address = self.address_of(request)?;
            raw.wr.ud.ah = address.raw.as_ptr();
            (raw.wr.ud.remote_qpn, raw.wr.ud.remote_qkey) = (address.qp_num, address.qkey);
            posted.holds.push(address);
        }
        Ok(())
    }

    #[inline]
    fn check_send(&self, request: &Request) -> Result<()> {
        let (opcode, size) = (request.opcode(), request.size);
        match self.transport {
            Transport::Uc if !opcode.is_outbound() => refuse!(Argument, "a {} needs an RC queue pair", opcode.name()),
            Transport::Ud if opcode != Opcode::Send => refuse!(Argument, "a UD queue pair cannot {}", opcode.name()),
            Transport::Rc | Transport::Uc if request.options.to.is_some() => {
                refuse!(Argument, "only a UD queue pair sends to an address handle")
            }
            _ => {}
        }
        if self.stage.load(Relaxed) < MAY_SEND {
            return Err(Error::NotReady("send"));
        }
        if size > self.max_message as usize {
            refuse!(Range, "{size} bytes exceed this queue pair's largest message, of {} bytes", self.max_message);
        }
        let limit = self.capabilities.max_inline_data;
        if request.options.inline && size > limit as usize {
            refuse!(Range, "{size} bytes exceed max_inline_data, which is {limit}: send them from a memory region");
        }
        Ok(())
    }

    fn address_of(&self, request: &Request) -> Result<Arc<AddressHandle>> {
        let Some(handle) = request.options.to.clone().or_else(|| lock(&self.destination).clone()) else {
            refuse!(Argument, "a datagram needs an address: connect the queue pair, or give to: an address handle");
        };
        let address = handle.get()?;
        if !Arc::ptr_eq(&address.pd, &self.pd) {
            refuse!(Argument, "the address handle belongs to another protection domain");
        }
        Ok(address)
    }
}
