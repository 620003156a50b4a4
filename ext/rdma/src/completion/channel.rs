//! A completion channel, on which any number of threads can sleep.

use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use ibverbs_sys::ibv_comp_channel;

use super::{CompletionQueue, spin};
use crate::descriptor::Descriptor;
use crate::handle::{Owned, check_process};
use crate::{Context, Handle, Resource, Result, measure};

/// How long a sleep lasts on a device that would never end it.
const BETWEEN_POLLS: Duration = Duration::from_millis(1);

pub struct Channel {
    pub(super) raw: Owned<ibv_comp_channel>,
    descriptor: Descriptor,
    /// Whether the device has refused to tie a queue to it.
    pub(super) lacks_events: AtomicBool,
    watch: Mutex<Watch>,
    woken: Condvar,
    pub(crate) context: Arc<Context>,
}

/// Only one thread can read an event, so one watches the descriptor and wakes the others.
#[derive(Default)]
struct Watch {
    is_kept: bool,
    /// How many watches have ended.
    round: u64,
}

impl Resource for Channel {
    const NOUN: &'static str = "completion channel";
}

impl Context {
    pub fn create_channel(self: Arc<Self>) -> Result<Handle<Channel>> {
        let verbs = self.verbs;
        // SAFETY: the context is open, and the channel is alive once it is owned.
        let (raw, fd) = unsafe {
            let channel = (verbs.ibv_create_comp_channel)(self.raw.as_ptr());
            (Owned::new("ibv_create_comp_channel", channel, verbs.ibv_destroy_comp_channel)?, (*channel).fd)
        };
        let (descriptor, context) = (Descriptor::new(fd)?, self.clone());
        Ok(self.children.register(Channel {
            raw,
            descriptor,
            lacks_events: AtomicBool::new(false),
            watch: Mutex::default(),
            woken: Condvar::new(),
            context,
        }))
    }
}

/// Each of these takes queues of one channel, and gives the index of one that has `count` completions or a failed one.
impl CompletionQueue {
    /// Polls for a moment.
    pub fn spin(queues: &[Arc<Self>], count: usize) -> Result<Option<usize>> {
        spin(|| first_ready(queues, count))
    }

    /// Sleeps until the channel's next event, a signal, or the end of the time.
    pub fn sleep(queues: &[Arc<Self>], count: usize, at_most: Duration) -> Result<Option<usize>> {
        check_process()?;
        let Some(channel) = queues.first().map(|queue| &queue.channel) else { return Ok(None) };
        let round = channel.watch().round;
        queues.iter().try_for_each(|queue| queue.arm())?;
        // What completed before the queues were armed makes no event.
        if let found @ Some(_) = first_ready(queues, count)? {
            return Ok(found);
        }
        let span = measure::call("ibv_get_cq_event");
        let had_event = channel.sleep(round, at_most);
        drop(span);
        if !had_event {
            // An overrun is told only there.
            channel.context.collect_events();
        }
        first_ready(queues, count)
    }
}

fn first_ready(queues: &[Arc<CompletionQueue>], count: usize) -> Result<Option<usize>> {
    for (index, queue) in queues.iter().enumerate() {
        if queue.is_ready(count)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

impl Channel {
    fn watch(&self) -> MutexGuard<'_, Watch> {
        self.watch.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Sleeps until the next event, for a caller that arms and polls by itself.
    pub(crate) fn doze(&self, at_most: Duration) {
        let round = self.watch().round;
        self.sleep(round, at_most);
    }

    /// Returns at once if a watch has ended since `round`. False if this thread watched, and saw nothing.
    fn sleep(&self, round: u64, at_most: Duration) -> bool {
        let mut watch = self.watch();
        if watch.round != round || watch.is_kept {
            drop(self.woken.wait_timeout_while(watch, at_most, |watch| watch.round == round));
            return true;
        }
        watch.is_kept = true;
        drop(watch);
        self.descriptor.sleep(if self.lacks_events.load(Relaxed) { at_most.min(BETWEEN_POLLS) } else { at_most });
        let had_event = self.acknowledge_event();
        *self.watch() = Watch { is_kept: false, round: round + 1 };
        self.woken.notify_all();
        had_event
    }

    /// At once, since destroying its queue would block until then.
    fn acknowledge_event(&self) -> bool {
        let (verbs, mut queue, mut flag) = (self.context.verbs, ptr::null_mut(), ptr::null_mut());
        // SAFETY: the channel is alive, and so is a queue until its event is acknowledged.
        unsafe {
            let had_event = (verbs.ibv_get_cq_event)(self.raw.as_ptr(), &mut queue, &mut flag) == 0;
            if had_event {
                (verbs.ibv_ack_cq_events)(queue, 1);
            }
            had_event
        }
    }
}
