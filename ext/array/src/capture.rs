//! Turns pending nodes into a graph for the compiler, and the buffers and numbers that a run of its plan needs.

use crate::node::{Node, State};
use clverbs_compiler::{self as compiler, Graph, Kind, Layout, NodeId, Place, Product, Shape, Store, Type};
use clverbs_opencl::Lease;
use clverbs_trace::probe::Site;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const USUAL_NODES: usize = 8;

/// A number that no other walk over nodes has.
pub fn new_walk() -> u64 {
    static WALKS: AtomicU64 = AtomicU64::new(1);
    WALKS.fetch_add(1, Relaxed)
}

pub struct Capture {
    pub graph: Graph,
    /// For each of the graph's nodes, the one that it is to compute, if it is not an input.
    pub nodes: Vec<Option<Rc<Node>>>,
    pub buffers: Vec<Arc<Lease>>,
    pub scalars: Vec<u64>,
    pub store_site: Option<Site>,
    slots: FxHashMap<*const Lease, usize>,
    walk: u64,
}

impl Capture {
    /// Of a plan that stores those of the nodes that are not stored yet.
    pub fn of(outputs: &[Rc<Node>]) -> Self {
        let (mut graph, buffers, scalars, slots): (Graph, _, _, _) = Default::default();
        let likely = USUAL_NODES + 2 * outputs.iter().map(|node| node.reach.get().depth).max().unwrap_or(0);
        graph.nodes.reserve(likely);
        let nodes = Vec::with_capacity(likely);
        let mut capture = Self { graph, nodes, buffers, scalars, store_site: None, slots, walk: new_walk() };
        for node in outputs.iter().filter(|node| !node.is_stored()) {
            let id = capture.add(node);
            capture.graph.outputs.push(id);
        }
        capture
    }

    /// Where the script made one of the graph's nodes, if that was noted for a recording.
    pub fn site(&self, id: NodeId) -> Option<Site> {
        match self.graph.nodes[id].kind {
            Kind::Store(_) => self.store_site,
            _ => self.nodes[id].as_ref()?.site.as_deref().copied(),
        }
    }

    /// Has the plan end by writing to a view of a buffer. See [`Store`] for the operands.
    pub fn add_store(&mut self, target: &Arc<Lease>, layout: &Layout, rest: Vec<Layout>, operands: &[&Rc<Node>]) {
        let (ty, operands) = (operands[0].ty, operands.iter().map(|operand| self.add(operand)).collect());
        let (place, layout) = self.locate(target, layout);
        let shape = layout.shape.clone();
        self.push(Kind::Store(Box::new(Store { place, layout, rest })), ty, shape, operands, None);
    }

    fn add(&mut self, node: &Rc<Node>) -> NodeId {
        let (walk, known) = node.mark.get();
        if walk == self.walk {
            return known;
        }
        let (ty, shape) = (node.ty, node.shape.clone());
        let id = match &*node.state.borrow() {
            State::Stored(lease) => {
                let place = Place { buffer: self.slot(lease), start: None };
                self.push(Kind::Input(place), ty, shape, SmallVec::new(), None)
            }
            State::Constant(bits) => {
                let scalar = self.scalar(*bits);
                let id = self.push(Kind::Constant(scalar), ty, shape, SmallVec::new(), Some(node));
                // Numbers that happen to be equal share a node, and must not change the graph's form.
                if node.shape.is_empty() {
                    return id;
                }
                id
            }
            State::Pending(Kind::View(layout), source) if source[0].is_stored() => {
                self.add_view(node, layout, &source[0])
            }
            State::Pending(kind, operands) => {
                let operands: SmallVec<_> = operands.iter().map(|operand| self.add(operand)).collect();
                let mut own = kind.clone();
                if let Kind::Product(product) = &mut own {
                    product.aligned_starts = [0, 1].map(|side| self.has_aligned_start(operands[side]));
                }
                let id = self.push(own, ty, shape, operands, Some(node));
                if ty.is_real() && is_freely_grouped(kind) {
                    self.graph.outputs.push(id);
                }
                id
            }
        };
        node.mark.set((self.walk, id));
        id
    }

    #[inline(never)]
    fn add_view(&mut self, view: &Rc<Node>, layout: &Layout, source: &Node) -> NodeId {
        let (place, layout) = self.locate(&source.lease().expect("the source is stored"), layout);
        let input = self.push(Kind::Input(place), view.ty, view.shape.clone(), SmallVec::new(), None);
        self.push(Kind::View(Box::new(layout)), view.ty, view.shape.clone(), SmallVec::from_slice(&[input]), Some(view))
    }

    fn has_aligned_start(&self, id: NodeId) -> bool {
        let node = &self.graph.nodes[id];
        let source = node.operands.first().map(|&source| &self.graph.nodes[source].kind);
        let (Kind::View(_), Some(Kind::Input(Place { start: Some(start), .. }))) = (&node.kind, source) else {
            return false;
        };
        self.scalars[*start] as usize * node.ty.size() % Product::ALIGNMENT == 0
    }

    /// A view's offset becomes a scalar, so that a loop over rows has one plan.
    fn locate(&mut self, lease: &Arc<Lease>, layout: &Layout) -> (Place, Layout) {
        let start = (layout.offset != 0).then(|| self.scalar(layout.offset as u64));
        (Place { buffer: self.slot(lease), start }, Layout { offset: 0, ..layout.clone() })
    }

    fn slot(&mut self, lease: &Arc<Lease>) -> usize {
        *self.slots.entry(Arc::as_ptr(lease)).or_insert_with(|| {
            self.buffers.push(lease.clone());
            self.buffers.len() - 1
        })
    }

    fn scalar(&mut self, bits: u64) -> usize {
        self.scalars.push(bits);
        self.scalars.len() - 1
    }

    fn push(
        &mut self,
        kind: Kind,
        ty: Type,
        shape: Shape,
        operands: SmallVec<[NodeId; 3]>,
        node: Option<&Rc<Node>>,
    ) -> NodeId {
        self.graph.nodes.push(compiler::Node { kind, ty, shape, operands });
        self.nodes.push(node.cloned());
        self.nodes.len() - 1
    }
}

/// Another kernel might group such a sum or product otherwise. It is always stored, so that it never has two values.
fn is_freely_grouped(kind: &Kind) -> bool {
    match kind {
        Kind::Reduce(reduction, line) => reduction.arithmetic().is_some() && !line.is_short(),
        Kind::Scan(_, line) => !line.is_short(),
        _ => false,
    }
}
