//! A receive queue that several queue pairs share.

use std::ffi::c_int;
use std::sync::Arc;

use ibverbs_sys::{IBV_SRQ_LIMIT, ibv_srq, ibv_srq_attr, ibv_srq_init_attr};

use super::chain::Chain;
use crate::error::{check, refuse};
use crate::handle::Owned;
use crate::ledger::Account;
use crate::{Handle, Opcode, ProtectionDomain, Request, Resource, Result, lock};

pub struct SharedReceiveQueue {
    pub(super) raw: Owned<ibv_srq>,
    receives: Account,
    max_sge: u32,
    pub(super) pd: Arc<ProtectionDomain>,
}

impl Resource for SharedReceiveQueue {
    const NOUN: &'static str = "shared receive queue";
}

impl ProtectionDomain {
    pub fn create_srq(self: Arc<Self>, max_wr: u32, max_sge: u32) -> Result<Handle<SharedReceiveQueue>> {
        let context = &self.context;
        let mut init = ibv_srq_init_attr { attr: ibv_srq_attr { max_wr, max_sge, srq_limit: 0 }, ..Default::default() };
        // SAFETY: the domain is alive.
        let raw = unsafe {
            let raw = (context.verbs.ibv_create_srq)(self.raw.as_ptr(), &mut init);
            Owned::new("ibv_create_srq", raw, context.verbs.ibv_destroy_srq)
        }?;
        let receives = Account::open(context, "shared receive", init.attr.max_wr);
        Ok(context.family.adopt(SharedReceiveQueue { raw, receives, max_sge: init.attr.max_sge, pd: self.clone() }))
    }
}

impl SharedReceiveQueue {
    pub fn max_wr(&self) -> usize {
        self.receives.capacity
    }

    /// Asks for one event, when fewer than `srq_limit` receives are left.
    pub fn arm(&self, srq_limit: u32) -> Result<()> {
        let (modify, mut attributes) =
            (self.pd.context.verbs.ibv_modify_srq, ibv_srq_attr { srq_limit, ..Default::default() });
        // SAFETY: the queue is alive.
        check("ibv_modify_srq", unsafe { modify(self.raw.as_ptr(), &mut attributes, IBV_SRQ_LIMIT as c_int) })
    }

    pub fn post(&self, requests: &[&Request]) -> Result<()> {
        if requests.is_empty() {
            return Ok(());
        }
        let mut chain = Chain::new(&self.pd, self.max_sge, requests.len());
        for request in requests {
            if request.opcode() != Opcode::Recv {
                refuse!(Argument, "a shared receive queue cannot {}", request.opcode().name());
            }
            chain.push(request)?;
        }
        let (post, srq) = (self.pd.context.ops.post_srq_recv.expect("it made the queue"), self.raw.as_ptr());
        let mut ledger = lock(&self.pd.context.ledger);
        self.receives.check_room(&mut ledger, chain.len())?;
        // SAFETY: the ledger holds the memory that the chain names.
        chain.submit("ibv_post_srq_recv", ledger.of(&self.receives), |first, bad| unsafe { post(srq, first, bad) })
    }
}
