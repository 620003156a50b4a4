//! A device's asynchronous events.

use std::collections::VecDeque;
use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use ibverbs_sys::*;

use crate::descriptor::Descriptor;
use crate::{Context, Lock, Result};

/// How many are kept for a script that does not ask.
const KEPT: usize = 1024;

pub struct AsyncEvent {
    /// An `ibv_event_type`.
    pub kind: u32,
    pub port: Option<c_int>,
    pub qp_num: Option<u32>,
}

pub(crate) struct Events {
    descriptor: Descriptor,
    pending: Lock<VecDeque<AsyncEvent>>,
}

impl Events {
    pub fn new(fd: c_int) -> Result<Self> {
        Ok(Self { descriptor: Descriptor::new(fd)?, pending: Lock::default() })
    }
}

impl Context {
    pub fn next_event(&self) -> Option<AsyncEvent> {
        self.collect_events();
        self.events.pending.lock().pop_front()
    }

    pub fn await_event(&self, at_most: Duration) {
        self.events.descriptor.sleep(at_most);
    }

    /// Acknowledges each event at once, since destroying its subject would block until then.
    pub(crate) fn collect_events(&self) {
        let mut pending = self.events.pending.lock();
        let mut event = ibv_async_event::default();
        // SAFETY: the context is open, and an event is only looked at before it is acknowledged.
        unsafe {
            while (self.verbs.ibv_get_async_event)(self.raw.as_ptr(), &mut event) == 0 {
                if pending.len() == KEPT {
                    pending.pop_front();
                }
                pending.push_back(take_note(&event));
                (self.verbs.ibv_ack_async_event)(&mut event);
            }
        }
    }
}

/// # Safety
/// The event must not have been acknowledged, so that its subject is alive.
unsafe fn take_note(event: &ibv_async_event) -> AsyncEvent {
    let mut noted = AsyncEvent { kind: event.event_type, port: None, qp_num: None };
    // SAFETY: the type says which field of the union is set. Each of our queues has its overrun flag as its context.
    unsafe {
        match event.event_type {
            IBV_EVENT_CQ_ERR => (*(*event.element.cq).cq_context.cast::<AtomicBool>()).store(true, Relaxed),
            IBV_EVENT_QP_FATAL..=IBV_EVENT_PATH_MIG_ERR | IBV_EVENT_QP_LAST_WQE_REACHED => {
                noted.qp_num = Some((*event.element.qp).qp_num);
            }
            IBV_EVENT_PORT_ACTIVE..=IBV_EVENT_SM_CHANGE | IBV_EVENT_CLIENT_REREGISTER | IBV_EVENT_GID_CHANGE => {
                noted.port = Some(event.element.port_num);
            }
            _ => {}
        }
    }
    noted
}
