//! Builds graphs as the array crate captures them, together with data to run them on.

use super::random::Random;
use crate::{
    Graph, Kind, Layout, Line, Node, NodeId, Operation, Place, Product, Reduction, Shape, Sides, Store, Type, broadcast,
};
use std::ops::Range;

pub struct Program {
    pub graph: Graph,
    pub buffers: Vec<Vec<i64>>,
    pub scalars: Vec<i64>,
    /// Of its inputs and constants.
    ty: Type,
}

/// All that a run leaves behind.
#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub outputs: Vec<Vec<i64>>,
    pub buffers: Vec<Vec<i64>>,
}

impl Program {
    pub fn new(ty: Type) -> Self {
        Self { graph: Graph::default(), buffers: Vec::new(), scalars: Vec::new(), ty }
    }

    /// Of floats, with the outputs that `build` gives.
    pub fn of<Outputs: Into<Vec<NodeId>>>(build: impl FnOnce(&mut Self) -> Outputs) -> Self {
        let mut program = Self::new(Type::Float);
        program.graph.outputs = build(&mut program).into();
        program
    }

    pub fn shape(&self, id: NodeId) -> Shape {
        self.graph.nodes[id].shape.clone()
    }

    pub fn push(&mut self, kind: Kind, ty: Type, shape: &[usize], operands: &[NodeId]) -> NodeId {
        self.graph.nodes.push(Node { kind, ty, shape: shape.into(), operands: operands.into() });
        self.graph.nodes.len() - 1
    }

    pub fn input(&mut self, shape: &[usize]) -> NodeId {
        let place = Place { buffer: self.buffer(shape.iter().product()), start: None };
        self.push(Kind::Input(place), self.ty, shape, &[])
    }

    pub fn constant(&mut self, number: i64, shape: &[usize]) -> NodeId {
        self.scalars.push(number);
        self.push(Kind::Constant(self.scalars.len() - 1), self.ty, shape, &[])
    }

    /// A view of an input has an input node of its own, and a view of a view is one of a copy.
    pub fn view(&mut self, source: NodeId, layout: Layout) -> NodeId {
        let Node { kind, ty, .. } = self.graph.nodes[source].clone();
        let (source, layout) = match kind {
            Kind::Input(place) => {
                let (place, layout) = self.locate(place.buffer, layout);
                (self.push(Kind::Input(place), ty, &layout.shape, &[]), layout)
            }
            Kind::View(_) => (self.map(Operation::Copy, &[source]), layout),
            _ => (source, layout),
        };
        self.push(Kind::View(Box::new(layout.clone())), ty, &layout.shape, &[source])
    }

    /// The block of this shape whose first element is at `corner`.
    pub fn block(&mut self, source: NodeId, corner: &[usize], shape: &[usize]) -> NodeId {
        self.view(source, block(&self.shape(source), corner, shape))
    }

    pub fn map(&mut self, operation: Operation, operands: &[NodeId]) -> NodeId {
        let ty = if operation.is_predicate() { Type::Bool } else { self.graph.nodes[operands[operands.len() - 1]].ty };
        self.push(Kind::Map(operation), ty, &self.common_shape(operands), operands)
    }

    /// The axes are kept, with one element each.
    pub fn reduce(&mut self, reduction: Reduction, axes: Range<usize>, operands: &[NodeId]) -> NodeId {
        let mut shape = self.common_shape(operands);
        let line = Line::along(&shape, axes.clone());
        shape[axes].fill(1);
        self.push(
            Kind::Reduce(reduction, line),
            if reduction.gives_position() { Type::Long } else { self.ty },
            &shape,
            operands,
        )
    }

    pub fn scan(&mut self, reduction: Reduction, axis: usize, operand: NodeId) -> NodeId {
        let shape = self.shape(operand);
        self.push(Kind::Scan(reduction, Line::along(&shape, axis..axis + 1)), self.ty, &shape, &[operand])
    }

    /// With its sums in parts of `span` terms.
    pub fn product(&mut self, left: NodeId, right: NodeId, span: usize) -> NodeId {
        let sides = Sides::of(&self.shape(left), &self.shape(right));
        let product = Product { span, ..Product::whole(&sides) };
        let parts = Some(product.parts(&sides)).filter(|&parts| parts > 1);
        let shape = [parts.as_slice(), &sides.stack, &[sides.m, sides.n]].concat();
        self.push(Kind::Product(product), self.ty, &shape, &[left, right])
    }

    pub fn gather(&mut self, source: NodeId, positions: NodeId) -> NodeId {
        let whole = self.shape(source);
        let shape = [&self.shape(positions), &whole[1..]].concat();
        self.push(Kind::Gather { rows: whole[0] }, self.ty, &shape, &[source, positions])
    }

    /// Writes to a view of a buffer of `size` elements, which nothing reads.
    pub fn store(&mut self, size: usize, layout: Layout, rest: Vec<Layout>, operands: &[NodeId]) {
        let buffer = self.buffer(size);
        let (place, layout) = self.locate(buffer, layout);
        let shape = layout.shape.clone();
        self.push(Kind::Store(Box::new(Store { place, layout, rest })), self.ty, &shape, operands);
    }

    /// The numbers are few, so that there are ties.
    fn buffer(&mut self, size: usize) -> usize {
        let mut random = Random(self.buffers.len() as u64);
        self.buffers.push((0..size).map(|_| random.within(-40..41) as i64).collect());
        self.buffers.len() - 1
    }

    fn locate(&mut self, buffer: usize, layout: Layout) -> (Place, Layout) {
        let start = (layout.offset != 0).then_some(self.scalars.len());
        self.scalars.extend(start.map(|_| layout.offset as i64));
        (Place { buffer, start }, Layout { offset: 0, ..layout })
    }

    fn common_shape(&self, operands: &[NodeId]) -> Shape {
        operands.iter().fold(Shape::new(), |shape, &id| broadcast(&shape, &self.shape(id)).expect("operands broadcast"))
    }
}

/// Of a row-major array of the shape `whole`.
pub fn block(whole: &[usize], corner: &[usize], shape: &[usize]) -> Layout {
    let strides = Layout::dense(whole).strides;
    let offset = corner.iter().zip(&strides).map(|(&at, stride)| at as isize * stride).sum();
    Layout { shape: shape.into(), strides, offset }
}

impl std::fmt::Display for Program {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        for (id, Node { kind, shape, operands, .. }) in self.graph.nodes.iter().enumerate() {
            writeln!(f, "{id}: {shape:?} = {kind:?} of {operands:?}")?;
        }
        write!(f, "outputs {:?}, scalars {:?}", self.graph.outputs, self.scalars)
    }
}
