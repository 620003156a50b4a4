//! Charging kernels, transfers and builds to the code that caused them.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};

use super::state::Recorder;
use super::{Label, LocationId, ThreadId};
use crate::samples::Charge;

/// Past this many, new charges have no stack.
const MAX_CHARGES: usize = 1 << 18;

/// Where the script is: its thread, its stack and the regions that are open. It may be charged long after.
#[derive(Clone, Copy, PartialEq)]
pub struct Site {
    recording: u64,
    thread: usize,
    stack: Option<usize>,
    /// A timeline, and a call path on it.
    node: Option<(usize, usize)>,
}

/// The sites that caused something, each with its weight.
pub type Causes = Vec<(Site, f64)>;

#[derive(Default)]
pub(super) struct Charges(HashMap<(usize, Option<usize>, usize), Charge>);

impl Charges {
    pub fn snapshot(&self) -> Vec<Charge> {
        self.0.values().cloned().collect()
    }

    fn entry(&mut self, Site { thread, stack, .. }: Site, region: usize) -> &mut Charge {
        let stack = stack.filter(|_| self.0.len() < MAX_CHARGES || self.0.contains_key(&(thread, stack, region)));
        self.0.entry((thread, stack, region)).or_insert(Charge { thread, stack, region, ..Charge::default() })
    }
}

impl Recorder {
    pub(crate) fn site(&self, thread: ThreadId, stack: Option<usize>, location: Option<LocationId>) -> Option<Site> {
        let index = location.and_then(|location| self.index_of(location));
        let node = index.and_then(|index| Some((index, self.timelines[index].node?)));
        Some(Site { recording: self.number, thread: self.threads.row_of(thread)?, stack, node })
    }

    /// Whether the site is one of this recording's.
    pub(crate) fn knows(&self, site: Site) -> bool {
        site.recording == self.number
    }

    pub(crate) fn charge_build(&mut self, label: Label<'_>, causes: &[(Site, f64)], time: u64) {
        self.regions.find(label).inspect(|region| self.charge(causes, *region, time, 0, false));
    }

    /// Shares the time and the bytes out by weight. A line that wrote several of a kernel's operations counts it once.
    pub(super) fn charge(&mut self, causes: &[(Site, f64)], region: usize, time: u64, bytes: u64, is_on_device: bool) {
        let total: f64 = causes.iter().map(|(_, weight)| weight).sum();
        let mut counted = HashSet::default();
        for &(site, weight) in causes {
            if !self.knows(site) {
                continue;
            }
            let share = |whole: u64| (whole as f64 * weight / total).round() as u64;
            let charge = self.charges.entry(site, region);
            charge.count += u64::from(causes.len() == 1 || counted.insert(self.stacks.line_of(site.stack)));
            charge.time += share(time);
            charge.bytes += share(bytes);
            let node = site.node.and_then(|(index, node)| self.timelines.get_mut(index)?.location.nodes.get_mut(node));
            node.filter(|_| is_on_device).into_iter().for_each(|node| node.device_time += share(time));
        }
    }

    /// Such as "heat.rb:5,6 grid.rb:20".
    pub(crate) fn lines_of(&self, causes: &[(Site, f64)]) -> String {
        let mut files = BTreeMap::<_, BTreeSet<_>>::new();
        for frame in causes.iter().filter_map(|(site, _)| self.stacks.caller(site.stack?)) {
            files.entry(frame.file.rsplit('/').next().unwrap_or_default()).or_default().insert(frame.line);
        }
        let numbers = |lines: &BTreeSet<u32>| lines.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
        files.iter().map(|(file, lines)| format!("{file}:{}", numbers(lines))).collect::<Vec<_>>().join(" ")
    }
}
