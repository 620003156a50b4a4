//! Queue pairs: their making and their states.

mod attributes;
mod batch;
mod chain;
mod post;
mod repeater;
mod shared;
mod work_queue;

pub use attributes::{Attributes, Path};
pub use batch::Batch;
pub use ibverbs_sys::ibv_qp_cap as Capabilities;
pub use repeater::BufferRing;
pub(crate) use repeater::{Receiver, Sender};
pub use shared::SharedReceiveQueue;

use std::ffi::c_int;
use std::ptr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use ibverbs_sys::{ibv_qp, ibv_qp_init_attr, ibv_qp_state::*, ibv_qp_type::*, ibv_recv_wr, ibv_send_wr};

use self::work_queue::WorkQueue;
use crate::error::{check, refuse};
use crate::handle::Owned;
use crate::request_table::QueueSlot;
use crate::{AddressHandle, CompletionQueue, Handle, Lock, ProtectionDomain, Resource, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transport {
    Rc = IBV_QPT_RC as isize,
    Uc = IBV_QPT_UC as isize,
    Ud = IBV_QPT_UD as isize,
}

pub struct Queues {
    pub send: Arc<CompletionQueue>,
    pub recv: Arc<CompletionQueue>,
    pub shared: Option<Arc<SharedReceiveQueue>>,
}

/// How far a queue pair has come since its last reset. Some providers keep a request that came too early.
const MAY_RECEIVE: u8 = 1;
const MAY_SEND: u8 = 2;

pub struct QueuePair {
    raw: Owned<ibv_qp>,
    sends: WorkQueue<ibv_qp, ibv_send_wr>,
    receives: WorkQueue<ibv_qp, ibv_recv_wr>,
    transport: Transport,
    capabilities: Capabilities,
    max_message: u32,
    stage: AtomicU8,
    /// Where datagrams go that have no address of their own.
    destination: Lock<Option<Handle<AddressHandle>>>,
    queues: Queues,
    pd: Arc<ProtectionDomain>,
}

impl Resource for QueuePair {
    const NOUN: &'static str = "queue pair";
}

impl ProtectionDomain {
    pub fn create_qp(
        self: Arc<Self>,
        transport: Transport,
        queues: Queues,
        cap: Capabilities,
        max_message: u32,
    ) -> Result<Handle<QueuePair>> {
        let context = &self.context;
        if ![&queues.send, &queues.recv].iter().all(|queue| Arc::ptr_eq(&queue.channel.context, context)) {
            refuse!(Argument, "the completion queue belongs to another context");
        }
        if queues.shared.as_ref().is_some_and(|shared| !Arc::ptr_eq(&shared.pd, &self)) {
            refuse!(Argument, "the shared receive queue belongs to another protection domain");
        }
        let mut init = ibv_qp_init_attr {
            send_cq: queues.send.raw.as_ptr(),
            recv_cq: queues.recv.raw.as_ptr(),
            srq: queues.shared.as_ref().map_or(ptr::null_mut(), |shared| shared.raw.as_ptr()),
            cap,
            qp_type: transport as u32,
            ..Default::default()
        };
        // SAFETY: the queues are of this context, and the queue pair will hold them.
        let raw = unsafe {
            let raw = (context.verbs.ibv_create_qp)(self.raw.as_ptr(), &mut init);
            Owned::new("ibv_create_qp", raw, context.verbs.ibv_destroy_qp)
        }?;
        let (ops, cap) = (&context.ops, init.cap);
        let sends = QueueSlot::open(context, "send", cap.max_send_wr);
        let receives = QueueSlot::open(context, "receive", cap.max_recv_wr);
        // SAFETY: the work queues are used only through the queue pair, in which `raw` comes before them.
        let (sends, receives) = unsafe {
            (
                WorkQueue::new(&self, sends, cap.max_send_sge, ("ibv_post_send", ops.post_send), raw.as_ptr()),
                WorkQueue::new(&self, receives, cap.max_recv_sge, ("ibv_post_recv", ops.post_recv), raw.as_ptr()),
            )
        };
        Ok(context.children.register(QueuePair {
            raw,
            sends,
            receives,
            transport,
            capabilities: cap,
            max_message,
            stage: AtomicU8::new(0),
            destination: Lock::default(),
            queues,
            pd: self.clone(),
        }))
    }
}

impl QueuePair {
    pub fn number(&self) -> u32 {
        // SAFETY: the queue pair is alive.
        unsafe { (*self.raw.as_ptr()).qp_num }
    }

    pub fn capabilities(&self) -> Capabilities {
        self.capabilities
    }

    /// The bytes that come before each message that it receives.
    pub(crate) fn header_size(&self) -> usize {
        if self.transport == Transport::Ud { size_of::<ibverbs_sys::ibv_grh>() } else { 0 }
    }

    pub fn set_destination(&self, destination: Option<Handle<AddressHandle>>) {
        *self.destination.lock() = destination;
    }

    pub fn modify(&self, mut attributes: Attributes) -> Result<()> {
        let (context, state) = (&self.pd.context, attributes.state());
        if state == Some(IBV_QPS_RESET) {
            self.rescue_completions();
        }
        // No request may be posted between a reset and the clearing of the request table.
        let mut requests = context.requests.lock();
        // SAFETY: the queue pair is alive, and attributes hold no pointers.
        let code =
            unsafe { (context.verbs.ibv_modify_qp)(self.raw.as_ptr(), &mut attributes.0, attributes.1.0 as c_int) };
        check("ibv_modify_qp", code)?;
        match state {
            Some(IBV_QPS_INIT) => self.stage.store(MAY_RECEIVE, Relaxed),
            Some(IBV_QPS_RTS) => self.stage.store(MAY_SEND, Relaxed),
            Some(IBV_QPS_RESET) => {
                self.stage.store(0, Relaxed);
                requests.outstanding(&self.sends.slot).clear();
                requests.outstanding(&self.receives.slot).clear();
            }
            _ => {}
        }
        Ok(())
    }

    pub fn query(&self) -> Result<Attributes> {
        let (mut attributes, mut init) = (Attributes(Default::default(), Attributes::ALL), Default::default());
        let query = self.pd.context.verbs.ibv_query_qp;
        // SAFETY: the queue pair is alive, and both places are valid.
        let code = unsafe { query(self.raw.as_ptr(), &mut attributes.0, Attributes::ALL.0 as c_int, &mut init) };
        check("ibv_query_qp", code).map(|()| attributes)
    }

    fn rescue_completions(&self) {
        self.queues.send.rescue();
        self.queues.recv.rescue();
    }
}

impl Drop for QueuePair {
    fn drop(&mut self) {
        self.rescue_completions();
    }
}
