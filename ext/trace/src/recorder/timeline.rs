//! A location while it is recorded: its call tree, and the visits that are open on it.

use foldhash::HashMap;

use super::ThreadId;
use crate::profile::{Location, Node, Place};

pub(super) struct Timeline {
    pub location: Location,
    children: HashMap<(Option<usize>, usize), usize>,
    pub stack: Vec<Frame>,
    /// How many of the frames are timed, and the node of the innermost such.
    pub depth: usize,
    pub node: Option<usize>,
    /// The time of its latest event.
    pub latest: u64,
    /// The node of the visit that ended last.
    pub latest_left: usize,
    pub is_free: bool,
    /// The start and the end of a wait for the GVL, which becomes a visit before any other begins or ends.
    pub wait: Option<(u64, u64)>,
    pub owner: Option<ThreadId>,
    /// The region and the start of each innermost visit that is throttled, and is not in the trace unless it takes long.
    pub deferred: Vec<(usize, u64)>,
}

pub(super) struct Frame {
    /// Tells a visit from all others, or is `METHOD`.
    pub serial: u64,
    /// A method that is not timed has a frame too, since its return comes all the same.
    pub timing: Option<Timing>,
}

pub(super) const METHOD: u64 = 0;

pub(super) struct Timing {
    pub node: usize,
    pub start: u64,
    pub bytes: u64,
    pub counters: Option<Box<[u64]>>,
}

impl Timeline {
    pub fn new(name: String, place: Place) -> Self {
        let location = Location { name, place, thread: None, nodes: Vec::new() };
        Self {
            location,
            children: HashMap::default(),
            stack: Vec::new(),
            depth: 0,
            node: None,
            latest: 0,
            latest_left: 0,
            is_free: false,
            wait: None,
            owner: None,
            deferred: Vec::new(),
        }
    }

    /// The node for a visit to `region` from here, unless it is new and there is no `room` for more.
    #[inline(always)]
    pub fn child(&mut self, region: usize, room: &mut usize, counters: usize) -> Option<usize> {
        let (parent, nodes) = (self.node, &mut self.location.nodes);
        // A loop visits the same child again and again.
        if nodes.get(self.latest_left).is_some_and(|node| (node.parent, node.region) == (parent, region)) {
            return Some(self.latest_left);
        }
        if let Some(known) = self.children.get(&(parent, region)) {
            return Some(*known);
        }
        *room = room.checked_sub(1)?;
        nodes.push(Node { parent, region, counters: vec![0; counters], ..Node::default() });
        self.children.insert((parent, region), nodes.len() - 1);
        Some(nodes.len() - 1)
    }

    /// As it would be if its open visits ended at `time`.
    pub fn snapshot(&self, time: u64) -> Location {
        let mut location = self.location.clone();
        for Timing { node, start, bytes, .. } in self.stack.iter().filter_map(|frame| frame.timing.as_ref()) {
            location.nodes[*node].time += time - start;
            location.nodes[*node].bytes += bytes;
        }
        location
    }
}
