//! What is to be computed. A graph has no data and none of the script's numbers, so it is also the key of its plan.

use crate::{Function, Layout, Operation, Product, Reduction, Shape, Sides, Type};
use smallvec::SmallVec;

/// Up to this many reals are always summed from first to last, so computing them again gives the same bits.
pub const SHORT: usize = 16;

pub type NodeId = usize;

/// Each node comes after its operands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub outputs: Vec<NodeId>,
}

/// An array of at least one element, in row-major order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub kind: Kind,
    pub ty: Type,
    pub shape: Shape,
    pub operands: SmallVec<[NodeId; 3]>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// The elements of a buffer, from some place on. A view of them may reach beyond the node's shape, either way.
    Input(Place),
    /// Every element is the run's scalar with this number.
    Constant(usize),
    /// Every element is this whole number.
    Literal(i64),
    /// 0, 1, 2 and so on.
    Iota,
    View(Box<Layout>),
    /// Of operands that broadcast to its shape.
    Map(Operation),
    /// Likewise.
    Call(Function),
    /// An element for each span of each line of its operands, which broadcast to one shape.
    Reduce(Reduction, Line),
    /// The running sums or products in each span of each line. A second operand has what comes before each span.
    Scan(Reduction, Line),
    Product(Product),
    /// Of its first operand, which has `rows` rows, those that the second names.
    Gather {
        rows: usize,
    },
    /// Writes its first operand to a view of a buffer. It is the graph's last node.
    Store(Box<Store>),
}

/// A second operand is where the `rest` is copied from if there is any, and otherwise a mask of what is written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Store {
    pub place: Place,
    pub layout: Layout,
    /// Other views of the buffer.
    pub rest: Vec<Layout>,
}

/// One of a run's buffers, and which of its scalars counts the elements to skip, if any does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub buffer: usize,
    pub start: Option<usize>,
}

/// The elements along one axis, or along several neighbouring ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    pub length: usize,
    pub stride: usize,
    /// The length of the parts that it is cut into. Only the compiler cuts lines.
    pub span: usize,
}

impl Graph {
    /// Roughly what a node costs to compute, in additions. A view costs nothing.
    pub fn work(&self, id: NodeId) -> f64 {
        let node = &self.nodes[id];
        match node.kind {
            Kind::Input(_) | Kind::Constant(_) | Kind::Literal(_) | Kind::View(_) => 0.0,
            Kind::Map(operation) => node.size() as f64 * operation.work(node.ty),
            Kind::Call(function) => node.size() as f64 * function.work(),
            Kind::Reduce(_, line) => (node.size() * line.span) as f64,
            Kind::Product(_) => self.sides(id).work(),
            Kind::Iota | Kind::Scan(..) | Kind::Gather { .. } | Kind::Store(_) => node.size() as f64,
        }
    }

    /// Of a product.
    pub(crate) fn sides(&self, id: NodeId) -> Sides {
        let shape = |operand: usize| &self.nodes[self.nodes[id].operands[operand]].shape;
        Sides::of(shape(0), shape(1))
    }
}

impl Line {
    pub fn new(length: usize, stride: usize) -> Self {
        Self { length, stride, span: length }
    }

    pub fn along(shape: &[usize], axes: std::ops::Range<usize>) -> Self {
        Self::new(shape[axes.clone()].iter().product(), shape[axes.end..].iter().product())
    }

    pub fn parts(self) -> usize {
        self.length.div_ceil(self.span)
    }

    pub fn is_short(self) -> bool {
        self.length <= SHORT
    }
}

impl Node {
    pub fn size(&self) -> usize {
        self.shape.iter().product()
    }

    pub fn bytes(&self) -> usize {
        self.size() * self.ty.size()
    }
}
