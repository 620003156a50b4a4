//! A safe core over MPI. It moves bytes; shapes, types and the cutting into pieces are in lib/clverbs/mpi.
//!
//! Only MPI's non-blocking calls wait for another rank, so that every wait can be interrupted.

#[macro_use]
mod library;

mod abi;
mod agreement;
mod collectives;
mod communicator;
mod error;
mod memory;
mod messages;
mod probes;
mod reduction;
mod request;
mod session;

pub use agreement::Operand;
pub use collectives::{Blocks, Pattern};
pub use communicator::Communicator;
pub use error::{Error, Result};
pub use library::Library;
pub use memory::Memory;
pub use messages::{Envelope, LONGEST_HEAD};
pub use reduction::{Element, Operation};
pub use request::Interpreter;
pub use session::start;
