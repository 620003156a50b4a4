//! Buffers from the pool. The script's collector does not see device memory, so it is started from here.

use crate::{Host, Settings};
use clverbs_opencl::{Context, Lease, Pool, Result};
use std::cell::Cell;
use std::sync::Arc;

const SMALLEST: usize = 256;

pub struct Allocator {
    pub pool: Arc<Pool>,
    is_pooled: bool,
    budget: usize,
    largest: usize,
    /// The size of the last buffer that had to wait for a collection.
    wanted: Cell<Option<usize>>,
    /// The bytes that were still lent after the last collection, and after the last full one.
    survivors: [Cell<usize>; 2],
}

impl Allocator {
    pub(crate) fn new(context: &Arc<Context>, settings: &Settings) -> Self {
        let &Settings { is_pooled, budget, capacity, largest_buffer: largest, .. } = settings;
        let pool = Pool::new(context, if is_pooled { capacity } else { 0 });
        Self { pool, is_pooled, budget, largest, wanted: Cell::new(None), survivors: Default::default() }
    }

    /// A buffer of undefined contents, and of at least so many bytes.
    pub fn allocate(&self, host: &dyn Host, bytes: usize) -> Result<Lease> {
        let size = self.size_class(bytes);
        let mut lease = self.pool.reuse(size);
        if lease.is_none() && self.is_collection_due(size) {
            if self.collect(host)? {
                self.wanted.set(Some(size));
            }
            lease = self.pool.reuse(size);
        }
        if lease.is_none() {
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
        self.survivors[0].get()
    }

    /// Rounds up by at most an eighth, so that nearly equal sizes share buffers.
    fn size_class(&self, bytes: usize) -> usize {
        let rounded = bytes.max(SMALLEST).next_multiple_of(1 << (bytes.max(SMALLEST).ilog2() - 3));
        if self.is_pooled && rounded <= self.largest { rounded } else { bytes.max(1) }
    }

    fn lent_bytes(&self) -> usize {
        self.pool.usage().0
    }

    /// What has been released since the last collection does not count against the budget.
    fn is_collection_due(&self, size: usize) -> bool {
        let lent = self.lent_bytes();
        self.survivors.iter().for_each(|bytes| bytes.set(bytes.get().min(lent)));
        lent.saturating_add(size) > self.surviving_bytes() + self.budget
    }

    /// A minor collection, and a full one if what survives those has doubled. Says whether any memory came back.
    fn collect(&self, host: &dyn Host) -> Result<bool> {
        let (before, [minor, full]) = (self.lent_bytes(), &self.survivors);
        host.collect_garbage(false)?;
        if self.lent_bytes() > 2 * full.get() + self.budget {
            host.collect_garbage(true)?;
            full.set(self.lent_bytes());
        }
        minor.set(self.lent_bytes());
        Ok(self.lent_bytes() < before)
    }
}
