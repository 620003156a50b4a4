//! The location that stands for each MPI rank.

use std::collections::BTreeMap;

use crate::Recording;
use crate::profile::Place;

/// OTF2 needs a location for every member of a communicator, so a rank that has none gets an empty one.
#[derive(Default)]
pub(super) struct Ranks {
    /// World ranks in order, each with its first thread.
    pub locations: Vec<(u32, u64)>,
    /// Those whose locations are empty. They come after the recording's own.
    pub absent: Vec<(u32, u64)>,
}

impl Ranks {
    pub fn of(recording: &Recording) -> Self {
        if recording.communicators.is_empty() {
            return Self::default();
        }
        let (mut locations, mut absent, mut next) = (BTreeMap::new(), Vec::new(), 0);
        for profile in recording.processes.iter().map(|process| &process.profile) {
            if let Some(first) = profile.locations.iter().position(|own| !matches!(own.place, Place::Queue(_))) {
                locations.entry(profile.origin.rank).or_insert(next + first as u64);
            }
            next += profile.locations.len() as u64;
        }
        for rank in recording.communicators.iter().flat_map(|communicator| &communicator.members) {
            locations.entry(*rank).or_insert_with(|| {
                let location = next + absent.len() as u64;
                absent.push((*rank, location));
                location
            });
        }
        Self { locations: locations.into_iter().collect(), absent }
    }

    /// Where a member of a communicator is in `locations`.
    pub fn place_of(&self, rank: u32) -> u64 {
        self.locations.partition_point(|(other, _)| *other < rank) as u64
    }
}
