//! What a command or a kernel keeps alive.

use crate::memory::{Mapping, PoolUsage, Svm};
use crate::{Event, Result};
use smallvec::SmallVec;
use std::ops::Range;
use std::sync::Arc;

pub trait Resource: Send + Sync {
    /// Names the memory behind this resource. Commands on resources with equal answers touch the same bytes.
    fn storage(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    /// Fails once the resource may no longer be used, though it is still referred to.
    fn check_usable(&self) -> Result<()> {
        Ok(())
    }

    /// For the owner of host memory: fails unless the host may touch these addresses now. Otherwise gives the
    /// command, if any, that must end before the contents are there.
    fn reach(&self, _addresses: Range<usize>, _writing: bool) -> Result<Option<Arc<Event>>> {
        self.check_usable().map(|()| None)
    }

    /// Whether kernels reach it in host memory that the driver was lent.
    fn is_used_in_place(&self) -> bool {
        false
    }

    /// For a pooled buffer, or a part of one.
    fn pool_usage(&self) -> Option<&PoolUsage> {
        None
    }

    /// For the owner of host memory: whose it is.
    fn provenance(&self) -> Provenance<'_> {
        Provenance::Script
    }
}

pub enum Provenance<'a> {
    /// Ordinary memory, which stays for as long as it is held.
    Script,
    Mapped(&'a Mapping),
    Shared(&'a Svm),
    /// A native kernel's, which is gone when that returns, held or not.
    Borrowed,
}

pub(crate) type Holds = SmallVec<[Arc<dyn Resource>; 5]>;

macro_rules! holds {
    ($($resource:expr),*) => {{
        let mut holds = $crate::resource::Holds::new();
        $(holds.push($resource.clone());)*
        holds
    }};
}

pub(crate) use holds;
