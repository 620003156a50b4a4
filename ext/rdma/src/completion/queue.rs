//! A completion queue.

use std::collections::VecDeque;
use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};

use ibverbs_sys::{ibv_cq, ibv_wc};

use super::{Channel, Completion};
use crate::error::check;
use crate::handle::Owned;
use crate::{Error, Handle, Resource, Result, lock};

/// How many completions one call to the driver asks for.
const BATCH: usize = 32;

pub struct CompletionQueue {
    pub(crate) raw: Owned<ibv_cq>,
    /// Set through the queue's `cq_context`, by whoever reads the device's events.
    has_overrun: Arc<AtomicBool>,
    /// Taken from the driver, but not yet by the script. So a wait that is interrupted loses nothing.
    ready: Mutex<VecDeque<Completion>>,
    pub(crate) channel: Arc<Channel>,
}

impl Resource for CompletionQueue {
    const NOUN: &'static str = "completion queue";
}

pub enum Taken {
    All(Vec<Completion>),
    /// The first that failed. The others stay.
    Failed(Completion),
    TooFew,
}

impl Channel {
    pub fn create_cq(self: Arc<Self>, size: c_int) -> Result<Handle<CompletionQueue>> {
        let (context, has_overrun) = (&self.context, Arc::new(AtomicBool::new(false)));
        // SAFETY: the context and the channel are alive, and the flag outlives the queue.
        let raw = unsafe {
            let flag = Arc::as_ptr(&has_overrun).cast_mut().cast();
            let raw = (context.verbs.ibv_create_cq)(context.raw.as_ptr(), size, flag, self.raw.as_ptr(), 0);
            Owned::new("ibv_create_cq", raw, context.verbs.ibv_destroy_cq)
        }?;
        Ok(context.family.adopt(CompletionQueue { raw, has_overrun, ready: Mutex::default(), channel: self.clone() }))
    }
}

impl CompletionQueue {
    pub fn size(&self) -> usize {
        // SAFETY: the queue is alive.
        unsafe { (*self.raw.as_ptr()).cqe as usize }
    }

    #[inline]
    pub fn next(&self) -> Result<Option<Completion>> {
        Ok(self.fill(1)?.pop_front())
    }

    pub fn poll(&self, at_most: usize) -> Result<Vec<Completion>> {
        let mut ready = self.fill(at_most)?;
        let count = ready.len().min(at_most);
        Ok(ready.drain(..count).collect())
    }

    pub fn take(&self, count: usize) -> Result<Taken> {
        let mut ready = self.fill(count)?;
        Ok(match first_failure(&ready, count).and_then(|index| ready.remove(index)) {
            Some(failed) => Taken::Failed(failed),
            None if ready.len() < count => Taken::TooFew,
            None => Taken::All(ready.drain(..count).collect()),
        })
    }

    /// Whether [`take`](Self::take) has something to give.
    pub(super) fn is_ready(&self, count: usize) -> Result<bool> {
        let ready = self.fill(count)?;
        Ok(ready.len() >= count || first_failure(&ready, count).is_some())
    }

    pub(super) fn arm(&self) -> Result<()> {
        let arm = self.channel.context.ops.req_notify_cq.expect("every provider can arm a queue");
        // SAFETY: the queue is alive.
        check("ibv_req_notify_cq", unsafe { arm(self.raw.as_ptr(), 0) })
    }

    /// Saves what has completed, before a queue pair's end makes the driver or the ledger forget it.
    pub(crate) fn rescue(&self) {
        drop(self.fill(usize::MAX));
    }

    /// Polls until `wanted` are ready, or the driver has no more.
    #[inline]
    fn fill(&self, wanted: usize) -> Result<MutexGuard<'_, VecDeque<Completion>>> {
        if self.has_overrun.load(Relaxed) {
            return Err(Error::Overrun(self.size()));
        }
        let context = &self.channel.context;
        let poll = context.ops.poll_cq.expect("every provider can poll");
        let mut ready = lock(&self.ready);
        let mut place = [const { MaybeUninit::<ibv_wc>::uninit() }; BATCH];
        while ready.len() < wanted {
            let place = &mut place[..BATCH.min(wanted - ready.len())];
            place.fill(MaybeUninit::zeroed());
            // SAFETY: the queue is alive, and there is room for as many as are asked for.
            let count = unsafe { poll(self.raw.as_ptr(), place.len() as c_int, place.as_mut_ptr().cast()) };
            let count = usize::try_from(count).map_err(|_| Error::last("ibv_poll_cq"))?;
            if count > 0 {
                let mut ledger = lock(&context.ledger);
                // SAFETY: the entries were zeroed, and hold only integers.
                let polled = place[..count].iter().map(|raw| unsafe { raw.assume_init_ref() });
                ready.extend(polled.filter_map(|raw| Some(Completion::new(raw, &ledger.retire(raw.wr_id())?))));
            }
            if count < place.len() {
                break;
            }
        }
        Ok(ready)
    }
}

fn first_failure(ready: &VecDeque<Completion>, count: usize) -> Option<usize> {
    ready.iter().take(count).position(|completion| !completion.is_success())
}
