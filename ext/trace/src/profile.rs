//! What a process's `.json` file holds. docs/recording-format.md describes it; all times are nanoseconds.

use serde::{Deserialize, Serialize};

use crate::mpi::{Communicator, Totals};
use crate::samples::{Charge, File, Frame, Memory, Stack, Thread};

pub const FORMAT: &str = "clverbs recording";
pub const VERSION: u32 = 2;

/// A call path is at most this long.
pub const MAX_DEPTH: usize = 128;

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Profile {
    pub format: String,
    pub version: u32,
    /// False until the recording has ended, and if any of it could not be written.
    pub complete: bool,
    pub origin: Origin,
    /// The time of day at which this process's times start, since 1970.
    pub epoch: u64,
    pub duration: u64,
    /// How much of the `.events` file belongs to this profile. Absent if there is no trace.
    pub event_bytes: Option<u64>,
    /// The names of each node's `counters`.
    pub counters: Vec<String>,
    /// The unit of each. Where a file has none, the reader tells them by the names.
    #[serde(default)]
    pub counter_units: Vec<String>,
    /// What a reader should be told: counters that were missing, limits that were met, writes that failed.
    pub notes: Vec<String>,
    pub regions: Vec<Region>,
    pub devices: Vec<Device>,
    pub locations: Vec<Location>,
    /// Those that its events refer to.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub communicators: Vec<Communicator>,
    /// Absent if it has not called MPI.
    pub mpi: Option<Totals>,
    /// A sentence for each exception that ended the script or one of its threads.
    #[serde(default)]
    pub failures: Vec<String>,
    #[serde(default)]
    pub frames: Vec<Frame>,
    #[serde(default)]
    pub stacks: Vec<Stack>,
    #[serde(default)]
    pub threads: Vec<Thread>,
    #[serde(default)]
    pub charges: Vec<Charge>,
    #[serde(default)]
    pub files: Vec<File>,
    pub memory: Option<Memory>,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Origin {
    pub host: String,
    pub pid: u32,
    /// Of a forked child.
    pub parent_pid: Option<u32>,
    pub rank: u32,
    pub ranks: u32,
    /// The launcher's name for the run, where it has one.
    pub job: Option<String>,
    pub command: String,
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, Hash, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    User,
    Method,
    OpenclCall,
    RdmaCall,
    MpiCall,
    /// For the GVL.
    Wait,
    Kernel,
    Upload,
    Download,
    /// Any other command of a device: a copy, a fill, a map.
    Command,
}

impl Role {
    /// Who does the work: a word for formats that group their regions.
    pub(crate) fn group(self) -> &'static str {
        match self {
            Self::User => "user",
            Self::Method | Self::Wait => "ruby",
            Self::OpenclCall => "opencl",
            Self::RdmaCall => "rdma",
            Self::MpiCall => "mpi",
            Self::Kernel => "kernel",
            Self::Upload | Self::Download | Self::Command => "transfer",
        }
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Region {
    pub name: String,
    pub role: Role,
    pub file: Option<String>,
    pub line: Option<u32>,
    /// In version 1, the visits that came after it was throttled, and so were not timed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub throttled_visits: Option<u64>,
    /// The brief visits that came after it was throttled, which only a trace lacks. Absent unless it was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub untraced_visits: Option<u64>,
    /// The time of the visits that took a millisecond or more.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub slow_time: u64,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Device {
    pub name: String,
    /// How long at least one command was running.
    pub busy: u64,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    Thread,
    Fiber,
    /// A location of a queue of the device with this index.
    Queue(usize),
}

/// A timeline, on which visits nest.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Location {
    pub name: String,
    pub place: Place,
    /// Among the profile's threads. A queue has none.
    pub thread: Option<usize>,
    /// A parent comes before its children.
    pub nodes: Vec<Node>,
}

/// A call path. Its time and counters include its children's, and its bytes do not.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Node {
    pub parent: Option<usize>,
    pub region: usize,
    pub visits: u64,
    pub time: u64,
    pub bytes: u64,
    /// Which way an MPI call's bytes went.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub bytes_sent: u64,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub bytes_received: u64,
    /// Of the commands that were caused here, without its children's.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub device_time: u64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub counters: Vec<u64>,
}

pub(crate) fn is_zero(number: &u64) -> bool {
    *number == 0
}
