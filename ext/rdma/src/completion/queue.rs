//! A completion queue.

use std::collections::VecDeque;
use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{io, ptr};

use clverbs_trace::probe;
use ibverbs_sys::{ibv_cq, ibv_wc};

use super::{Channel, Completion, Room, spin};
use crate::error::check;
use crate::handle::{Owned, check_process};
use crate::request_table::UNSIGNALLED;
use crate::{Error, Guard, Handle, Lock, Resource, Result, measure};

/// How many completions one call to the driver asks for.
const BATCH: usize = 32;
/// An overrun is told only among the device's events. Reading those is a system call, so polls do it this seldom.
const BETWEEN_LOOKS: Duration = Duration::from_millis(10);

pub struct CompletionQueue {
    pub(crate) raw: Owned<ibv_cq>,
    /// Set through the queue's `cq_context`, by whoever reads the device's events.
    has_overrun: Arc<AtomicBool>,
    size: usize,
    pub(crate) room: Arc<Room>,
    state: Lock<State>,
    pub(crate) channel: Arc<Channel>,
}

#[derive(Default)]
struct State {
    /// Taken from the driver, but not yet by the script. So a wait that is interrupted loses nothing.
    ready: VecDeque<Completion>,
    polled: [ibv_wc; BATCH],
    latest_look: Option<Instant>,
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
    /// It gets twice `size` entries, within the device's `max_cqe`: a queue pair's two queues each take that depth.
    pub fn create_cq(self: Arc<Self>, size: c_int, max_cqe: c_int) -> Result<Handle<CompletionQueue>> {
        let (context, has_overrun) = (&self.context, Arc::new(AtomicBool::new(false)));
        let entries = size.saturating_mul(2).min(max_cqe);
        // SAFETY: the context and the channel are alive, and the flag outlives the queue.
        let create = |channel| unsafe {
            let flag = Arc::as_ptr(&has_overrun).cast_mut().cast();
            let raw = (context.verbs.ibv_create_cq)(context.raw.as_ptr(), entries, flag, channel, 0);
            Owned::new("ibv_create_cq", raw, context.verbs.ibv_destroy_cq)
        };
        let raw = match create(self.raw.as_ptr()) {
            // Some models of EFA have no interrupts for completions.
            Err(error) if error.is_unsupported() => {
                create(ptr::null_mut()).inspect(|_| self.lacks_events.store(true, Relaxed))
            }
            made => made,
        }?;
        // SAFETY: the queue is alive.
        let capacity = unsafe { (*raw.as_ptr()).cqe as usize };
        Ok(context.children.register(CompletionQueue {
            raw,
            has_overrun,
            size: (capacity / 2).max(size as usize),
            room: Room::new(capacity),
            state: Lock::default(),
            channel: self.clone(),
        }))
    }
}

impl CompletionQueue {
    pub fn size(&self) -> usize {
        self.size
    }

    /// How many requests may be waiting to complete here.
    pub fn capacity(&self) -> usize {
        self.room.capacity
    }

    /// The next completion, if it comes in a moment and is a success.
    #[inline]
    pub fn next_success(&self) -> Result<Option<Completion>> {
        Ok(self.successes(1)?.and_then(|mut state| state.ready.pop_front()))
    }

    /// Whether the next `count` came in a moment and were successes. Only then are they dropped.
    #[inline]
    pub fn drop_successes(&self, count: usize) -> Result<bool> {
        Ok(self.successes(count)?.map(|mut state| (0..count).for_each(|_| _ = state.ready.pop_front())).is_some())
    }

    #[inline(always)]
    fn successes(&self, count: usize) -> Result<Option<Guard<'_, State>>> {
        let mut state = self.fill(count)?;
        if state.ready.len() < count {
            spin(|| self.poll_into(&mut state, count).map(|()| (state.ready.len() >= count).then_some(())))?;
        }
        Ok((state.ready.len() >= count && state.first_failure(count).is_none()).then_some(state))
    }

    pub fn poll(&self, at_most: usize) -> Result<Vec<Completion>> {
        let mut state = self.fill(at_most)?;
        if state.ready.is_empty() && state.latest_look.is_none_or(|then| then.elapsed() > BETWEEN_LOOKS) {
            state.latest_look = Some(Instant::now());
            self.channel.context.collect_events();
            self.poll_into(&mut state, at_most)?;
        }
        let count = state.ready.len().min(at_most);
        Ok(state.ready.drain(..count).collect())
    }

    pub fn take(&self, count: usize) -> Result<Taken> {
        check_process()?;
        let mut state = self.fill(count)?;
        Ok(match state.first_failure(count).and_then(|index| state.ready.remove(index)) {
            Some(failed) => Taken::Failed(failed),
            None if state.ready.len() < count => Taken::TooFew,
            None => Taken::All(state.ready.drain(..count).collect()),
        })
    }

    /// Whether [`take`](Self::take) has something to give.
    pub(super) fn is_ready(&self, count: usize) -> Result<bool> {
        let state = self.fill(count)?;
        Ok(state.ready.len() >= count || state.first_failure(count).is_some())
    }

    pub(crate) fn arm(&self) -> Result<()> {
        if self.channel.lacks_events.load(Relaxed) {
            return Ok(());
        }
        let arm = self.channel.context.ops.req_notify_cq.expect("every provider can arm a queue");
        // SAFETY: the queue is alive.
        check("ibv_req_notify_cq", unsafe { arm(self.raw.as_ptr(), 0) })
    }

    /// Saves what has completed, before a queue pair's end makes the driver or the request table forget it.
    pub(crate) fn rescue(&self) {
        drop(self.fill(usize::MAX));
    }

    #[inline(always)]
    fn fill(&self, wanted: usize) -> Result<Guard<'_, State>> {
        let mut state = self.state.lock();
        self.poll_into(&mut state, wanted).map(|()| state)
    }

    /// Gives how many the driver put in `place`. They are not in the request table.
    #[inline(always)]
    pub(crate) fn poll_unrecorded(&self, place: &mut [ibv_wc]) -> Result<usize> {
        let poll = self.channel.context.ops.poll_cq.expect("every provider can poll");
        // SAFETY: the queue is alive, and there is room for as many as are asked for. A provider may also write to a
        // completed request's memory here, which its work queue still holds.
        let count = unsafe { poll(self.raw.as_ptr(), place.len() as c_int, place.as_mut_ptr()) };
        usize::try_from(count).map_err(|_| Error::Call("ibv_poll_cq", io::Error::other(format!("it gave {count}"))))
    }

    /// Polls until `wanted` are ready, or the driver has no more.
    #[inline(always)]
    fn poll_into(&self, State { ready, polled, .. }: &mut State, wanted: usize) -> Result<()> {
        if self.has_overrun.load(Relaxed) {
            return Err(Error::Overrun(self.capacity()));
        }
        let context = &self.channel.context;
        while ready.len() < wanted {
            let asked = BATCH.min(wanted - ready.len());
            let count = self.poll_unrecorded(&mut polled[..asked])?;
            if count > 0 {
                let mut requests = context.requests.lock();
                for raw in &polled[..count] {
                    let wr_id = raw.wr_id() & !UNSIGNALLED;
                    let is_told = wr_id == raw.wr_id() || !raw.is_valid();
                    if let Some(info) = requests.retire(wr_id).filter(|_| is_told) {
                        let completion = Completion::new(raw, info);
                        if probe::is_on() {
                            measure::completion(context, wr_id, &completion);
                        }
                        ready.push_back(completion);
                    }
                }
            }
            if count < asked {
                break;
            }
        }
        Ok(())
    }
}

impl State {
    #[inline(always)]
    fn first_failure(&self, count: usize) -> Option<usize> {
        (0..count.min(self.ready.len())).find(|&index| !self.ready[index].is_success())
    }
}
