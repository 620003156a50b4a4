//! Summaries: pending nodes that are much smaller than the buffers which they keep alive, and are best computed early.

use crate::Result;
use crate::capture::new_walk;
use crate::engine::Session;
use crate::node::Node;
use crate::pending::{fingerprint, is_end};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

/// A summary is at least this many times smaller than what it reads.
const SHRINKAGE: usize = 4;
/// So many unread summaries from one place in a loop are its history.
const HISTORY: usize = 3;

type History = FxHashSet<*const Node>;

#[derive(Default)]
pub struct Summaries {
    /// From the oldest.
    nodes: RefCell<Vec<Weak<Node>>>,
    /// The bytes that were in use when they were last looked at, or fewer since.
    settled_bytes: Cell<usize>,
}

impl Summaries {
    #[inline]
    pub fn admit(&self, node: &Rc<Node>) {
        if is_summary_of(node, node.reach.get().bytes) {
            node.enlist(&mut self.nodes.borrow_mut(), |node| node.is_pending());
        }
    }

    /// Whether the bytes that survive collections have grown by half a budget.
    #[inline]
    pub fn are_due(&self, surviving: usize, budget: usize) -> bool {
        self.settled_bytes.set(self.settled_bytes.get().min(surviving));
        surviving > self.settled_bytes.get() + budget / 2
    }

    /// Those that the script seems to keep, one from each round of a loop. The first since something was stored have
    /// other fingerprints than the rest, and are known by their shape.
    fn history(&self) -> History {
        let is_unread = |node: &Rc<Node>| is_end(node) && node.repeats.get() == 0;
        let unread: Vec<_> = self.nodes.borrow().iter().filter_map(Weak::upgrade).filter(is_unread).collect();
        let mut counts = FxHashMap::default();
        let recurs =
            |node: &&Rc<Node>| *counts.entry(fingerprint(node)).and_modify(|n| *n += 1).or_insert(1) == HISTORY;
        let shapes: FxHashSet<_> = unread.iter().filter(recurs).map(|node| &node.shape).collect();
        unread.iter().filter(|node| shapes.contains(&node.shape)).map(Rc::as_ptr).collect()
    }
}

impl Session<'_> {
    pub(crate) fn free_memory(&self) -> Result<()> {
        let (summaries, surviving) = (&self.engine.backlog.summaries, self.engine.memory.surviving_bytes());
        if !summaries.are_due(surviving, self.engine.settings.budget) {
            return Ok(());
        }
        summaries.settled_bytes.set(surviving);
        self.compute_summaries(&History::default())
    }

    /// For before a loop is cut, after which each round's summary would need the rounds since the cut computed again.
    pub(crate) fn compute_history(&self) -> Result<()> {
        let summaries = &self.engine.backlog.summaries;
        if summaries.history().is_empty() {
            return Ok(());
        }
        self.host.collect_garbage(false)?;
        let alive = summaries.history();
        if alive.is_empty() { Ok(()) } else { self.compute_summaries(&alive) }
    }

    /// Those of a history, and those that alone keep much alive. The oldest come first, as if a loop had read them in
    /// each round: they so have few forms, wherever in the loop this happens.
    fn compute_summaries(&self, history: &History) -> Result<()> {
        let nodes = self.engine.backlog.summaries.nodes.borrow().clone();
        for node in nodes.iter().filter_map(Weak::upgrade).filter(|node| node.is_pending()) {
            if history.contains(&Rc::as_ptr(&node)) || is_summary_of(&node, bytes_kept(&node, new_walk())) {
                self.evaluate(&[node])?;
            }
        }
        Ok(())
    }
}

#[inline]
fn is_summary_of(node: &Node, bytes: usize) -> bool {
    bytes / SHRINKAGE >= node.bytes().max(1024)
}

/// Of the buffers beneath a node that no array has any more.
fn bytes_kept(node: &Node, walk: u64) -> usize {
    match node.visit(walk) {
        true if node.is_stored() && !node.is_current.get() => node.bytes(),
        true => node.operands().iter().map(|operand| bytes_kept(operand, walk)).sum(),
        false => 0,
    }
}
