//! One queue pair's share of a run.

use std::sync::Arc;

use smallvec::smallvec;

use super::meter::Meter;
use super::{Pace, Plan, QpConfig, RunLength};
use crate::error::refuse;
use crate::queue_pair::{Receiver, Sender};
use crate::request_table::STEP;
use crate::{CompletionQueue, MemoryRegion, Opcode, Operation, Options, Payload, Request, Result, Slice};

/// Marks a `wr_id` as a run's, since no request table has so many slots. Above it is the count of messages so far.
const MARK: u64 = STEP / 2;

/// A software device moves the bytes inside the call, so one turn posts only about this many.
const BYTES_PER_TURN: u64 = 1 << 20;

pub(super) fn qp_index_of(wr_id: u64) -> Option<usize> {
    (wr_id % STEP).checked_sub(MARK).map(|index| index as usize)
}

pub(super) struct QpState {
    wr_id: u64,
    pub opcode: Opcode,
    /// How many messages go each way, if that is known.
    total: u64,
    sender: Option<Sender>,
    arrival: Arrival,
    pub sent: u64,
    /// What `sent` was after the latest signalled request.
    signalled: u64,
    pub completed: u64,
    receives_posted: u64,
    pub received: u64,
}

/// How this end learns of the peer's messages.
enum Arrival {
    Never,
    Receives(Receiver),
    LastByte { ours: LastByte, theirs: LastByte },
}

struct LastByte(usize, #[allow(dead_code, reason = "it keeps the byte alive")] Arc<MemoryRegion>);

impl LastByte {
    fn of(memory: &Slice, size: usize) -> Result<Self> {
        let region = memory.region().get()?;
        if !region.is_on_host() {
            refuse!(Argument, "only the host's memory can be watched for a write");
        }
        Ok(Self(memory.slice(size - 1, 1)?.address(), region))
    }
}

impl QpState {
    pub fn new(plan: &Plan, index: usize, config: &QpConfig, queues: &[Arc<CompletionQueue>; 2]) -> Result<Self> {
        if !config.qp.completion_queues()?.iter().zip(queues).all(|(own, shared)| Arc::ptr_eq(own, shared)) {
            refuse!(Argument, "the queue pairs must share their completion queues");
        }
        let request = |operation, memory: &Slice, size, inline| {
            let payload = Payload::Slices(smallvec![memory.slice(0, plan.ring.span(size))?.slice(0, size)?]);
            Request::new(operation, payload, Options { inline, ..Options::default() })
        };
        let outbound =
            config.outbound.as_ref().map(|(operation, memory)| request(*operation, memory, plan.size, plan.inline));
        let outbound = outbound.transpose()?;
        let arrival = match (&config.outbound, &config.inbound) {
            (_, None) => Arrival::Never,
            (Some((Operation::Write(_), ours)), Some(theirs)) => {
                Arrival::LastByte { ours: LastByte::of(ours, plan.size)?, theirs: LastByte::of(theirs, plan.size)? }
            }
            (_, Some(memory)) => {
                let request =
                    request(Operation::Recv, memory, plan.size.saturating_add(config.qp.header_size()), false)?;
                // SAFETY: a plan's size is positive, and `request` has checked the whole ring.
                Arrival::Receives(unsafe { config.qp.repeat_recv(&request, plan.ring) }?)
            }
        };
        // SAFETY: as above.
        let repeat = |request| unsafe { config.qp.repeat_send(request, plan.ring, plan.post_list as usize) };
        let mut state = Self {
            wr_id: MARK + index as u64,
            opcode: outbound.as_ref().map_or(Opcode::Recv, Request::opcode),
            total: if let RunLength::Iterations(count) = plan.length { count } else { u64::MAX },
            sender: outbound.as_ref().map(repeat).transpose()?,
            arrival,
            sent: 0,
            signalled: 0,
            completed: 0,
            receives_posted: 0,
            received: 0,
        };
        state.post_receives(plan)?;
        Ok(state)
    }

    #[inline]
    pub fn send(&mut self, plan: &Plan, meter: &mut Meter) -> Result<()> {
        if let Arrival::LastByte { theirs, .. } = &self.arrival {
            // SAFETY: the byte lies in a region that is held. The adapter writes it, so the read is volatile.
            let count = unsafe { (theirs.0 as *const u8).read_volatile() };
            self.received += u64::from(count == (self.received + 1) as u8);
        }
        let Some(sender) = &mut self.sender else { return Ok(()) };
        let allowed = self.total.min(match plan.pace {
            Pace::Stream => self.sent + (BYTES_PER_TURN / plan.size as u64).max(1).next_multiple_of(plan.post_list),
            Pace::RoundTrip => self.completed + 1,
            Pace::PingPong { leads } => self.received + u64::from(leads),
        });
        while self.sent < allowed {
            let count = plan.post_list.min(allowed - self.sent);
            let sent = self.sent + count;
            if sent - self.completed > plan.tx_depth {
                break;
            }
            let silent = sent - self.signalled;
            let must_signal = sent == self.total || silent + plan.post_list > plan.tx_depth;
            let is_signalled = must_signal || silent >= plan.cq_mod || plan.pace == Pace::RoundTrip;
            if let Arrival::LastByte { ours, .. } = &self.arrival {
                // SAFETY: as above. The peer has answered the message before, so the adapter is done with the byte.
                unsafe { (ours.0 as *mut u8).write_volatile(sent as u8) };
            }
            meter.before_post(count);
            sender.post(count as usize, sent.wrapping_mul(STEP) | self.wr_id, is_signalled)?;
            (self.sent, self.signalled) = (sent, if is_signalled { sent } else { self.signalled });
        }
        Ok(())
    }

    #[inline]
    pub fn count_completion(&mut self, wr_id: u64) -> Result<()> {
        let more = u64::from(((wr_id / STEP) as u32).wrapping_sub(self.completed as u32));
        // One from an earlier run on this queue pair does not count.
        if more <= self.sent - self.completed {
            self.completed += more;
        }
        Ok(())
    }

    #[inline]
    pub fn count_receive(&mut self, plan: &Plan) -> Result<()> {
        self.received += 1;
        self.post_receives(plan)
    }

    /// Keeps the receive queue full, but leaves nothing in it at the end.
    #[inline]
    fn post_receives(&mut self, plan: &Plan) -> Result<()> {
        let Arrival::Receives(receiver) = &mut self.arrival else { return Ok(()) };
        while self.receives_posted < self.total.min(self.received + plan.rx_depth) {
            receiver.post(self.wr_id)?;
            self.receives_posted += 1;
        }
        Ok(())
    }

    #[inline]
    pub fn takes_receives(&self) -> bool {
        matches!(self.arrival, Arrival::Receives(_))
    }

    #[inline]
    pub fn awaits_completion(&self) -> bool {
        self.completed < self.signalled
    }

    /// The messages that a rate is of.
    #[inline]
    pub fn counted(&self) -> u64 {
        if self.sender.is_some() { self.completed } else { self.received }
    }

    #[inline]
    pub fn is_done(&self) -> bool {
        self.counted() >= self.total && (matches!(self.arrival, Arrival::Never) || self.received >= self.total)
    }
}
