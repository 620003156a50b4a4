//! Rewrites a graph into the form that the schedule takes: each computation once, each broadcast a view, and each line
//! short enough for the work-items that share it.

mod lines;

use crate::estimate::Estimate;
use crate::{Graph, Kind, Layout, Node, NodeId, Operation, Shape, Target, TensorCores, Type, broadcast};
use rustc_hash::FxHashMap;

pub struct Simplified {
    pub graph: Graph,
    pub estimates: Vec<Estimate>,
    /// For each node, the one of the original graph that it was made for.
    pub origins: Vec<NodeId>,
}

pub fn simplify(graph: &Graph, target: &Target) -> Simplified {
    let made = Simplified { graph: Graph::default(), estimates: Vec::new(), origins: Vec::new() };
    let mut builder = Builder { target, made, known: FxHashMap::default(), origin: 0 };
    let mut rewritten = Vec::with_capacity(graph.nodes.len());
    for (origin, node) in graph.nodes.iter().enumerate() {
        let operands: Vec<_> = node.operands.iter().map(|&operand| rewritten[operand]).collect();
        builder.origin = origin;
        rewritten.push(builder.rewrite(node, &operands));
    }
    // Each output has a buffer of its own, so one that equals an earlier one is a copy of that.
    let mut latest = FxHashMap::default();
    for &origin in &graph.outputs {
        builder.origin = origin;
        let value = builder.unshaped(rewritten[origin]);
        let ty = builder.node(value).ty;
        let output = latest.get(&value).map_or(value, |&same| builder.map(Kind::Map(Operation::Copy), ty, &[same]));
        latest.insert(value, output);
        builder.made.graph.outputs.push(output);
    }
    builder.made
}

struct Builder<'a> {
    target: &'a Target,
    made: Simplified,
    known: FxHashMap<Node, NodeId>,
    origin: NodeId,
}

impl Builder<'_> {
    fn rewrite(&mut self, node: &Node, operands: &[NodeId]) -> NodeId {
        let Node { kind, ty, shape, .. } = node;
        match kind {
            Kind::View(layout) => self.view(operands[0], Layout::clone(layout)),
            Kind::Map(Operation::Copy) => self.stretch(operands[0], shape),
            Kind::Map(part @ (Operation::Real | Operation::Imag))
                if self.node(operands[0]).kind == Kind::Map(Operation::Complex) =>
            {
                self.node(operands[0]).operands[usize::from(*part == Operation::Imag)]
            }
            Kind::Map(_) | Kind::Call(_) => self.map(kind.clone(), *ty, operands),
            Kind::Reduce(reduction, line) => {
                let operands = match *operands {
                    [whole] if line.length == self.node(whole).size() => vec![self.unshaped(whole)],
                    _ => self.stretch_all(operands),
                };
                let reduced = self.reduce(*reduction, *line, &operands);
                self.view(reduced, Layout::dense(shape))
            }
            Kind::Scan(_, line) if line.length == 1 => operands[0],
            Kind::Scan(reduction, line) => self.scan(*reduction, *line, operands[0]),
            Kind::Product(product) => {
                let factors: Vec<_> = operands.iter().map(|&operand| self.factor(operand)).collect();
                self.add(Kind::Product(*product), *ty, shape, &factors)
            }
            Kind::Gather { .. } => self.add(kind.clone(), *ty, shape, &[self.unshaped(operands[0]), operands[1]]),
            Kind::Store(store) => {
                let (elementwise, whole) = operands.split_at(if store.rest.is_empty() { operands.len() } else { 1 });
                let stretched: Vec<_> = elementwise.iter().map(|&operand| self.stretch(operand, shape)).collect();
                self.add(kind.clone(), *ty, shape, &[&stretched, whole].concat())
            }
            Kind::Input(_) | Kind::Constant(_) | Kind::Literal(_) | Kind::Iota => {
                self.add(kind.clone(), *ty, shape, &[])
            }
        }
    }

    fn node(&self, id: NodeId) -> &Node {
        &self.made.graph.nodes[id]
    }

    fn add(&mut self, kind: Kind, ty: Type, shape: &[usize], operands: &[NodeId]) -> NodeId {
        let node = Node { kind, ty, shape: shape.into(), operands: operands.into() };
        *self.known.entry(node).or_insert_with_key(|node| {
            self.made.estimates.push(Estimate::new(node, &self.made.estimates));
            self.made.origins.push(self.origin);
            self.made.graph.nodes.push(node.clone());
            self.made.origins.len() - 1
        })
    }

    fn view(&mut self, source: NodeId, layout: Layout) -> NodeId {
        let Node { kind, ty, shape, .. } = self.node(source);
        match kind {
            _ if layout.is_plain() && layout.shape == *shape => source,
            Kind::Constant(_) | Kind::Literal(_) => self.add(kind.clone(), *ty, &layout.shape, &[]),
            _ => self.add(Kind::View(Box::new(layout.clone())), *ty, &layout.shape, &[source]),
        }
    }

    fn stretch(&mut self, id: NodeId, shape: &[usize]) -> NodeId {
        self.view(id, Layout::dense(&self.node(id).shape).broadcast_to(shape))
    }

    fn stretch_all(&mut self, operands: &[NodeId]) -> Vec<NodeId> {
        let common = operands.iter().try_fold(Shape::new(), |shape, &id| broadcast(&shape, &self.node(id).shape));
        let shape = common.expect("a node's operands broadcast together");
        operands.iter().map(|&operand| self.stretch(operand, &shape)).collect()
    }

    fn map(&mut self, kind: Kind, ty: Type, operands: &[NodeId]) -> NodeId {
        let operands = self.stretch_all(operands);
        let shape = self.node(operands[0]).shape.clone();
        self.add(kind, ty, &shape, &operands)
    }

    /// A product's operand, as a view of what is to be read from memory. That is the operand itself if its rows and its
    /// columns are both scattered, or if it is a small part of what is yet to be computed, or any part of a broadcast.
    fn factor(&mut self, mut id: NodeId) -> NodeId {
        if self.node(id).ty == Type::Half && self.target.tensor_cores == TensorCores::None {
            id = self.map(Kind::Map(Operation::Cast), Type::Float, &[id]);
        }
        let Node { kind, ty, shape, operands } = self.node(id).clone();
        if let Kind::View(layout) = kind {
            let source = self.node(operands[0]);
            let is_close = layout.axes().rev().take(2).any(|(_, stride)| stride.abs() <= 2);
            let is_broadcast = source.bytes() > self.made.estimates[operands[0]].bytes();
            let is_most = source.size() <= layout.size() * if is_broadcast { 1 } else { 16 };
            if is_close && (is_most || matches!(source.kind, Kind::Input(_))) {
                return id;
            }
        }
        self.add(Kind::View(Box::new(Layout::dense(&shape))), ty, &shape, &[id])
    }

    /// The node beneath any views that only give its elements another shape.
    fn unshaped(&self, id: NodeId) -> NodeId {
        match self.node(id) {
            node @ Node { kind: Kind::View(layout), operands, .. }
                if layout.is_plain() && node.size() == self.node(operands[0]).size() =>
            {
                self.unshaped(operands[0])
            }
            _ => id,
        }
    }
}
