//! A receive queue that several queue pairs share.

use std::ffi::c_int;
use std::sync::Arc;

use ibverbs_sys::{IBV_SRQ_LIMIT, ibv_recv_wr, ibv_srq, ibv_srq_attr, ibv_srq_init_attr};

use super::chain::Chain;
use super::work_queue::WorkQueue;
use crate::error::{check, refuse};
use crate::handle::Owned;
use crate::request_table::{Holds, QueueSlot};
use crate::{Handle, Opcode, ProtectionDomain, Request, Resource, Result};

pub struct SharedReceiveQueue {
    pub(super) raw: Owned<ibv_srq>,
    pub(super) receives: WorkQueue<ibv_srq, ibv_recv_wr>,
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
        let slot = QueueSlot::open(context, "shared receive", init.attr.max_wr, false);
        let post = ("ibv_post_srq_recv", context.ops.post_srq_recv);
        // SAFETY: the work queue is used only through its owner, in which `raw` comes before it.
        let receives = unsafe { WorkQueue::new(&self, slot, init.attr.max_sge, post, raw.as_ptr()) };
        Ok(context.children.register(SharedReceiveQueue { raw, receives, pd: self.clone() }))
    }
}

impl SharedReceiveQueue {
    pub fn max_wr(&self) -> usize {
        self.receives.slot.capacity
    }

    /// Asks for one event, when fewer than `srq_limit` receives are left.
    pub fn arm(&self, srq_limit: u32) -> Result<()> {
        let (modify, mut attributes) =
            (self.pd.context.verbs.ibv_modify_srq, ibv_srq_attr { srq_limit, ..Default::default() });
        // SAFETY: the queue is alive.
        check("ibv_modify_srq", unsafe { modify(self.raw.as_ptr(), &mut attributes, IBV_SRQ_LIMIT as c_int) })
    }

    pub fn post(&self, request: &Request) -> Result<()> {
        check_receive(request)?;
        // SAFETY: a receive has nothing but its memory and its number.
        unsafe { self.receives.post_one(request, &mut ibv_recv_wr::default(), Holds::new()) }
    }

    /// Posts all in one call, or none.
    pub fn post_all(&self, requests: &[&Request]) -> Result<()> {
        let mut chain =
            Chain::new(&self.receives, requests.iter().copied(), |request, _| check_receive(request).map(|()| None))?;
        let holds = chain.holds()?;
        // SAFETY: the chain has just been made for this queue.
        unsafe { chain.post(&self.receives, &mut self.pd.context.requests.lock(), holds) }
    }
}

fn check_receive(request: &Request) -> Result<()> {
    if request.opcode() != Opcode::Recv {
        refuse!(Argument, "a shared receive queue cannot {}", request.opcode().name());
    }
    Ok(())
}
