//! A safe RDMA verbs core.
//!
//! It takes only types from `ibverbs` and `ibverbs-sys`. One call into either would link
//! libibverbs, and the extension would then not load on a machine that lacks it.

mod device;
mod error;
mod library;

pub use device::{Device, devices};
pub use error::{Error, Result};
