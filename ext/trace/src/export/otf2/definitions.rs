//! The definitions that the events refer to.

use std::ffi::CString;

use foldhash::HashMap;

use super::library::{Otf2, Raw};
use super::ranks::Ranks;
use super::{Archive, DEFINITION_CHUNK, FIRST_COMMUNICATOR, OPENCL_WINDOW, RDMA_WINDOW, UNDEFINED};
use crate::mpi::Communicator;
use crate::profile::{Place, Region};
use crate::{Recording, Result, Role};

/// The values of the library's enums.
mod paradigm {
    pub const USER: u8 = 1;
    pub const COMPILER: u8 = 2;
    pub const MPI: u8 = 4;
    pub const OPENCL: u8 = 19;
    pub const NONE: u8 = 22;
    pub const CLASS_PROCESS: u8 = 0;
    pub const CLASS_ACCELERATOR: u8 = 3;
}

mod role {
    pub const FUNCTION: u8 = 1;
    pub const WRAPPER: u8 = 2;
    pub const CODE: u8 = 4;
    pub const BARRIER: u8 = 15;
    pub const COLL_ONE2ALL: u8 = 23;
    pub const COLL_ALL2ONE: u8 = 24;
    pub const COLL_ALL2ALL: u8 = 25;
    pub const COLL_OTHER: u8 = 26;
    pub const POINT2POINT: u8 = 28;
    pub const DATA_TRANSFER: u8 = 30;
}

mod kind {
    pub const PROCESS: u8 = 1;
    pub const ACCELERATOR: u8 = 2;
    pub const CPU_THREAD: u8 = 1;
    pub const ACCELERATOR_STREAM: u8 = 2;
    pub const COMM_LOCATIONS: u8 = 4;
    pub const COMM_GROUP: u8 = 5;
}

struct Writer<'a> {
    library: &'a Otf2,
    raw: Raw,
    strings: HashMap<String, u32>,
}

/// `counts` has each location's number of events.
pub(super) fn write(archive: &Archive<'_>, recording: &Recording, counts: &[u64]) -> Result<()> {
    let &Archive { library, raw, ref ranks, ref delays } = archive;
    // Readers want a file of local definitions for each location, even an empty one.
    otf2!(library, Archive_OpenDefFiles(raw))?;
    for location in 0..counts.len() as u64 {
        let local = otf2!(make library, Archive_GetDefWriter(raw, location))?;
        otf2!(library, Archive_CloseDefWriter(raw, local))?;
    }
    otf2!(library, Archive_CloseDefFiles(raw))?;

    let raw = otf2!(make library, Archive_GetGlobalDefWriter(raw))?;
    let mut writer = Writer { library, raw, strings: HashMap::default() };
    let length = recording.duration + delays.iter().max().unwrap_or(&0) + 1;
    otf2!(library, GlobalDefWriter_WriteClockProperties(raw, 1_000_000_000, 0, length, recording.epoch))?;
    let [_, name] = writer.strings(["", "OpenCL"])?;
    otf2!(library, GlobalDefWriter_WriteParadigm(raw, paradigm::OPENCL, name, paradigm::CLASS_ACCELERATOR))?;
    if recording.regions.iter().any(|region| region.role == Role::MpiCall) {
        let [name] = writer.strings(["MPI"])?;
        otf2!(library, GlobalDefWriter_WriteParadigm(raw, paradigm::MPI, name, paradigm::CLASS_PROCESS))?;
    }
    writer.system(recording, ranks, counts)?;
    (0..).zip(&recording.regions).try_for_each(|(id, region)| writer.region(id, region))?;
    let everyone: Vec<_> = (0..counts.len() as u64).collect();
    writer.window(OPENCL_WINDOW, "OPENCL_WINDOW", paradigm::OPENCL, &everyone)?;
    writer.window(RDMA_WINDOW, "RDMA_WINDOW", paradigm::NONE, &everyone)?;
    writer.communicators(&recording.communicators, ranks)
}

fn role_of_mpi(function: &str) -> u8 {
    match function {
        "MPI_Barrier" => role::BARRIER,
        "MPI_Bcast" | "MPI_Scatterv" => role::COLL_ONE2ALL,
        "MPI_Reduce" | "MPI_Gatherv" => role::COLL_ALL2ONE,
        "MPI_Allreduce" | "MPI_Allgatherv" | "MPI_Alltoallv" => role::COLL_ALL2ALL,
        "MPI_Comm_split" => role::COLL_OTHER,
        "MPI_Send" | "MPI_Recv" | "MPI_Sendrecv" | "MPI_Probe" => role::POINT2POINT,
        _ => role::FUNCTION,
    }
}

/// A definition must fit in a chunk, so a text of megabytes is cut short.
fn c_string(text: &str) -> CString {
    const LONGEST: usize = DEFINITION_CHUNK as usize / 2;

    let text = text.replace('\0', "\u{fffd}");
    let end = (0..=text.len().min(LONGEST)).rfind(|end| text.is_char_boundary(*end)).unwrap_or(0);
    CString::new(&text[..end]).expect("it has no NUL left")
}

impl Writer<'_> {
    fn strings<const N: usize>(&mut self, texts: [&str; N]) -> Result<[u32; N]> {
        let mut ids = [0; N];
        for (id, text) in ids.iter_mut().zip(texts) {
            let next = self.strings.len() as u32;
            *id = *self.strings.entry(text.into()).or_insert(next);
            if *id == next {
                let text = c_string(text);
                otf2!(self.library, GlobalDefWriter_WriteString(self.raw, next, text.as_ptr()))?;
            }
        }
        Ok(ids)
    }

    fn system(&mut self, recording: &Recording, ranks: &Ranks, counts: &[u64]) -> Result<()> {
        let Self { library, raw, .. } = *self;
        let [machine, node_class] = self.strings(["machine", "node"])?;
        otf2!(library, GlobalDefWriter_WriteSystemTreeNode(raw, 0, machine, machine, UNDEFINED))?;
        let (mut hosts, mut next_group, mut locations) = (HashMap::default(), 0, (0..).zip(counts));
        for process in &recording.processes {
            let profile = &process.profile;
            let ([host, name], next_node) =
                (self.strings([&profile.origin.host, &process.name])?, hosts.len() as u32 + 1);
            let node = *hosts.entry(host).or_insert(next_node);
            if node == next_node {
                otf2!(library, GlobalDefWriter_WriteSystemTreeNode(raw, node, host, node_class, 0))?;
            }
            // Its devices' groups follow its own.
            let own = next_group;
            next_group += 1 + profile.devices.len() as u32;
            otf2!(library, GlobalDefWriter_WriteLocationGroup(raw, own, name, kind::PROCESS, node, UNDEFINED))?;
            for (group, device) in (own + 1..).zip(&profile.devices) {
                let [name] = self.strings([&format!("{} of {}", device.name, process.name)])?;
                otf2!(library, GlobalDefWriter_WriteLocationGroup(raw, group, name, kind::ACCELERATOR, node, own))?;
            }
            for (location, (id, count)) in profile.locations.iter().zip(&mut locations) {
                let (kind, group) = match location.place {
                    Place::Queue(device) => (kind::ACCELERATOR_STREAM, own + 1 + device as u32),
                    _ => (kind::CPU_THREAD, own),
                };
                let [name] = self.strings([&location.name])?;
                otf2!(library, GlobalDefWriter_WriteLocation(raw, id, name, kind, *count, group))?;
            }
        }
        for (group, (rank, id)) in (next_group..).zip(&ranks.absent) {
            let [name, thread] = self.strings([&format!("rank {rank}"), "not recorded"])?;
            otf2!(library, GlobalDefWriter_WriteLocationGroup(raw, group, name, kind::PROCESS, 0, UNDEFINED))?;
            otf2!(library, GlobalDefWriter_WriteLocation(raw, *id, thread, kind::CPU_THREAD, 0, group))?;
        }
        Ok(())
    }

    fn region(&mut self, id: u32, region: &Region) -> Result<()> {
        let (role, paradigm) = match region.role {
            Role::User => (role::CODE, paradigm::USER),
            Role::Method => (role::FUNCTION, paradigm::COMPILER),
            Role::Wait => (role::WRAPPER, paradigm::NONE),
            Role::OpenclCall => (role::WRAPPER, paradigm::OPENCL),
            Role::RdmaCall => (role::WRAPPER, paradigm::NONE),
            Role::MpiCall => (role_of_mpi(&region.name), paradigm::MPI),
            Role::Kernel => (role::FUNCTION, paradigm::OPENCL),
            Role::Upload | Role::Download | Role::Command => (role::DATA_TRANSFER, paradigm::OPENCL),
        };
        let remark = if region.throttled_visits.or(region.untraced_visits).is_some() { "throttled" } else { "" };
        let [name, remark, file] = self.strings([&region.name, remark, region.file.as_deref().unwrap_or("")])?;
        let line = region.line.unwrap_or(0);
        otf2!(
            self.library,
            GlobalDefWriter_WriteRegion(self.raw, id, name, name, remark, role, paradigm, 0, file, line, 0)
        )
    }

    /// With the communicator of the same number, and that one's two groups.
    fn window(&mut self, id: u32, name: &str, paradigm: u8, members: &[u64]) -> Result<()> {
        let Self { library, raw, .. } = *self;
        let [name] = self.strings([name])?;
        self.group(2 * id, name, kind::COMM_LOCATIONS, paradigm, members)?;
        self.group(2 * id + 1, name, kind::COMM_GROUP, paradigm, members)?;
        otf2!(library, GlobalDefWriter_WriteComm(raw, id, name, 2 * id + 1, UNDEFINED, 0))?;
        otf2!(library, GlobalDefWriter_WriteRmaWin(raw, id, name, id, 0))
    }

    /// One group has every rank's location, and each communicator's group has places in that.
    fn communicators(&mut self, communicators: &[Communicator], ranks: &Ranks) -> Result<()> {
        const ALL_RANKS: u32 = 2 * FIRST_COMMUNICATOR;

        if communicators.is_empty() {
            return Ok(());
        }
        let [unnamed] = self.strings([""])?;
        let locations: Vec<_> = ranks.locations.iter().map(|(_, location)| *location).collect();
        self.group(ALL_RANKS, unnamed, kind::COMM_LOCATIONS, paradigm::MPI, &locations)?;
        for (number, communicator) in (0..).zip(communicators) {
            let (id, group) = (FIRST_COMMUNICATOR + number, ALL_RANKS + 1 + number);
            let [name] = self.strings([&communicator.name])?;
            let places: Vec<_> = communicator.members.iter().map(|rank| ranks.place_of(*rank)).collect();
            self.group(group, unnamed, kind::COMM_GROUP, paradigm::MPI, &places)?;
            otf2!(self.library, GlobalDefWriter_WriteComm(self.raw, id, name, group, UNDEFINED, 0))?;
        }
        Ok(())
    }

    fn group(&self, id: u32, name: u32, kind: u8, paradigm: u8, members: &[u64]) -> Result<()> {
        let Self { library, raw, .. } = *self;
        let count = members.len() as u32;
        otf2!(library, GlobalDefWriter_WriteGroup(raw, id, name, kind, paradigm, 0, count, members.as_ptr()))
    }
}
