//! What a node would cost if it were computed where it is used, with all the cheap nodes beneath it.

use crate::{Kind, Layout, Node, NodeId};
use smallvec::{SmallVec, smallvec};

/// How many arrays an estimate tells apart.
const MOST_READS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Origin {
    Buffer(usize),
    Node(NodeId),
}

#[derive(Clone, Debug)]
pub struct Estimate {
    /// For each element, in additions.
    pub work: f64,
    /// The bytes of each array that it reads.
    reads: SmallVec<[(Origin, usize); 2]>,
    /// Whether one index reaches all that it reads, so that its axes can be walked as one.
    pub is_flat: bool,
    /// How far apart its elements are that lie side by side in the largest array that it reads.
    pub fastest: usize,
    pub has_reduction: bool,
    /// The matrix product of which it might be the epilogue.
    pub product: Option<NodeId>,
}

impl Estimate {
    /// `known` has the estimates of all earlier nodes.
    pub fn new(node: &Node, known: &[Self]) -> Self {
        let free =
            Self { work: 0.0, reads: SmallVec::new(), is_flat: true, fastest: 1, has_reduction: false, product: None };
        let load = |origin| Self { work: 1.0, reads: smallvec![(origin, node.bytes())], ..free.clone() };
        let operands = || node.operands.iter().map(|&operand| &known[operand]);
        let after = |work| operands().fold(Self { work, ..free.clone() }, Self::beside);
        let nearest =
            operands().filter(|one| one.product.is_some()).min_by(|one, other| one.work.total_cmp(&other.work));
        let product = nearest.and_then(|operand| operand.product);
        match &node.kind {
            Kind::Constant(_) | Kind::Literal(_) | Kind::Iota | Kind::Store(_) => free.clone(),
            Kind::Input(place) => load(Origin::Buffer(place.buffer)),
            Kind::View(layout) => Self { product: product.filter(|_| layout.is_plain()), ..after(0.0).through(layout) },
            Kind::Map(operation) => Self { product, ..after(operation.work(node.ty)) },
            Kind::Call(function) => Self { product, ..after(function.work()) },
            Kind::Product(_) => {
                Self { has_reduction: true, product: Some(known.len()), ..load(Origin::Node(known.len())) }
            }
            Kind::Reduce(_, line) if line.is_short() => {
                let each = after(1.0);
                Self { work: each.work * line.length as f64, fastest: 1, has_reduction: true, ..each }
            }
            Kind::Reduce(..) | Kind::Scan(..) => Self { has_reduction: true, ..load(Origin::Node(known.len())) },
            Kind::Gather { .. } => Self { work: 8.0, ..load(Origin::Node(known.len())) },
        }
    }

    pub fn bytes(&self) -> usize {
        self.reads.iter().map(|&(_, bytes)| bytes).sum()
    }

    /// Of computing both.
    pub fn beside(mut self, other: &Self) -> Self {
        if other.bytes() > self.bytes() {
            self.fastest = other.fastest;
        }
        for &(origin, bytes) in &other.reads {
            match self.reads.iter().position(|&(own, _)| own == origin) {
                Some(at) => self.reads[at].1 = self.reads[at].1.max(bytes),
                None if self.reads.len() < MOST_READS => self.reads.push((origin, bytes)),
                None => {}
            }
        }
        // Shared operands are counted each time, which in a long chain would overflow.
        self.work = (self.work + other.work).min(1e6);
        self.is_flat &= other.is_flat;
        self.has_reduction |= other.has_reduction;
        self
    }

    fn through(self, view: &Layout) -> Self {
        let moving = view.axes().zip(Layout::dense(&view.shape).strides).filter(|&((n, step), _)| n > 1 && step != 0);
        let fastest = moving.min_by_key(|&((_, step), _)| (step.unsigned_abs() != self.fastest, step.abs()));
        let is_flat = fastest.is_none() || self.is_flat && view.merged().shape.len() <= 1;
        Self { is_flat, fastest: fastest.map_or(1, |(_, stride)| stride as usize), ..self }
    }
}
