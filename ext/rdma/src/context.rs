//! An open device, and its protection domains.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use ibverbs_sys::{ibv_context, ibv_context_ops, ibv_pd};

use crate::events::Events;
use crate::handle::{Children, Owned, claim_process};
use crate::library::{Verbs, verbs};
use crate::memory::Offered;
use crate::request_table::RequestTable;
use crate::{Handle, Lock, Resource, Result, device};

pub struct Context {
    pub(crate) raw: Owned<ibv_context>,
    pub(crate) verbs: &'static Verbs,
    /// Posting, polling and arming are inline functions of the header, which call these.
    pub(crate) ops: ibv_context_ops,
    pub(crate) events: Events,
    pub(crate) requests: Lock<RequestTable>,
    pub(crate) children: Children,
    pub(crate) number: u32,
}

impl Resource for Context {
    const NOUN: &'static str = "context";
}

impl Context {
    pub fn open(name: &str) -> Result<Handle<Self>> {
        static OPENED: AtomicU32 = AtomicU32::new(0);

        claim_process()?;
        let number = OPENED.fetch_add(1, Relaxed);
        let raw = device::open(name)?;
        // SAFETY: the context is open, and these fields never change.
        let (ops, async_fd) = unsafe { ((*raw.as_ptr()).ops, (*raw.as_ptr()).async_fd) };
        let (verbs, events) = (verbs()?, Events::new(async_fd)?);
        Ok(Handle::new(Self {
            raw,
            verbs,
            ops,
            events,
            requests: Lock::default(),
            children: Children::default(),
            number,
        }))
    }

    /// Closes the handles of all that was made from this context.
    pub fn close_children(&self) {
        self.children.close();
    }

    pub fn alloc_pd(self: Arc<Self>) -> Result<Handle<ProtectionDomain>> {
        let verbs = self.verbs;
        // SAFETY: the context is open.
        let raw = unsafe { Owned::new("ibv_alloc_pd", (verbs.ibv_alloc_pd)(self.raw.as_ptr()), verbs.ibv_dealloc_pd) }?;
        Ok(self.children.register(ProtectionDomain { raw, context: self.clone(), offered: Offered::default() }))
    }
}

pub struct ProtectionDomain {
    pub(crate) raw: Owned<ibv_pd>,
    pub(crate) context: Arc<Context>,
    pub(crate) offered: Offered,
}

impl Resource for ProtectionDomain {
    const NOUN: &'static str = "protection domain";
}
