//! The cache of plans, which learns what else each should store.
//!
//! Nothing tells which of a graph's nodes the script still has. So a plan stores only what was asked for, and the rest
//! stays pending. When a later plan has to compute one of those again, it stores it, and so does the earlier form from
//! then on. A loop that carries several arrays so settles in a few rounds, whichever of them it reads.

use crate::Settings;
use crate::capture::Capture;
use crate::node::{Node, State};
use crate::run::Compiled;
use clverbs_compiler::{Graph, Kind, NodeId};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;

/// The cache starts afresh when its graphs have more nodes than this.
const MOST_NODES: usize = 1 << 16;
/// An array of this many elements is always cheap to store.
const SMALL: usize = 1 << 16;
/// A broadcast that has been computed this often is likely to be what a loop carries.
const REPEATS: u32 = 3;
/// From this depth on, computing each link of a chain from its start would take too many kernels.
const CHAIN: usize = 16;

/// All the graphs that differ only in their buffers and numbers.
#[derive(Default)]
pub struct Form {
    /// The outputs that it has learnt.
    pub kept: RefCell<Vec<NodeId>>,
    pub compiled: RefCell<Option<Rc<Compiled>>>,
}

#[derive(Default)]
pub struct Forms(RefCell<(FxHashMap<Graph, Rc<Form>>, usize)>);

impl Forms {
    pub fn find(&self, graph: &Graph) -> Option<Rc<Form>> {
        self.0.borrow().0.get(graph).cloned()
    }

    /// The form of a graph that is about to be run, which first gains the outputs that are being computed again.
    pub fn of(&self, capture: &mut Capture, settings: &Settings) -> Rc<Form> {
        capture.keep_recomputed(settings).iter().for_each(|node| node.teach_form());
        let graph = &capture.graph;
        self.find(graph).unwrap_or_else(|| {
            let (forms, nodes) = &mut *self.0.borrow_mut();
            if *nodes > MOST_NODES {
                (*forms, *nodes) = Default::default();
            }
            *nodes += graph.nodes.len();
            forms.entry(graph.clone()).or_default().clone()
        })
    }
}

impl Node {
    /// Whether it is small, or no larger than what it is computed from. A broadcast may well be larger.
    pub(crate) fn is_cheap_to_store(&self) -> bool {
        self.size() <= self.reach.get().largest.max(SMALL)
    }

    /// For one that is wanted again.
    pub(crate) fn is_worth_storing(&self, settings: &Settings) -> bool {
        let room = settings.capacity.min(settings.largest_buffer);
        let is_product = matches!(*self.state.borrow(), State::Pending(Kind::Product(_), _));
        is_product || self.is_cheap_to_store() || self.reach.get().repeats >= REPEATS && self.bytes() <= room
    }

    /// Has the form that computed it store it in future.
    fn teach_form(&self) {
        let Some((form, id)) = self.computed_by.take() else { return };
        if let Some(form) = form.upgrade().filter(|form| !form.kept.borrow().contains(&id)) {
            form.kept.borrow_mut().push(id);
            form.compiled.take();
        }
    }
}

impl Capture {
    /// Has a form store the nodes of this graph that arrays have, unless they are larger than its outputs.
    pub fn keep_current(&self, form: &Form) {
        let largest = self.graph.outputs.iter().map(|&id| self.graph.nodes[id].size()).max().unwrap_or(0);
        let is_wanted = |node: &Rc<Node>| {
            node.is_current.get() && node.is_pending() && (node.size() <= largest || node.is_cheap_to_store())
        };
        let mut kept = form.kept.borrow_mut();
        for id in (0..self.nodes.len()).filter(|&id| self.nodes[id].as_ref().is_some_and(is_wanted)) {
            if !kept.contains(&id) && !self.graph.outputs.contains(&id) {
                kept.push(id);
            }
        }
    }

    /// Whether it would compute a long chain again, as when a script reads the states of a loop from last to first.
    pub fn recomputes_chain(&self) -> bool {
        self.nodes.iter().flatten().any(|node| node.repeats.get() > 0 && node.reach.get().depth >= CHAIN)
    }

    /// Adds to the outputs the topmost nodes that an earlier plan has computed, and gives all outputs that one has.
    pub fn keep_recomputed(&mut self, settings: &Settings) -> Vec<Rc<Node>> {
        let was_computed = |node: &&Rc<Node>| node.computed_by.borrow().is_some();
        if self.nodes.iter().flatten().any(|node| was_computed(&node)) {
            let mut is_exposed = vec![false; self.nodes.len()];
            self.graph.outputs.iter().chain([&(self.nodes.len() - 1)]).for_each(|&id| is_exposed[id] = true);
            for id in (0..self.nodes.len()).rev() {
                let earlier = self.nodes[id].as_ref().filter(was_computed);
                if is_exposed[id]
                    && earlier.is_some_and(|node| node.is_worth_storing(settings))
                    && !self.is_one_step(id)
                {
                    self.graph.outputs.push(id);
                } else if is_exposed[id] {
                    self.graph.nodes[id].operands.iter().for_each(|&operand| is_exposed[operand] = true);
                }
            }
        }
        self.graph.outputs.sort_unstable();
        self.graph.outputs.dedup();
        self.graph.outputs.iter().filter_map(|&id| self.nodes[id].as_ref().filter(was_computed).cloned()).collect()
    }

    /// Whether computing it again reads no more than loading it would.
    fn is_one_step(&self, id: NodeId) -> bool {
        let node = &self.graph.nodes[id];
        let operands = || node.operands.iter().map(|&operand| &self.graph.nodes[operand]);
        let is_leaf = |node: &clverbs_compiler::Node| match node.kind {
            Kind::View(_) => self.graph.nodes[node.operands[0]].operands.is_empty(),
            _ => node.operands.is_empty(),
        };
        let read =
            operands().filter(|operand| !matches!(operand.kind, Kind::Constant(_))).map(|operand| operand.bytes());
        match node.kind {
            Kind::View(_) | Kind::Iota => true,
            Kind::Map(_) => operands().all(is_leaf) && 2 * read.sum::<usize>() <= 3 * node.bytes(),
            _ => false,
        }
    }
}
