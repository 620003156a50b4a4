//! Measurement: the recorder, the format that it writes, and the reading and exporting of that.
//!
//! It calls none of OpenCL, RDMA, MPI or Ruby. They tell it what happens through the functions of [`probe`].

mod error;
mod event;
pub mod export;
pub mod mpi;
pub mod probe;
pub mod profile;
mod reader;
mod recorder;
pub mod samples;
mod units;

pub use error::{Error, Result};
pub use event::{Event, EventKind, Verb};
pub use profile::Role;
pub use reader::{Process, Recording, read_profile};
pub use recorder::{LocationId, Rule, Settings, Sources, Throttle, Visit, continue_in_child, start, stop};
