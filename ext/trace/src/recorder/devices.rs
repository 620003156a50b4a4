//! Commands on devices, which are told of once they have ended.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::state::Recorder;
use super::timeline::Timing;
use super::{Label, Site};
use crate::EventKind;
use crate::profile::{Device, Place};

/// Commands come late and, across queues, out of order. So this many busy stretches are kept to compare them with.
const RECENT: usize = 8192;

pub struct Queue<'a> {
    /// Each is unique among those that are alive.
    pub id: usize,
    pub device_id: usize,
    pub device_name: &'a str,
    pub in_order: bool,
}

#[derive(Clone, Copy)]
pub struct Command<'a> {
    /// What `enqueue` gave.
    pub number: u64,
    /// On the host's monotonic clock.
    pub start: u64,
    pub end: u64,
    pub bytes: u64,
    pub causes: &'a [(Site, f64)],
}

#[derive(Default)]
pub(super) struct Devices {
    all: Vec<Occupancy>,
    /// Each queue's timelines. Visits must nest, so commands that overlap take one each.
    locations: HashMap<usize, Vec<usize>>,
}

#[derive(Default)]
struct Occupancy {
    id: usize,
    device: Device,
    /// From start to end, none touching another.
    recent: BTreeMap<u64, u64>,
}

impl Devices {
    pub fn snapshot(&self) -> Vec<Device> {
        self.all.iter().map(|occupancy| occupancy.device.clone()).collect()
    }

    fn index_of(&mut self, queue: &Queue<'_>) -> usize {
        self.all.iter().position(|known| known.id == queue.device_id).unwrap_or_else(|| {
            let device = Device { name: queue.device_name.into(), busy: 0 };
            self.all.push(Occupancy { id: queue.device_id, device, recent: BTreeMap::new() });
            self.all.len() - 1
        })
    }
}

impl Occupancy {
    fn add(&mut self, mut start: u64, mut end: u64) {
        while let Some((&from, &to)) = self.recent.range(..=end).next_back().filter(|(_, to)| **to >= start) {
            self.recent.remove(&from);
            self.device.busy -= to - from;
            (start, end) = (start.min(from), end.max(to));
        }
        self.recent.insert(start, end);
        self.device.busy += end - start;
        if self.recent.len() > RECENT {
            self.recent.pop_first();
        }
    }
}

impl Recorder {
    pub(crate) fn run_on_device(&mut self, queue: &Queue<'_>, label: Label<'_>, command: Command<'_>) -> Option<()> {
        if command.number <= self.earlier_commands {
            return None;
        }
        let (start, duration) =
            (command.start.checked_sub(self.clock.start)?, command.end.saturating_sub(command.start));
        let device = self.devices.index_of(queue);
        self.devices.all[device].add(start, start + duration);
        let (region, index) = (self.regions.find(label)?, self.location_for(queue, device, start)?);
        self.charge(command.causes, region, duration, command.bytes, true);
        // In order, commands overlap only by an error in relating the two clocks.
        let start = start.max(self.timelines[index].latest);
        let node = self.descend(index, region)?;
        self.emit(index, start, EventKind::Enter { region });
        self.emit(index, start, EventKind::Start { command: command.number });
        self.ascend(index, &Timing { node, start, bytes: command.bytes, counters: None }, start + duration);
        Some(())
    }

    pub(crate) fn close_queue(&mut self, id: usize) {
        for index in self.devices.locations.remove(&id).unwrap_or_default() {
            self.timelines[index].is_free = true;
        }
    }

    fn location_for(&mut self, queue: &Queue<'_>, device: usize, start: u64) -> Option<usize> {
        let suits = |index: &&usize| queue.in_order || self.timelines[**index].latest <= start;
        if let Some(index) = self.devices.locations.get(&queue.id).and_then(|locations| locations.iter().find(suits)) {
            return Some(*index);
        }
        // A free timeline may have been busy after this command started, and then only a later one can have it.
        let mut passed_over = Vec::new();
        let index = loop {
            match self.claim(Place::Queue(device), None, "queue") {
                Some(index) if self.timelines[index].latest > start => passed_over.push(index),
                found => break found,
            }
        };
        passed_over.into_iter().for_each(|index| self.timelines[index].is_free = true);
        index.inspect(|index| self.devices.locations.entry(queue.id).or_default().push(*index))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_that_overlap_count_once_in_any_order() {
        let mut occupancy = Occupancy::default();
        [(50, 60), (10, 20), (15, 30), (0, 5), (25, 55), (12, 13)]
            .into_iter()
            .for_each(|(from, to)| occupancy.add(from, to));
        assert_eq!(occupancy.device.busy, 55);
    }
}
