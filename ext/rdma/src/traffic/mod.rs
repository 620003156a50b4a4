//! The measuring loops of the benchmarks: one message, sent again and again.
//!
//! A run is made in stretches, so that its caller can be interrupted. Nothing is allocated after the start.

mod affinity;
mod meter;
mod qp_state;

pub use meter::Report;

use std::sync::Arc;
use std::time::{Duration, Instant};

use ibverbs::ibv_wc;

use self::meter::Meter;
use self::qp_state::{QpState, qp_index_of};
use crate::error::refuse;
use crate::handle::check_process;
use crate::request_table::RequestInfo;
use crate::{
    BufferRing, Completion, CompletionQueue, Handle, Lock, Opcode, Operation, QueuePair, Resource, Result, Slice,
};

/// When the next message may be posted.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// As soon as the send queue has room.
    Stream,
    /// Once the one before has completed.
    RoundTrip,
    /// In answer to the peer's. A write is noticed by its last byte, which counts the messages.
    PingPong { leads: bool },
}

#[derive(Clone, Copy)]
pub enum RunLength {
    /// So many messages on each queue pair.
    Iterations(u64),
    /// What happens in the margin at either end is not counted.
    Duration {
        total: Duration,
        margin: Duration,
    },
    Endless,
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub size: usize,
    pub pace: Pace,
    pub length: RunLength,
    pub ring: BufferRing,
    pub inline: bool,
    pub tx_depth: u64,
    pub rx_depth: u64,
    /// How many requests one call posts.
    pub post_list: u64,
    /// How many requests one completion stands for.
    pub cq_mod: u64,
    /// Whether to sleep on the completion channel rather than poll.
    pub sleeps: bool,
}

/// A queue pair's part. All must share their two completion queues.
pub struct QpConfig {
    pub qp: Arc<QueuePair>,
    /// What to post and with which memory, unless this end only receives.
    pub outbound: Option<(Operation, Slice)>,
    /// Where the peer's messages land, if this end waits for them. For datagrams, that includes the header.
    pub inbound: Option<Slice>,
}

pub enum Progress {
    Going,
    Done,
    Failed(Completion),
}

pub struct Traffic(Lock<Run>);

struct Run {
    plan: Plan,
    states: Vec<QpState>,
    queues: [Arc<CompletionQueue>; 2],
    polled: [ibv_wc; 16],
    meter: Meter,
    is_armed: bool,
}

impl Resource for Traffic {
    const NOUN: &'static str = "traffic";
}

impl Traffic {
    /// Posts the first receives. The clock starts with the first message.
    pub fn new(plan: Plan, configs: Vec<QpConfig>) -> Result<Handle<Self>> {
        let Plan { size, tx_depth, rx_depth, post_list, cq_mod, ring, .. } = plan;
        if [size as u64, rx_depth, post_list, cq_mod, ring.places].contains(&0) || post_list.max(cq_mod) > tx_depth {
            refuse!(Argument, "sizes and depths must be positive, and post_list and cq_mod at most tx_depth");
        }
        let Some(first) = configs.first() else { refuse!(Argument, "traffic needs a queue pair") };
        if tx_depth > u64::from(first.qp.capabilities().max_send_wr) {
            refuse!(Argument, "a tx_depth of {tx_depth} is more than the send queue takes");
        }
        let queues = first.qp.completion_queues()?;
        let states = configs.iter().enumerate().map(|(index, config)| QpState::new(&plan, index, config, &queues));
        let states = states.collect::<Result<Vec<_>>>()?;
        let (meter, context) = (Meter::new(&plan, states.len() as u64), queues[0].channel.context.clone());
        let run = Run { plan, states, queues, polled: Default::default(), meter, is_armed: false };
        Ok(context.children.register(Self(Lock::new(run))))
    }

    /// Notes that the peer has not begun to send, for a receiver whose first look may come too late to tell.
    pub fn note_idle(&self) {
        self.0.lock().meter.note_idle(Instant::now());
    }

    /// Goes on for about `at_most`.
    pub fn advance(&self, at_most: Duration) -> Result<Progress> {
        check_process()?;
        let mut run = self.0.lock();
        let mut now = Instant::now();
        let end = now + at_most;
        loop {
            let before = run.activity();
            if let Some(failed) = run.turn()? {
                return Ok(Progress::Failed(failed));
            }
            if run.activity() == 0 {
                run.meter.note_idle(now);
            }
            if run.plan.sleeps && run.activity() == before {
                run.doze(end.saturating_duration_since(now))?;
            }
            now = Instant::now();
            let (counted, has_begun) = (run.counted(), run.activity() > 0);
            let is_over = has_begun && run.meter.tick(now, counted);
            if is_over || run.states.iter().all(QpState::is_done) {
                return Ok(Progress::Done);
            }
            if now >= end {
                return Ok(Progress::Going);
            }
        }
    }

    /// How many messages have completed at this end, outbound and inbound.
    pub fn counts(&self) -> [u64; 2] {
        let run = self.0.lock();
        [run.states.iter().map(|state| state.completed).sum(), run.states.iter().map(|state| state.received).sum()]
    }

    pub fn report(&self) -> Report {
        self.0.lock().meter.report()
    }
}

impl Run {
    /// Receives, posts and reaps once. Gives a completion that failed.
    #[inline]
    fn turn(&mut self) -> Result<Option<Completion>> {
        if self.states[0].takes_receives() {
            if let failed @ Some(_) = self.reap(1, |state, plan, _| state.count_receive(plan))? {
                return Ok(failed);
            }
        }
        for state in &mut self.states {
            state.send(&self.plan, &mut self.meter)?;
        }
        match self.states.iter().any(QpState::awaits_completion) {
            true => self.reap(0, |state, _, wr_id| state.count_completion(wr_id)),
            false => Ok(None),
        }
    }

    #[inline]
    fn reap(
        &mut self,
        queue: usize,
        count: impl Fn(&mut QpState, &Plan, u64) -> Result<()>,
    ) -> Result<Option<Completion>> {
        // The message that starts a receiver's clock is not counted, so it is taken alone.
        let room = if self.meter.has_started() { self.polled.len() } else { 1 };
        let polled = self.queues[queue].poll_unrecorded(&mut self.polled[..room])?;
        for raw in &self.polled[..polled] {
            let Some(state) = qp_index_of(raw.wr_id()).and_then(|index| self.states.get_mut(index)) else { continue };
            if !raw.is_valid() {
                let opcode = if queue == 0 { state.opcode } else { Opcode::Recv };
                return Ok(Some(Completion::new(raw, RequestInfo { id: 0, size: 0, opcode })));
            }
            count(state, &self.plan, raw.wr_id())?;
        }
        Ok(None)
    }

    /// Arms the queues, or sleeps if a whole turn has found nothing since they were armed.
    fn doze(&mut self, at_most: Duration) -> Result<()> {
        self.is_armed = !self.is_armed;
        match self.is_armed {
            true => self.queues.iter().try_for_each(|queue| queue.arm())?,
            false => self.queues[0].channel.doze(at_most),
        }
        Ok(())
    }

    /// A sum that grows whenever anything happens.
    #[inline]
    fn activity(&self) -> u64 {
        self.states.iter().map(|state| state.sent + state.completed + state.received).sum()
    }

    #[inline]
    fn counted(&self) -> u64 {
        match (self.plan.pace, self.plan.length) {
            // The ends of a timed stream of sends exchange no reports, so each counts both directions.
            (Pace::Stream, RunLength::Duration { .. }) => {
                self.states.iter().map(|state| state.completed + state.received).sum()
            }
            _ => self.states.iter().map(QpState::counted).sum(),
        }
    }
}
