//! A safe RDMA verbs core.
//!
//! It takes only types from `ibverbs` and `ibverbs-sys`. One call into either would link
//! libibverbs, and the extension would then not load on a machine that lacks it.
//!
//! Each resource holds those that it was made from, so they can be dropped in any order.

#[macro_use]
mod library;

mod address;
mod cm;
mod completion;
mod context;
mod description;
mod descriptor;
mod device;
mod error;
mod events;
mod handle;
mod measure;
mod memory;
mod queue_pair;
mod request;
mod request_table;
mod traffic;

pub use address::AddressHandle;
pub use cm::{CmEvent, CmId, Depths};
pub use completion::{Channel, Completion, CompletionQueue, Taken};
pub use context::{Context, ProtectionDomain};
pub use description::{Description, describe};
pub use device::{Device, devices};
pub use error::{Error, Result};
pub use events::AsyncEvent;
pub use handle::{Handle, Resource};
pub use memory::{MemoryRegion, Remote, Slice, Storage};
pub use queue_pair::{
    Attributes, Batch, BufferRing, Capabilities, Features, Path, QueuePair, Queues, SharedReceiveQueue, Sizing,
    Transport,
};
pub use request::{Opcode, Operation, Options, Payload, Request};
pub use traffic::{CreditConfig, Pace, Plan, Progress, QpConfig, Report, RunLength, Traffic};

/// For what is held briefly and seldom wanted by two threads. It takes half the atomic operations of a `Mutex`, and
/// those are most of the cost of a post.
type Lock<T> = spin::mutex::SpinMutex<T, spin::Yield>;
type Guard<'a, T> = spin::mutex::SpinMutexGuard<'a, T>;
