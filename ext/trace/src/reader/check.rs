//! Whether a profile's numbers make sense together.

use crate::mpi::{Communicator, Totals};
use crate::profile::{Location, MAX_DEPTH, Place, Profile};
use crate::samples::MAX_FRAMES;

/// No time or count is larger, which leaves room to add them up.
const LARGEST: u64 = 1 << 62;

type Verdict = Result<(), &'static str>;

fn require(holds: bool, otherwise: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise) }
}

pub(super) fn profile(profile: &Profile) -> Verdict {
    require(profile.origin.rank < profile.origin.ranks, "its rank is not one of its ranks")?;
    require(profile.epoch < LARGEST && profile.duration < LARGEST, "its times are out of range")?;
    require(profile.counter_units.len() == profile.counters.len(), "its counters have the wrong number of units")?;
    profile.communicators.iter().try_for_each(|own| communicator(own, profile.origin.rank))?;
    profile.mpi.iter().try_for_each(totals)?;
    stacks(profile)?;
    samples(profile)?;
    profile.locations.iter().try_for_each(|own| location(own, profile))
}

fn stacks(profile: &Profile) -> Verdict {
    require(profile.frames.iter().all(|frame| !frame.file.contains('\0')), "a file's name has a null byte")?;
    let mut depths: Vec<usize> = Vec::new();
    for stack in &profile.stacks {
        require(stack.frame < profile.frames.len(), "a stack has no frame")?;
        let above =
            stack.parent.map_or(Some(&0), |parent| depths.get(parent)).ok_or("a stack comes before its parent")?;
        require(*above < MAX_FRAMES, "a stack is too deep")?;
        depths.push(above + 1);
    }
    Ok(())
}

fn samples(profile: &Profile) -> Verdict {
    let stack =
        |stack: Option<usize>| require(stack.is_none_or(|own| own < profile.stacks.len()), "a stack is missing");
    let thread = |thread: usize| require(thread < profile.threads.len(), "a thread is missing");
    for own in &profile.threads {
        own.behind.iter().try_for_each(|(holder, _)| thread(*holder))?;
        for sample in &own.samples {
            stack(sample.stack)?;
            require(sample.times.each().iter().all(|time| *time < LARGEST), "a sample is out of range")?;
        }
    }
    for charge in &profile.charges {
        stack(charge.stack).and(thread(charge.thread))?;
        require(charge.region < profile.regions.len(), "a charge has no region")?;
    }
    profile.locations.iter().filter_map(|location| location.thread).try_for_each(thread)
}

fn communicator(communicator: &Communicator, rank: u32) -> Verdict {
    let mut members = communicator.members.clone();
    members.sort_unstable();
    require(members.is_sorted_by(|one, next| one < next), "a communicator has a member twice")?;
    require(members.contains(&rank), "it is no member of its own communicator")
}

fn totals(totals: &Totals) -> Verdict {
    require(totals.waiting < LARGEST && totals.transferring < LARGEST, "its times in MPI are out of range")?;
    require(totals.peers.is_sorted_by(|(one, _), (next, _)| one < next), "its peers are out of order")?;
    let traffic = totals.peers.iter().map(|(_, own)| own).chain(totals.collectives.iter().map(|(_, own)| own));
    traffic.flat_map(|own| [own.sent, own.received]).try_for_each(|sizes| {
        require(sizes.count < LARGEST && sizes.bytes < LARGEST, "a count is out of range")?;
        require(sizes.min <= sizes.max && sizes.max <= sizes.bytes, "its messages' sizes do not add up")
    })
}

fn location(location: &Location, profile: &Profile) -> Verdict {
    if let Place::Queue(device) = location.place {
        require(device < profile.devices.len(), "a queue has no device")?;
    }
    // For each node, its depth and the time that its children have not used.
    let mut seen: Vec<(usize, u64)> = Vec::new();
    for node in &location.nodes {
        require(node.region < profile.regions.len(), "a node has no region")?;
        require(node.time <= profile.duration, "a node took longer than the recording")?;
        require(node.counters.len() == profile.counters.len(), "a node has the wrong number of counters")?;
        require(
            node.counters
                .iter()
                .chain([&node.visits, &node.bytes, &node.bytes_sent, &node.bytes_received, &node.device_time])
                .all(|count| *count < LARGEST),
            "a count is out of range",
        )?;
        let mut depth = 1;
        if let Some(parent) = node.parent {
            let (above, left) = seen.get_mut(parent).ok_or("a node comes before its parent")?;
            *left = left.checked_sub(node.time).ok_or("a node took less time than its children")?;
            depth += *above;
        }
        require(depth <= MAX_DEPTH, "a call path is too long")?;
        seen.push((depth, node.time));
    }
    Ok(())
}
