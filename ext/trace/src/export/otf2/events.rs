//! Each location's events.

use std::ptr;

use super::backlog::Backlog;
use super::library::{Otf2, Raw};
use super::{Archive, EVENT_CHUNK, FIRST_COMMUNICATOR, OPENCL_WINDOW, RDMA_WINDOW, UNDEFINED};
use crate::export::Job;
use crate::mpi::{Collective, Message, Operation};
use crate::profile::Region;
use crate::{Event, EventKind, Process, Result, Role, Verb};

const NO_ATTRIBUTES: Raw = ptr::null_mut();
const COMPARE_AND_SWAP: u8 = 3;
const FETCH_AND_ADD: u8 = 5;

/// A writer takes a whole chunk of memory while it is open, and a process may have 65,536 locations. So a location gets
/// one only when its events would fill that, or else at the end, when one is closed before the next is opened.
enum Stream<'a> {
    Waiting(Backlog),
    Open(Writer<'a>),
}

struct Writer<'a> {
    library: &'a Otf2,
    raw: Raw,
    /// The location's number, and that of its process's first, which stands for the host's memory.
    own: u32,
    host: u32,
    /// The time of the previous event, which at a command's end is its start, and the latest command's number.
    previous: u64,
    command: u64,
    /// The one that has begun and not ended.
    collective: Option<Collective>,
}

/// Gives how many each location has. Locations are numbered through all the processes.
pub(super) fn write(archive: &Archive<'_>, job: &Job<'_>) -> Result<Vec<u64>> {
    let &Archive { library, raw, ref ranks, ref delays } = archive;
    let mut counts = Vec::new();
    otf2!(library, Archive_OpenEvtFiles(raw))?;
    for (process, delay) in job.recording.processes.iter().zip(delays) {
        counts.extend(write_process(archive, job, process, counts.len() as u32, *delay)?);
    }
    for (_, location) in &ranks.absent {
        let empty = otf2!(make library, Archive_GetEvtWriter(raw, *location))?;
        otf2!(library, Archive_CloseEvtWriter(raw, empty))?;
        counts.push(0);
    }
    otf2!(library, Archive_CloseEvtFiles(raw)).map(|()| counts)
}

/// `host` is the number of its first location.
fn write_process(archive: &Archive<'_>, job: &Job<'_>, process: &Process, host: u32, delay: u64) -> Result<Vec<u64>> {
    let regions = &job.recording.regions;
    let open = |location: usize, backlog: &Backlog| {
        let mut writer = Writer::open(archive, host + location as u32, host)?;
        backlog.events().try_for_each(|event| writer.add(event, regions)).map(|()| writer)
    };
    let mut streams: Vec<_> = process.profile.locations.iter().map(|_| Stream::Waiting(Backlog::default())).collect();
    job.each_event(process, |event| {
        let (stream, event) = (&mut streams[event.location], Event { time: event.time + delay, ..event });
        match stream {
            Stream::Open(writer) => writer.add(event, regions)?,
            Stream::Waiting(backlog) => {
                backlog.push(event);
                if backlog.size() >= EVENT_CHUNK as usize {
                    *stream = Stream::Open(open(event.location, backlog)?);
                }
            }
        }
        Ok(())
    })?;
    let close = |(location, stream)| {
        job.check_cancelled()?;
        match stream {
            Stream::Open(writer) => writer.close(archive),
            Stream::Waiting(backlog) => open(location, &backlog)?.close(archive),
        }
    };
    streams.into_iter().enumerate().map(close).collect()
}

fn id_of(communicator: usize) -> u32 {
    FIRST_COMMUNICATOR + communicator as u32
}

/// Its `OTF2_CollectiveOp`.
fn code_of(operation: Operation) -> u8 {
    match operation {
        Operation::Barrier => 0,
        Operation::Bcast => 1,
        Operation::Gatherv => 3,
        Operation::Scatterv => 5,
        Operation::Allgatherv => 7,
        Operation::Alltoallv => 9,
        Operation::Allreduce => 11,
        Operation::Reduce => 12,
        Operation::CommSplit => 17,
    }
}

impl<'a> Writer<'a> {
    fn open(&Archive { library, raw, .. }: &Archive<'a>, own: u32, host: u32) -> Result<Self> {
        let raw = otf2!(make library, Archive_GetEvtWriter(raw, own.into()))?;
        Ok(Self { library, raw, own, host, previous: 0, command: 0, collective: None })
    }

    /// Gives the number of its events.
    fn close(mut self, archive: &Archive<'_>) -> Result<u64> {
        self.end_collective(self.previous)?;
        let mut count = 0;
        otf2!(self.library, EvtWriter_GetNumberOfEvents(self.raw, &mut count))?;
        otf2!(self.library, Archive_CloseEvtWriter(archive.raw, self.raw)).map(|()| count)
    }

    fn add(&mut self, Event { time, what, .. }: Event, regions: &[Region]) -> Result<()> {
        let is_wait = |region: usize| regions[region].role == Role::Wait;
        if !matches!(what, EventKind::Enter { region } | EventKind::Leave { region, .. } if is_wait(region)) {
            self.end_collective(time)?;
        }
        let Self { library, raw, own, previous, .. } = *self;
        self.previous = time;
        match what {
            EventKind::Enter { region } => otf2!(library, EvtWriter_Enter(raw, NO_ATTRIBUTES, time, region as u32)),
            EventKind::Leave { region, bytes } => {
                self.transfer(regions[region].role, bytes, previous, time)?;
                otf2!(library, EvtWriter_Leave(raw, NO_ATTRIBUTES, time, region as u32))
            }
            EventKind::Start { command } => {
                self.command = command;
                Ok(())
            }
            EventKind::Enqueue { .. } | EventKind::Post { verb: Verb::Recv, .. } => Ok(()),
            EventKind::Post { verb, bytes, request } => self.post(verb, bytes, request, time),
            EventKind::Completion { verb, bytes, request, .. } => {
                // Only now is it known what a receive has brought.
                if verb == Verb::Recv {
                    otf2!(library, EvtWriter_RmaGet(raw, NO_ATTRIBUTES, time, RDMA_WINDOW, own, bytes, request))?;
                }
                otf2!(library, EvtWriter_RmaOpCompleteNonBlocking(raw, NO_ATTRIBUTES, time, RDMA_WINDOW, request))
            }
            EventKind::Send(Message { communicator, peer, tag, bytes }) => {
                otf2!(library, EvtWriter_MpiSend(raw, NO_ATTRIBUTES, time, peer, id_of(communicator), tag, bytes))
            }
            EventKind::Receive(Message { communicator, peer, tag, bytes }) => {
                otf2!(library, EvtWriter_MpiRecv(raw, NO_ATTRIBUTES, time, peer, id_of(communicator), tag, bytes))
            }
            EventKind::Collective(collective) => {
                self.collective = Some(collective);
                otf2!(library, EvtWriter_MpiCollectiveBegin(raw, NO_ATTRIBUTES, time))
            }
        }
    }

    fn end_collective(&mut self, time: u64) -> Result<()> {
        let Some(Collective { operation, communicator, root, sent, received }) = self.collective.take() else {
            return Ok(());
        };
        self.previous = time;
        let (code, id, root) = (code_of(operation), id_of(communicator), root.unwrap_or(UNDEFINED));
        otf2!(self.library, EvtWriter_MpiCollectiveEnd(self.raw, NO_ATTRIBUTES, time, code, id, root, sent, received))
    }

    /// The device gets what is uploaded, and puts what is downloaded.
    fn transfer(&self, role: Role, bytes: u64, start: u64, end: u64) -> Result<()> {
        let Self { library, raw, host, command: id, .. } = *self;
        match role {
            Role::Upload => {
                otf2!(library, EvtWriter_RmaGet(raw, NO_ATTRIBUTES, start, OPENCL_WINDOW, host, bytes, id))?
            }
            Role::Download => {
                otf2!(library, EvtWriter_RmaPut(raw, NO_ATTRIBUTES, start, OPENCL_WINDOW, host, bytes, id))?
            }
            _ => return Ok(()),
        }
        otf2!(library, EvtWriter_RmaOpCompleteBlocking(raw, NO_ATTRIBUTES, end, OPENCL_WINDOW, id))
    }

    /// The verbs do not tell which process a peer is, so the location stands for it too.
    fn post(&self, verb: Verb, bytes: u64, id: u64, time: u64) -> Result<()> {
        let Self { library, raw, own, .. } = *self;
        let atomic = |kind, sent| {
            otf2!(library, EvtWriter_RmaAtomic(raw, NO_ATTRIBUTES, time, RDMA_WINDOW, own, kind, sent, 8, id))
        };
        match verb {
            Verb::Send | Verb::Write => {
                otf2!(library, EvtWriter_RmaPut(raw, NO_ATTRIBUTES, time, RDMA_WINDOW, own, bytes, id))
            }
            Verb::Read | Verb::Recv => {
                otf2!(library, EvtWriter_RmaGet(raw, NO_ATTRIBUTES, time, RDMA_WINDOW, own, bytes, id))
            }
            Verb::FetchAdd => atomic(FETCH_AND_ADD, 8),
            Verb::CompareSwap => atomic(COMPARE_AND_SWAP, 16),
        }
    }
}
