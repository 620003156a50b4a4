//! What a recording says of MPI: its communicators, its events' fields, and each process's totals.

use serde::{Deserialize, Serialize};

/// All its ranks describe it alike, and no other communicator has both its name and its members.
#[derive(Clone, Debug, Deserialize, Eq, Hash, PartialEq, Serialize)]
pub struct Communicator {
    pub name: String,
    /// The world rank of each of its ranks.
    pub members: Vec<u32>,
}

/// One end of a point-to-point message. `peer` is a rank of the communicator.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Message {
    pub communicator: usize,
    pub peer: u32,
    pub tag: u32,
    pub bytes: u64,
}

/// One rank's part in a collective operation. The bytes are those for and from the other ranks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Collective {
    pub operation: Operation,
    pub communicator: usize,
    pub root: Option<u32>,
    pub sent: u64,
    pub received: u64,
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Operation {
    Barrier,
    Bcast,
    Reduce,
    Allreduce,
    Gatherv,
    Allgatherv,
    Scatterv,
    Alltoallv,
    CommSplit,
}

impl Operation {
    pub(crate) const ALL: [Self; 9] = [
        Self::Barrier,
        Self::Bcast,
        Self::Reduce,
        Self::Allreduce,
        Self::Gatherv,
        Self::Allgatherv,
        Self::Scatterv,
        Self::Alltoallv,
        Self::CommSplit,
    ];

    pub fn function(self) -> &'static str {
        match self {
            Self::Barrier => "MPI_Barrier",
            Self::Bcast => "MPI_Bcast",
            Self::Reduce => "MPI_Reduce",
            Self::Allreduce => "MPI_Allreduce",
            Self::Gatherv => "MPI_Gatherv",
            Self::Allgatherv => "MPI_Allgatherv",
            Self::Scatterv => "MPI_Scatterv",
            Self::Alltoallv => "MPI_Alltoallv",
            Self::CommSplit => "MPI_Comm_split",
        }
    }
}

/// A process's use of MPI, summed over its threads. Times are nanoseconds.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Totals {
    pub waiting: u64,
    pub transferring: u64,
    /// Point-to-point messages, by the peer's world rank.
    pub peers: Vec<(u32, Traffic)>,
    pub collectives: Vec<(Operation, Traffic)>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub struct Traffic {
    pub sent: Sizes,
    pub received: Sizes,
}

/// The statistics that TAU keeps of messages' sizes.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub struct Sizes {
    pub count: u64,
    pub bytes: u64,
    pub min: u64,
    pub max: u64,
    pub squares: f64,
}

impl Sizes {
    pub(crate) fn add(&mut self, bytes: u64) {
        *self = self.merge(Self { count: 1, bytes, min: bytes, max: bytes, squares: (bytes as f64).powi(2) });
    }

    pub(crate) fn merge(self, other: Self) -> Self {
        match (self.count, other.count) {
            (0, _) => other,
            (_, 0) => self,
            _ => Self {
                count: self.count.saturating_add(other.count),
                bytes: self.bytes.saturating_add(other.bytes),
                min: self.min.min(other.min),
                max: self.max.max(other.max),
                squares: self.squares + other.squares,
            },
        }
    }
}
