//! Buffers from the pool.

use crate::collector::Collector;
use crate::{Host, Settings};
use clverbs_opencl::{Context, Lease, Pool, Result};
use std::cell::Cell;
use std::sync::Arc;
use std::time::{Duration, Instant};

const SMALLEST: usize = 256;
/// What a new buffer costs by its first use: a small one, which a driver cuts from a larger block, and any other.
const NEW_BUFFER_TIMES: [Duration; 2] = [Duration::from_micros(4), Duration::from_micros(60)];
const LARGEST_SMALL: usize = 1 << 20;

pub struct Allocator {
    pub pool: Arc<Pool>,
    is_pooled: bool,
    largest: usize,
    /// The size of the last buffer that had to wait for a collection.
    wanted: Cell<Option<usize>>,
    collector: Collector,
    /// How much longer new buffers may take before they have cost as much as the last collection. The pool so grows
    /// gradually, where it would else spend a loop's first rounds on nothing but growing.
    patience: Cell<Duration>,
}

impl Allocator {
    pub(crate) fn new(context: &Arc<Context>, settings: &Settings) -> Self {
        let &Settings { is_pooled, budget, capacity, largest_buffer: largest, .. } = settings;
        let pool = Pool::new(context, if is_pooled { capacity } else { 0 });
        let (wanted, patience) = (Cell::new(None), Cell::new(Duration::from_millis(1)));
        Self { pool, is_pooled, largest, wanted, collector: Collector::new(budget), patience }
    }

    /// A buffer of undefined contents, and of at least so many bytes.
    pub fn allocate(&self, host: &dyn Host, bytes: usize) -> Result<Lease> {
        let size = self.size_class(bytes);
        let is_due = self.is_collection_due(size);
        let mut lease = if is_due { None } else { self.pool.reuse(size) };
        if is_due || lease.is_none() && self.is_pooled && self.patience.get().is_zero() {
            if self.collect(host)? {
                self.wanted.set(Some(size));
            }
            lease = self.pool.reuse(size);
        }
        if lease.is_none() {
            self.patience.set(self.patience.get().saturating_sub(NEW_BUFFER_TIMES[usize::from(size > LARGEST_SMALL)]));
            host.attempt(&mut || self.pool.allocate(host.vm(), size).map(|new| lease = Some(new)))?;
        }
        Ok(lease.expect("an allocation that succeeds gives a buffer"))
    }

    /// For when a kernel has just been enqueued. A collection that the next allocation would have to wait for is run
    /// now, beside the kernel, for as long as collections find garbage.
    pub fn collect_early(&self, host: &dyn Host) -> Result<()> {
        if self.wanted.get().is_some_and(|size| self.is_collection_due(size)) && !self.collect(host)? {
            self.wanted.set(None);
        }
        Ok(())
    }

    /// The bytes that the last collection could not take back.
    pub(crate) fn surviving_bytes(&self) -> usize {
        self.collector.survivors()
    }

    /// Rounds up by at most an eighth, so that nearly equal sizes share buffers.
    fn size_class(&self, bytes: usize) -> usize {
        let rounded = bytes.max(SMALLEST).next_multiple_of(1 << (bytes.max(SMALLEST).ilog2() - 3));
        if self.is_pooled && rounded <= self.largest { rounded } else { bytes.max(1) }
    }

    fn lent_bytes(&self) -> usize {
        self.pool.usage().0
    }

    fn is_collection_due(&self, size: usize) -> bool {
        self.collector.is_due(self.lent_bytes(), size)
    }

    fn collect(&self, host: &dyn Host) -> Result<bool> {
        let began = Instant::now();
        self.collector.collect(host, || self.lent_bytes()).inspect(|_| self.patience.set(began.elapsed()))
    }
}
