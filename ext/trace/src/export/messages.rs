//! Which receive belongs to which send, and what that tells of the hosts' clocks.

use foldhash::HashMap;

use super::Job;
use crate::mpi::Message;
use crate::{EventKind, Process, Recording, Result};

/// By how many nanoseconds two processes of one host may disagree, at the very most.
const SAME_HOST_ERROR: u64 = 1_000_000;
/// Leaves room to add it to any time.
const LONGEST_DELAY: i128 = 1 << 60;

/// MPI delivers the messages of one envelope in the order in which they were sent. Ranks are the world's.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
struct Envelope {
    communicator: usize,
    sender: u32,
    receiver: u32,
    tag: u32,
}

/// A send or a receive. Those of a recording are numbered in the order of its processes and their events.
#[derive(Clone, Copy)]
struct End {
    number: usize,
    process: usize,
    host: usize,
    time: u64,
    bytes: u64,
}

pub(super) struct Messages {
    /// For each send or receive, the number of its message, unless the other end is not in the recording.
    pub matches: Vec<Option<usize>>,
    /// For each process, what to add to its times so that no message arrives before it is sent.
    pub delays: Vec<u64>,
}

impl Messages {
    pub fn find(job: &Job<'_>) -> Result<Self> {
        let hosts = hosts(job.recording);
        let (mut envelopes, mut count) = (HashMap::<Envelope, [Vec<End>; 2]>::default(), 0);
        for (index, process) in job.recording.processes.iter().enumerate().filter(|(_, own)| own.has_mpi_events()) {
            job.each_event(process, |event| {
                if let Some((envelope, side, bytes)) = address(job.recording, process, event.what) {
                    let end = End { number: count, process: index, host: hosts[index], time: event.time, bytes };
                    envelopes.entry(envelope).or_default()[side].push(end);
                    count += 1;
                }
                Ok(())
            })?;
        }
        let pairs = || envelopes.values().flat_map(|[sends, receives]| pair(sends, receives));
        let mut delays = vec![0; hosts.len()];
        reconcile(&mut delays, &hosts, pairs());
        // The processes of one host disagree too, by about as much as a message between them takes.
        reconcile(&mut delays, &Vec::from_iter(0..hosts.len()), pairs());
        let mut matches = vec![None; count];
        for (send, receive) in pairs() {
            if send.time + delays[send.process] <= receive.time + delays[receive.process] {
                (matches[send.number], matches[receive.number]) = (Some(send.number), Some(send.number));
            }
        }
        Ok(Self { matches, delays })
    }
}

/// For each process, the number of the first that is on its host.
fn hosts(recording: &Recording) -> Vec<usize> {
    let mut first = HashMap::default();
    let numbered = recording.processes.iter().enumerate();
    numbered.map(|(number, process)| *first.entry(&process.profile.origin.host).or_insert(number)).collect()
}

/// A message's envelope, then 0 for its send or 1 for its receive, and its length.
fn address(recording: &Recording, process: &Process, what: EventKind) -> Option<(Envelope, usize, u64)> {
    let (Message { communicator, peer, tag, bytes }, side) = match what {
        EventKind::Send(message) => (message, 0),
        EventKind::Receive(message) => (message, 1),
        _ => return None,
    };
    let ranks = [process.profile.origin.rank, recording.communicators[communicator].members[peer as usize]];
    Some((Envelope { communicator, sender: ranks[side], receiver: ranks[1 - side], tag }, side, bytes))
}

/// One rank's recording may end sooner than the other's, or begin later. So the two are lined up at their starts, or
/// else at their ends. If neither fits, there are no pairs rather than wrong ones.
fn pair<'a>(sends: &'a [End], receives: &'a [End]) -> impl Iterator<Item = (&'a End, &'a End)> {
    let fits = |(send, receive): (&End, &End)| {
        send.bytes == receive.bytes && (send.host != receive.host || send.time <= receive.time + SAME_HOST_ERROR)
    };
    let common = sends.len().min(receives.len());
    let last = |ends: &'a [End]| &ends[ends.len() - common..];
    let alignments = [sends.iter().zip(receives), last(sends).iter().zip(last(receives))];
    alignments.into_iter().find(|pairs| pairs.clone().all(fits)).into_iter().flatten()
}

/// Adds the least to the processes' `delays` that puts each receive after its send, and the same to those that share one
/// of the `clocks`. It adds nothing if that is impossible, as when clocks drift by more than messages take.
fn reconcile<'a>(delays: &mut [u64], clocks: &[usize], pairs: impl Iterator<Item = (&'a End, &'a End)>) {
    let time = |end: &End| i128::from(end.time + delays[end.process]);
    let mut leads = HashMap::default();
    for (send, receive) in pairs.filter(|(send, receive)| clocks[send.process] != clocks[receive.process]) {
        let lead = leads.entry((clocks[send.process], clocks[receive.process])).or_insert(i128::MIN);
        *lead = (time(send) - time(receive)).max(*lead);
    }
    // Bellman and Ford's longest paths, which settle within so many rounds or never.
    let mut added = vec![0; clocks.len()];
    for _ in clocks {
        let before = added.clone();
        for (&(from, to), lead) in &leads {
            added[to] = added[to].max(added[from] + lead);
        }
        if added == before && added.iter().all(|delay| *delay < LONGEST_DELAY) {
            return delays.iter_mut().zip(clocks).for_each(|(delay, clock)| *delay += added[*clock] as u64);
        }
    }
}
