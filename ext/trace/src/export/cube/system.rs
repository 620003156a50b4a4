//! Cube's locations, which are the columns of its tables.

use std::borrow::Cow;

use crate::profile::{Location, Place};
use crate::{Process, Recording};

/// How many of a process's threads, of its fibers, and of a device's queues keep their columns when the rest share one.
const KEPT: usize = 16;

/// A process's threads and fibers, or the queues of one of its devices.
pub(super) struct Group<'a> {
    pub process: &'a Process,
    pub device: Option<usize>,
    pub columns: Vec<Column<'a>>,
}

/// One location of Cube's, which has the sums of one or more of the recording's.
pub(super) struct Column<'a> {
    pub name: Cow<'a, str>,
    pub locations: Vec<&'a Location>,
}

/// In the order of the system tree, so by host. Each location has a column of its own.
pub(super) fn groups(recording: &Recording) -> Vec<Group<'_>> {
    let mut groups = Vec::new();
    for process in &recording.processes {
        for device in [None].into_iter().chain((0..process.profile.devices.len()).map(Some)) {
            let is_own = |location: &&Location| {
                device == if let Place::Queue(index) = location.place { Some(index) } else { None }
            };
            let columns = process.profile.locations.iter().filter(is_own).map(Column::of).collect();
            groups.push(Group { process, device, columns });
        }
    }
    groups.retain(|group| !group.columns.is_empty());
    groups.sort_by_key(|group| &group.process.profile.origin.host);
    groups
}

impl Group<'_> {
    /// Leaves a number of columns that does not depend on the number of locations.
    pub fn merge_columns(&mut self) {
        match self.device {
            Some(device) => self.merge(Place::Queue(device), "queues"),
            None => {
                self.merge(Place::Thread, "threads");
                self.merge(Place::Fiber, "fibers");
            }
        }
    }

    fn merge(&mut self, place: Place, noun: &str) {
        let mut seen = 0;
        let (others, kept): (Vec<_>, _) = self.columns.drain(..).partition(|column| {
            let is_alike = column.locations[0].place == place;
            seen += usize::from(is_alike);
            is_alike && seen > KEPT
        });
        self.columns = kept;
        if others.len() > 1 {
            let name = format!("{} other {noun}", others.len()).into();
            let locations = others.into_iter().flat_map(|column| column.locations).collect();
            self.columns.push(Column { name, locations });
        } else {
            self.columns.extend(others);
        }
    }
}

impl<'a> Column<'a> {
    fn of(location: &'a Location) -> Self {
        Self { name: Cow::Borrowed(&location.name), locations: vec![location] }
    }
}
