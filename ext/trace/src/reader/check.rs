//! Whether a profile's numbers make sense together.

use crate::profile::{Location, MAX_DEPTH, Place, Profile};

/// No time or count is larger, which leaves room to add them up.
const LARGEST: u64 = 1 << 62;

type Verdict = Result<(), &'static str>;

fn require(holds: bool, otherwise: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise) }
}

pub(super) fn profile(profile: &Profile) -> Verdict {
    require(profile.origin.rank < profile.origin.ranks, "its rank is not one of its ranks")?;
    require(profile.epoch < LARGEST && profile.duration < LARGEST, "its times are out of range")?;
    profile.locations.iter().try_for_each(|own| location(own, profile))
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
            node.counters.iter().chain([&node.visits, &node.bytes]).all(|count| *count < LARGEST),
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
