//! The parts of a profile that are about the script's own code: its stacks, its threads, and what its lines caused.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::profile::is_zero;

/// A stack has at most so many frames, which are its innermost.
pub const MAX_FRAMES: usize = 256;

/// A line of a backtrace. A method that is written in C has its caller's file and line.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Frame {
    pub label: String,
    pub file: String,
    pub line: u32,
    pub owner: Owner,
    /// The line itself, if it is the user's and could be read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Owner {
    User,
    /// Ruby's own library, or a gem.
    Library,
    Clverbs,
}

/// A frame, and the earlier stack that called it.
#[derive(Clone, Copy, Debug, Deserialize, Eq, Hash, PartialEq, Serialize)]
pub struct Stack {
    pub parent: Option<usize>,
    pub frame: usize,
}

/// All the threads of one name.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Thread {
    pub name: String,
    pub count: u64,
    pub samples: Vec<Sample>,
    /// Its wait for the GVL, by the thread that had it.
    pub behind: Vec<(usize, u64)>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Sample {
    /// None for time whose place was not seen.
    pub stack: Option<usize>,
    #[serde(flatten)]
    pub times: Times,
}

/// How long a thread was seen in each state.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Times {
    #[serde(skip_serializing_if = "is_zero")]
    pub running: u64,
    #[serde(skip_serializing_if = "is_zero")]
    pub gc: u64,
    #[serde(skip_serializing_if = "is_zero")]
    pub blocked: u64,
    #[serde(skip_serializing_if = "is_zero")]
    pub device_wait: u64,
    #[serde(skip_serializing_if = "is_zero")]
    pub gvl_wait: u64,
}

impl Times {
    pub(crate) fn each(self) -> [u64; 5] {
        [self.running, self.gc, self.blocked, self.device_wait, self.gvl_wait]
    }
}

impl AddAssign for Times {
    fn add_assign(&mut self, other: Self) {
        self.running += other.running;
        self.gc += other.gc;
        self.blocked += other.blocked;
        self.device_wait += other.device_wait;
        self.gvl_wait += other.gvl_wait;
    }
}

/// The kernels, transfers or builds of one region that one stack caused, with that stack's share of their time.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Charge {
    pub thread: usize,
    pub stack: Option<usize>,
    pub region: usize,
    pub count: u64,
    pub time: u64,
    pub bytes: u64,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct File {
    pub path: String,
    pub calls: u64,
    pub time: u64,
    pub bytes_read: u64,
    pub bytes_written: u64,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub struct Memory {
    /// The most that was resident, since the process began.
    pub host_peak: u64,
    /// The most that the process's memory objects had, on all its devices together.
    pub device_peak: u64,
    pub collections: u64,
}
