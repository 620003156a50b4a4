//! A matrix product as its kernel sees it: sizes, strides, and where its elements are among the kernel's.

use super::{Access, Lowering};
use crate::index::Index;
use crate::schedule::Step;
use crate::{Kind, Layout, Node, NodeId, Product, Sides};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Multiplication {
    pub product: Product,
    pub sides: Sides,
    pub factors: [Factor; 2],
    /// Of an element: its matrix's number, which counts the parts too, its row and its column.
    pub coordinates: [Index; 3],
}

/// Where a product's operand lies. Its *lines* are the left's rows, or the right's columns.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Factor {
    /// Of its first element.
    pub access: Access,
    pub layout: Layout,
    /// The strides along the product's stack, between lines, and along them.
    pub stack: Vec<isize>,
    pub pitch: isize,
    pub step: isize,
    /// Whether it lies in runs that start at multiples of [`Product::ALIGNMENT`].
    pub is_aligned: bool,
}

impl Multiplication {
    pub fn is_aligned(&self) -> bool {
        self.factors.iter().all(|factor| factor.is_aligned)
    }
}

impl Factor {
    pub fn is_along_k(&self) -> bool {
        self.step.abs() <= self.pitch.abs()
    }
}

impl Lowering<'_> {
    pub(super) fn multiplication(&self, product: Product, step: &Step) -> Multiplication {
        let (node, sides @ Sides { m, n, .. }) = (&self.graph.nodes[step.node], self.graph.sides(step.node));
        let coordinates = step.index.coordinates(&[node.size() / (m * n), m, n], &self.kernel.vars);
        let coordinates = coordinates.and_then(|all| all.try_into().ok()).expect("the schedule has checked");
        let factors = [0, 1].map(|side| self.factor(node.operands[side], side, &product, &sides));
        Multiplication { product, sides, factors, coordinates }
    }

    /// Of the left `side`, which is 0, or the right.
    fn factor(&self, view: NodeId, side: usize, product: &Product, sides: &Sides) -> Factor {
        let Node { kind: Kind::View(layout), operands, ty, .. } = &self.graph.nodes[view] else {
            unreachable!("a simplified product is of views")
        };
        let access = self.access(operands[0], &Index { offset: layout.offset, ..Index::default() });
        let shape = [&sides.stack, &layout.shape[layout.shape.len() - 2..]].concat();
        let mut stack = layout.broadcast_to(&shape).strides.to_vec();
        let matrix = stack.split_off(sides.stack.len());
        let (pitch, step) = (matrix[side], matrix[1 - side]);

        let factor = Factor { access, layout: Layout::clone(layout), stack, pitch, step, is_aligned: false };
        let (along, across) = if factor.is_along_k() { (step, pitch) } else { (pitch, step) };
        let is_multiple = |count: &isize| count.unsigned_abs() * ty.size() % Product::ALIGNMENT == 0;
        let has_runs = along == 1 && factor.stack.iter().chain([&across, &layout.offset]).all(is_multiple);
        Factor { is_aligned: has_runs && (factor.access.start.is_none() || product.aligned_starts[side]), ..factor }
    }
}
