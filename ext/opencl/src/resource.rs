//! What a command or a kernel keeps alive.

use crate::{Event, Result};
use smallvec::SmallVec;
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

    /// Whether this is host memory that the driver made, and so can reach without a copy.
    fn is_pinned(&self) -> bool {
        false
    }

    /// The command that must end before the host sees the contents.
    fn arrival(&self) -> Option<Arc<Event>> {
        None
    }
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
