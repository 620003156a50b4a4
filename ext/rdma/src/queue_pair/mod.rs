//! Queue pairs: their making and their states.

mod attributes;
mod batch;
mod chain;
mod post;
mod repeater;
mod shared;
mod sizing;
mod work_queue;

pub use attributes::{Attributes, Path};
pub use batch::Batch;
pub use ibverbs_sys::ibv_qp_cap as Capabilities;
pub use repeater::BufferRing;
pub(crate) use repeater::{Receiver, Sender};
pub use shared::SharedReceiveQueue;
pub use sizing::Sizing;

use std::ffi::c_int;
use std::ptr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use ibverbs_sys::{
    ibv_qp, ibv_qp_attr_mask, ibv_qp_init_attr, ibv_qp_state::*, ibv_qp_type::*, ibv_recv_wr, ibv_send_wr,
};

use self::work_queue::WorkQueue;
use crate::error::{check, refuse};
use crate::handle::Owned;
use crate::request_table::QueueSlot;
use crate::{AddressHandle, CompletionQueue, Error, Handle, Lock, ProtectionDomain, Resource, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transport {
    Rc = IBV_QPT_RC as isize,
    Uc = IBV_QPT_UC as isize,
    Ud = IBV_QPT_UD as isize,
}

impl Transport {
    fn plural(self) -> &'static str {
        match self {
            Self::Rc => "RC queue pairs",
            Self::Uc => "UC queue pairs",
            Self::Ud => "UD queue pairs",
        }
    }
}

/// What a queue pair's device and port can do.
#[derive(Clone, Copy)]
pub struct Features {
    pub max_message: u32,
    pub has_atomics: bool,
    /// Without them every send completes, in any order, and a poll drops the successes that were not asked for.
    pub has_unsignalled_sends: bool,
}

#[derive(Clone)]
pub struct Queues {
    pub send: Arc<CompletionQueue>,
    pub recv: Arc<CompletionQueue>,
    pub shared: Option<Arc<SharedReceiveQueue>>,
}

impl Queues {
    fn rescue_completions(&self) {
        self.send.rescue();
        self.recv.rescue();
    }
}

/// A queue pair's use of its completion queues. It ends after the queue pair, and before its requests are forgotten.
struct Attachment(Queues);

impl Attachment {
    fn new(queues: &Queues, sends: &QueueSlot, receives: &QueueSlot) -> Result<Self> {
        let receives = queues.shared.as_ref().map_or(receives, |shared| &shared.receives.slot);
        let mut requests = queues.send.channel.context.requests.lock();
        requests.outstanding(sends).attach(&queues.send.room)?;
        requests.outstanding(receives).attach(&queues.recv.room)?;
        Ok(Self(queues.clone()))
    }
}

impl Drop for Attachment {
    fn drop(&mut self) {
        // Some drivers leave a queue pair's last completions in place, where they would take room that is not counted.
        self.0.rescue_completions();
        if let Some(shared) = &self.0.shared {
            shared.pd.context.requests.lock().outstanding(&shared.receives.slot).detach(&self.0.recv.room);
        }
    }
}

/// How far a queue pair has come since its last reset. Some providers keep a request that came too early.
const MAY_RECEIVE: u8 = 1;
const MAY_SEND: u8 = 2;

pub struct QueuePair {
    raw: Owned<ibv_qp>,
    _attachment: Attachment,
    sends: WorkQueue<ibv_qp, ibv_send_wr>,
    receives: WorkQueue<ibv_qp, ibv_recv_wr>,
    transport: Transport,
    capabilities: Capabilities,
    features: Features,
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
        sizing: Sizing,
        features: Features,
    ) -> Result<Handle<QueuePair>> {
        let context = &self.context;
        if ![&queues.send, &queues.recv].iter().all(|queue| Arc::ptr_eq(&queue.channel.context, context)) {
            refuse!(Argument, "the completion queue belongs to another context");
        }
        if queues.shared.as_ref().is_some_and(|shared| !Arc::ptr_eq(&shared.pd, &self)) {
            refuse!(Argument, "the shared receive queue belongs to another protection domain");
        }
        let init = ibv_qp_init_attr {
            send_cq: queues.send.raw.as_ptr(),
            recv_cq: queues.recv.raw.as_ptr(),
            srq: queues.shared.as_ref().map_or(ptr::null_mut(), |shared| shared.raw.as_ptr()),
            qp_type: transport as u32,
            sq_sig_all: c_int::from(!features.has_unsignalled_sends),
            ..Default::default()
        };
        // SAFETY: the queues are of this context, and the queue pair will hold them.
        let made = sizing.negotiate(|cap| unsafe {
            let mut init = ibv_qp_init_attr { cap, ..init };
            let raw = (context.verbs.ibv_create_qp)(self.raw.as_ptr(), &mut init);
            Owned::new("ibv_create_qp", raw, context.verbs.ibv_destroy_qp).map(|raw| (raw, init.cap))
        });
        let (raw, cap) =
            made.map_err(|error| if error.is_unsupported() { Error::Unsupported(transport.plural()) } else { error })?;
        let ops = &context.ops;
        let sends = QueueSlot::open(context, "send", cap.max_send_wr, features.has_unsignalled_sends);
        let receives = QueueSlot::open(context, "receive", cap.max_recv_wr, false);
        let attachment = Attachment::new(&queues, &sends, &receives)?;
        // SAFETY: the work queues are used only through the queue pair, in which `raw` comes before them.
        let (sends, receives) = unsafe {
            (
                WorkQueue::new(&self, sends, cap.max_send_sge, ("ibv_post_send", ops.post_send), raw.as_ptr()),
                WorkQueue::new(&self, receives, cap.max_recv_sge, ("ibv_post_recv", ops.post_recv), raw.as_ptr()),
            )
        };
        Ok(context.children.register(QueuePair {
            raw,
            _attachment: attachment,
            sends,
            receives,
            transport,
            capabilities: cap,
            features,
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

    /// Allows sends on iWARP, where it is the driver that makes a queue pair ready as it connects.
    pub fn note_connected(&self) {
        self.stage.store(MAY_SEND, Relaxed);
    }

    pub fn modify(&self, mut attributes: Attributes) -> Result<()> {
        let (context, state) = (&self.pd.context, attributes.state());
        if state == Some(IBV_QPS_RESET) {
            self.queues.rescue_completions();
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
                drop(requests);
                // What completed in the meantime would take room that is no longer counted.
                self.queues.rescue_completions();
            }
            _ => {}
        }
        Ok(())
    }

    /// As many attributes as the driver tells. MANA's tells none, which leaves the state that was last set.
    pub fn query(&self) -> Result<Attributes> {
        for mask in [Attributes::ALL, Attributes::DATAGRAM] {
            match self.query_for(mask) {
                Err(error) if error.is_unsupported() => {}
                answer => return answer,
            }
        }
        let mut attributes = Attributes::default();
        let _requests = self.pd.context.requests.lock();
        // SAFETY: the queue pair is alive, and the lock keeps `modify` from writing the field.
        attributes.set("qp_state", unsafe { (*self.raw.as_ptr()).state }.into()).map(|()| attributes)
    }

    fn query_for(&self, mask: ibv_qp_attr_mask) -> Result<Attributes> {
        let (mut attributes, mut init) = (Attributes(Default::default(), mask), Default::default());
        let query = self.pd.context.verbs.ibv_query_qp;
        // SAFETY: the queue pair is alive, and both places are valid.
        let code = unsafe { query(self.raw.as_ptr(), &mut attributes.0, mask.0 as c_int, &mut init) };
        check("ibv_query_qp", code).map(|()| attributes)
    }
}

impl Drop for QueuePair {
    fn drop(&mut self) {
        self.queues.rescue_completions();
    }
}
