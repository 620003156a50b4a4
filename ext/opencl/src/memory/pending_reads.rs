//! Keeps a write from taking host data that an earlier command has yet to bring.
//!
//! NVIDIA's driver copies the data of a small write as it is enqueued, and not when its turn comes.

use super::HostMemory;
use crate::error::ensure;
use crate::resource::Provenance;
use crate::{Event, Interpreter, Result, lock};
use std::ops::Range;
use std::sync::{Arc, Mutex, Weak};

/// A context's commands that write to host memory, each with its addresses.
#[derive(Default)]
pub(crate) struct PendingReads(Mutex<Vec<(Range<usize>, Weak<Event>)>>);

impl PendingReads {
    pub fn add(&self, target: &HostMemory, event: &Arc<Event>) {
        let mut reads = lock(&self.0);
        reads.retain(|(_, event)| event.upgrade().is_some_and(|event| !event.is_known_to_have_ended()));
        reads.push((target.addresses(), Arc::downgrade(event)));
    }

    /// Returns once no command has any of `source` still to write.
    pub fn wait_for(&self, vm: &dyn Interpreter, source: &HostMemory) -> Result<()> {
        if matches!(source.owner.provenance(), Provenance::Shared(_)) {
            // The device reads shared virtual memory itself, in its turn.
            return Ok(());
        }
        let wanted = source.addresses();
        let reads = lock(&self.0).clone();
        let overlapping = reads.iter().filter(|(range, _)| range.start < wanted.end && wanted.start < range.end);
        for event in overlapping.filter_map(|(_, event)| event.upgrade()).chain(source.map_event()) {
            ensure!(
                !event.dependencies.any_unset(),
                CL_INVALID_OPERATION,
                "this driver takes a write's data at once, but the read that brings it waits for a user event: \
                 set that event first, or copy on the device"
            );
            event.await_end(vm)?;
        }
        Ok(())
    }
}
