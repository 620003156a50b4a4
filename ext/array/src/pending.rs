//! Bounds on how deep a pending graph grows.

use crate::capture::{Capture, new_walk};
use crate::collector::Collector;
use crate::engine::Session;
use crate::node::{Node, State};
use crate::summaries::Summaries;
use crate::{Engine, Result};
use rustc_hash::{FxHashSet, FxHasher};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::rc::{Rc, Weak};

/// From this depth on, a graph is cut where one has been cut before. A loop that reads nothing is so always cut at the
/// same place in its round, and needs no new kernels.
const DEEP: usize = 112;
/// From this one on it is cut at any node that is cheap to store, and from the last at any node at all.
const TOO_DEEP: usize = 2 * DEEP;
const DEEPEST: usize = TOO_DEEP + 32;
const REMEMBERED_CUTS: usize = 16;
/// How far beneath a node the operations are compared, to tell its place in a loop.
const COMPARED_DEPTH: usize = 4;
/// A chain that nothing reads, such as a running total, is cut together with another once it has this many links.
const SIDE_CHAIN: usize = 32;
/// Garbage that an old object once held keeps its whole graph until a full collection.
const NODE_BUDGET: usize = 1 << 13;

pub struct Backlog {
    cuts: RefCell<VecDeque<u64>>,
    pub summaries: Summaries,
    /// The deep nodes that may be the end of a chain, from the oldest.
    ends: RefCell<Vec<Weak<Node>>>,
    nodes: Collector,
}

impl Default for Backlog {
    fn default() -> Self {
        let (cuts, summaries, ends) = Default::default();
        Self { cuts, summaries, ends, nodes: Collector::new(NODE_BUDGET) }
    }
}

impl Backlog {
    /// Takes note of a new node, and tells whether it is time to compute something.
    #[inline]
    pub fn admit(&self, engine: &Engine, node: &Rc<Node>) -> bool {
        let reach = node.reach.get();
        self.summaries.admit(node);
        if reach.depth >= SIDE_CHAIN {
            // The last is mostly this one's operand, and is dropped while it is still in the cache.
            let ends = &mut *self.ends.borrow_mut();
            if ends.last().and_then(Weak::upgrade).is_some_and(|last| !is_end(&last)) {
                ends.pop();
            }
            node.enlist(ends, is_end);
        }
        self.summaries.are_due(engine.memory.surviving_bytes(), engine.settings.budget)
            || reach.depth >= DEEP && self.is_place_to_cut(node)
    }

    fn is_place_to_cut(&self, node: &Node) -> bool {
        match node.reach.get().depth {
            ..DEEP => false,
            DEEP..TOO_DEEP => node.is_cheap_to_store() && self.cuts.borrow().contains(&fingerprint(node)),
            TOO_DEEP..DEEPEST => node.is_cheap_to_store(),
            DEEPEST.. => true,
        }
    }

    fn remember_cut(&self, node: &Node) {
        let (place, mut cuts) = (fingerprint(node), self.cuts.borrow_mut());
        cuts.retain(|known| *known != place);
        cuts.push_front(place);
        cuts.truncate(REMEMBERED_CUTS);
    }

    /// The ends of the chains that branch off the one that `walk` has been through. Cut apart, they would meet it in ever
    /// new places. Of the short offshoots that a loop leaves in each round, which are likely garbage, only the last is one.
    fn side_chains(&self, walk: u64) -> Vec<Rc<Node>> {
        let mut places = FxHashSet::default();
        let ends = self.ends.take().into_iter().rev().filter_map(|end| end.upgrade()).filter(is_end);
        let is_side_chain = |end: &Rc<Node>| {
            let branch = Branch::of(end, walk..new_walk());
            branch.is_attached && places.insert(fingerprint(end)) | (branch.depth >= SIDE_CHAIN)
        };
        ends.filter(|end| end.is_cheap_to_store()).filter(is_side_chain).collect()
    }
}

impl Session<'_> {
    /// Computes what `admit` has found to be due.
    pub(crate) fn work_off(&self, newest: &Rc<Node>) -> Result<()> {
        let backlog = &self.engine.backlog;
        self.free_memory()?;
        if backlog.is_place_to_cut(newest) {
            self.compute_history()?;
        }
        let walk = new_walk();
        update_reaches(newest, walk);
        if backlog.is_place_to_cut(newest) {
            backlog.remember_cut(newest);
            self.cut(&[backlog.side_chains(walk), vec![newest.clone()]].concat())?;
        }
        Ok(())
    }

    fn cut(&self, ends: &[Rc<Node>]) -> Result<()> {
        self.run_keeping(Capture::of(ends), |_| true)?;
        let nodes = &self.engine.backlog.nodes;
        if nodes.is_due(Node::count(), 0) {
            nodes.collect(self.host, Node::count)?;
        }
        Ok(())
    }
}

/// The pending nodes beneath one that no earlier walk has met.
#[derive(Default)]
struct Branch {
    depth: usize,
    /// Whether any of them reads one that such a walk has.
    is_attached: bool,
}

impl Branch {
    /// `walks` are the earlier ones, and ends with this one.
    fn of(node: &Node, walks: Range<u64>) -> Self {
        let is_attached = node.is_pending() && walks.contains(&node.mark.get().0);
        if is_attached || !node.is_pending() || !node.visit(walks.end) {
            return Self { depth: 0, is_attached };
        }
        node.operands().iter().map(|operand| Self::of(operand, walks.clone())).fold(Self::default(), |all, one| Self {
            depth: all.depth.max(one.depth + 1),
            is_attached: all.is_attached || one.is_attached,
        })
    }
}

/// Whether only its array and the caller have it.
pub fn is_end(node: &Rc<Node>) -> bool {
    Rc::strong_count(node) == 2 && node.is_current.get() && node.is_pending()
}

fn update_reaches(node: &Node, walk: u64) {
    if node.visit(walk) {
        node.operands().iter().for_each(|operand| update_reaches(operand, walk));
        node.update_reach();
    }
}

/// Of the last operations on the longest way to a node, which are the same in each round of a loop.
pub fn fingerprint(node: &Node) -> u64 {
    fn feed(node: &Node, depth: usize, hasher: &mut FxHasher) {
        if let State::Pending(kind, operands) = &*node.state.borrow() {
            (std::mem::discriminant(kind), node.ty, node.shape.len()).hash(hasher);
            if let crate::Kind::Map(operation) = kind {
                operation.hash(hasher);
            }
            let deepest = operands.iter().max_by_key(|operand| operand.reach.get().depth).filter(|_| depth > 0);
            deepest.inspect(|operand| feed(operand, depth - 1, hasher));
        }
    }
    let mut hasher = FxHasher::default();
    feed(node, COMPARED_DEPTH, &mut hasher);
    hasher.finish()
}
