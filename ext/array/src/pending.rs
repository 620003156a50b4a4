//! Bounds on what may stay pending: how deep a graph grows, and how much memory it keeps alive.

use crate::capture::new_walk;
use crate::engine::Session;
use crate::node::{Node, State};
use crate::{Engine, Result};
use rustc_hash::FxHasher;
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

#[derive(Default)]
pub struct Backlog {
    cuts: RefCell<VecDeque<u64>>,
    /// The nodes that are much smaller than what they read, from the oldest.
    summaries: RefCell<Vec<Weak<Node>>>,
    /// The bytes that were in use when those were last looked at, or fewer since.
    settled_bytes: Cell<usize>,
}

impl Backlog {
    /// Takes note of a new node, and tells whether it is time to compute something.
    #[inline]
    pub fn admit(&self, engine: &Engine, node: &Rc<Node>) -> bool {
        let reach = node.reach.get();
        if reach.bytes / SHRINKAGE >= node.bytes().max(1024) {
            let mut summaries = self.summaries.borrow_mut();
            if summaries.len() == summaries.capacity() {
                summaries.retain(|node| node.upgrade().is_some_and(|node| node.is_pending()));
                let room = summaries.len();
                summaries.reserve(room);
            }
            summaries.push(Rc::downgrade(node));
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
}

impl Session<'_> {
    /// Computes what `admit` has found to be due.
    pub(crate) fn work_off(&self, newest: &Rc<Node>) -> Result<()> {
        let backlog = &self.engine.backlog;
        if backlog.is_over_budget(self.engine) {
            backlog.settled_bytes.set(self.engine.memory.surviving_bytes());
            self.compute_summaries()?;
        }
        update_reaches(newest, new_walk());
        if backlog.is_place_to_cut(newest) {
            let place = fingerprint(newest);
            backlog.cuts.borrow_mut().retain(|known| *known != place);
            backlog.cuts.borrow_mut().push_front(place);
            backlog.cuts.borrow_mut().truncate(REMEMBERED_CUTS);
            self.evaluate(std::slice::from_ref(newest))?;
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
