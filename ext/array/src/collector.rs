//! Starts the script's collector, which sees neither buffers nor nodes, when too much of one of those has piled up.

use crate::Host;
use clverbs_opencl::Result;
use std::cell::Cell;

pub struct Collector {
    /// How much may be taken between two collections.
    budget: usize,
    /// What was still in use after the last collection, and after the last full one.
    survivors: [Cell<usize>; 2],
}

impl Collector {
    pub fn new(budget: usize) -> Self {
        Self { budget, survivors: Default::default() }
    }

    /// What the last collection could not take back.
    pub fn survivors(&self) -> usize {
        self.survivors[0].get()
    }

    /// Before `more` is taken. What has been freed since the last collection does not count against the budget.
    pub fn is_due(&self, in_use: usize, more: usize) -> bool {
        self.survivors.iter().for_each(|survivors| survivors.set(survivors.get().min(in_use)));
        in_use.saturating_add(more) > self.survivors() + self.budget
    }

    /// A minor collection, and a full one if what survives those has doubled. Says whether anything came back.
    pub fn collect(&self, host: &dyn Host, in_use: impl Fn() -> usize) -> Result<bool> {
        let (before, [minor, full]) = (in_use(), &self.survivors);
        host.collect_garbage(false)?;
        if in_use() > 2 * full.get() + self.budget {
            host.collect_garbage(true)?;
            full.set(in_use());
        }
        minor.set(in_use());
        Ok(in_use() < before)
    }
}
