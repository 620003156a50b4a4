//! Bounds on what may stay pending: how deep a graph grows, and how much memory it keeps alive.

use crate::capture::{Capture, new_walk};
use crate::collector::Collector;
use crate::engine::Session;
use crate::node::{Node, State};
use crate::{Engine, Result};
use rustc_hash::{FxHashSet, FxHasher};
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::hash::{Hash, Hasher};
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
/// A node is computed to free memory if it is this many times smaller than what only it keeps alive.
const SHRINKAGE: usize = 4;
/// A chain that nothing reads, such as a running total, is cut together with another once it has this many links.
const SIDE_CHAIN: usize = 32;
/// Garbage that an old object once held keeps its whole graph until a full collection.
const NODE_BUDGET: usize = 1 << 13;

pub struct Backlog {
    cuts: RefCell<VecDeque<u64>>,
    /// The nodes that are much smaller than what they read, from the oldest.
    summaries: RefCell<Vec<Weak<Node>>>,
    /// The deep nodes that may be the end of a chain, from the oldest.
    ends: RefCell<Vec<Weak<Node>>>,
    nodes: Collector,
    /// The bytes that were in use when those were last looked at, or fewer since.
    settled_bytes: Cell<usize>,
}

impl Default for Backlog {
    fn default() -> Self {
        let (cuts, summaries, ends, settled_bytes) = Default::default();
        Self { cuts, summaries, ends, nodes: Collector::new(NODE_BUDGET), settled_bytes }
    }
}

impl Backlog {
    /// Takes note of a new node, and tells whether it is time to compute something.
    #[inline]
    pub fn admit(&self, engine: &Engine, node: &Rc<Node>) -> bool {
        let reach = node.reach.get();
        if reach.bytes / SHRINKAGE >= node.bytes().max(1024) {
            node.enlist(&mut self.summaries.borrow_mut(), |node| node.is_pending());
        }
        if reach.depth >= SIDE_CHAIN {
            node.enlist(&mut self.ends.borrow_mut(), is_end);
        }
        self.is_over_budget(engine) || reach.depth >= DEEP && self.is_place_to_cut(node)
    }

    #[inline]
    fn is_over_budget(&self, engine: &Engine) -> bool {
        let surviving = engine.memory.surviving_bytes();
        self.settled_bytes.set(self.settled_bytes.get().min(surviving));
        surviving > self.settled_bytes.get() + engine.settings.budget / 2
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

    /// The ends of the chains beside the one that `walk` has been through. Cut apart, they would meet it in ever new
    /// places. Of the short offshoots that a loop leaves in each round, which are likely garbage, only the last is one.
    fn side_chains(&self, walk: u64) -> Vec<Rc<Node>> {
        let mut places = FxHashSet::default();
        let ends = self.ends.take().into_iter().rev().filter_map(|end| end.upgrade()).filter(is_end);
        ends.filter(|end| end.is_cheap_to_store())
            .filter(|end| places.insert(fingerprint(end)) | (unvisited_depth(end, walk) >= SIDE_CHAIN))
            .collect()
    }
}

impl Session<'_> {
    /// Computes what `admit` has found to be due.
    pub(crate) fn work_off(&self, newest: &Rc<Node>) -> Result<()> {
        let backlog = &self.engine.backlog;
        if backlog.is_over_budget(self.engine) {
            backlog.settled_bytes.set(self.engine.memory.surviving_bytes());
            self.compute_summaries()?;
        }
        let walk = new_walk();
        update_reaches(newest, walk);
        if backlog.is_place_to_cut(newest) {
            backlog.remember_cut(newest);
            self.cut(&[backlog.side_chains(walk), vec![newest.clone()]].concat())?;
        }
        Ok(())
    }

    /// A collection takes little time beside a build, and tells which of the graph's nodes the script still has.
    fn cut(&self, ends: &[Rc<Node>]) -> Result<()> {
        let (nodes, mut capture) = (&self.engine.backlog.nodes, Capture::of(ends));
        let form = self.engine.forms.of(&mut capture);
        if form.compiled.borrow().is_none() {
            self.host.collect_garbage(false)?;
            capture.keep_current(&form);
        }
        self.run_as(&form, &capture)?;
        drop(capture);
        if nodes.is_due(Node::count(), 0) {
            nodes.collect(self.host, Node::count)?;
        }
        Ok(())
    }

    /// The newest come first, since the earlier links of a chain are likely to be garbage.
    fn compute_summaries(&self) -> Result<()> {
        let (summaries, began) = (self.engine.backlog.summaries.borrow().clone(), new_walk());
        for node in summaries.iter().rev().filter_map(Weak::upgrade) {
            let is_beneath_another = node.mark.get().0 > began && node.computed_by.borrow().is_some();
            if node.is_pending() && !is_beneath_another && bytes_kept(&node, new_walk()) / SHRINKAGE >= node.bytes() {
                self.evaluate(&[node])?;
            }
        }
        Ok(())
    }
}

/// Whether only its array and the caller have it.
fn is_end(node: &Rc<Node>) -> bool {
    Rc::strong_count(node) == 2 && node.is_current.get() && node.is_pending()
}

fn unvisited_depth(node: &Node, walk: u64) -> usize {
    let beneath = || node.operands().iter().map(|operand| 1 + unvisited_depth(operand, walk)).max();
    node.visit(walk).then(beneath).flatten().unwrap_or(0)
}

fn update_reaches(node: &Node, walk: u64) {
    if node.visit(walk) {
        node.operands().iter().for_each(|operand| update_reaches(operand, walk));
        node.update_reach();
    }
}

/// Of the buffers beneath a node that no array has any more.
fn bytes_kept(node: &Node, walk: u64) -> usize {
    match node.visit(walk) {
        true if node.is_stored() && !node.is_current.get() => node.bytes(),
        true => node.operands().iter().map(|operand| bytes_kept(operand, walk)).sum(),
        false => 0,
    }
}

/// Of the last operations on the longest way to a node, which are the same in each round of a loop.
fn fingerprint(node: &Node) -> u64 {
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
