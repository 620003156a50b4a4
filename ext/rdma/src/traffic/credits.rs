//! perftest's flow control for a stream of sends on iWARP, where a send that finds no receive ends the connection.
//!
//! A receiver writes its count of messages, in 32 bits, to its peer's memory. The sender keeps less than a receive
//! queue ahead of that.

use std::sync::Arc;

use smallvec::smallvec;

use super::Plan;
use crate::error::refuse;
use crate::queue_pair::Sender;
use crate::{BufferRing, MemoryRegion, Operation, Options, Payload, QueuePair, Remote, Request, Result, Slice};

const WORD: usize = size_of::<u32>();

pub struct CreditConfig {
    /// Two words: where the peer writes its count, and where ours is written from.
    pub words: Slice,
    /// The peer's first word.
    pub remote: Remote,
}

pub(super) struct Credits {
    words: usize,
    _region: Arc<MemoryRegion>,
    writer: Sender,
    /// How far a sender may be ahead, and after how many messages a receiver tells its count.
    window: u64,
    step: u64,
    /// The peer's count, and ours as it was last told.
    acknowledged: u64,
    granted: u64,
    /// Whether a write of our count has a place in the send queue.
    pub is_writing: bool,
}

impl Credits {
    pub fn new(plan: &Plan, qp: &Arc<QueuePair>, config: &CreditConfig) -> Result<Self> {
        let (words, region) = (config.words.slice(0, 2 * WORD)?.address(), config.words.region().get()?);
        if !region.is_on_host() || words % WORD != 0 {
            refuse!(Argument, "credits need aligned memory of the host's");
        }
        let payload = Payload::Slices(smallvec![config.words.slice(WORD, WORD)?]);
        let request = Request::new(Operation::Write(config.remote), payload, Options::default())?;
        // SAFETY: the request has one slice, and the ring no further place.
        let writer = unsafe { qp.repeat_send(&request, BufferRing { places: 1, stride: 0 }, 1) }?;
        // SAFETY: the word is aligned, and lies in a region that is held.
        unsafe { (words as *mut u32).write_volatile(0) };
        let (window, step) = ((plan.rx_depth - 1).max(1), (plan.rx_depth / 3).max(1));
        Ok(Self { words, _region: region, writer, window, step, acknowledged: 0, granted: 0, is_writing: false })
    }

    /// How many messages may have been sent in all.
    pub fn limit(&mut self, sent: u64) -> u64 {
        // SAFETY: as in `new`. The adapter writes the word, so the read is volatile.
        let count = unsafe { (self.words as *const u32).read_volatile() };
        let more = u64::from(count.wrapping_sub(self.acknowledged as u32));
        // One from an earlier run on this queue pair does not count.
        if more <= sent - self.acknowledged {
            self.acknowledged += more;
        }
        self.acknowledged + self.window
    }

    /// Tells the peer how many have been `received`, if that is due and it cannot yet send the `total`.
    pub fn grant(&mut self, received: u64, total: u64, wr_id: u64) -> Result<()> {
        if self.is_writing || received - self.granted < self.step || self.granted + self.window >= total {
            return Ok(());
        }
        // SAFETY: as in `new`, for the second word. No write of it is under way.
        unsafe { (self.words as *mut u32).add(1).write_volatile(received as u32) };
        self.writer.post(1, wr_id, true)?;
        (self.granted, self.is_writing) = (received, true);
        Ok(())
    }
}
