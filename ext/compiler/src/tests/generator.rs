//! Random graphs, of the kinds that scripts make.

use super::program::Program;
use super::random::Random;
use crate::Operation::*;
use crate::{Function, Kind, Layout, NodeId, Reduction, Shape, Type, broadcast};

/// On either side of a tiny row, of a short line, and of a line that a tiny GPU cuts.
const LENGTHS: [usize; 13] = [1, 2, 2, 3, 3, 4, 5, 6, 16, 17, 20, 70, 270];
const MOST_ELEMENTS: usize = 900;

pub struct Generator {
    program: Program,
    random: Random,
    /// The nodes that a script would have a name for.
    arrays: Vec<NodeId>,
}

fn fits(shape: &[usize]) -> bool {
    shape.len() <= 4 && shape.iter().product::<usize>() <= MOST_ELEMENTS
}

impl Generator {
    pub fn program(random: Random) -> Program {
        let mut generator = Self { program: Program::new(Type::Long), random, arrays: Vec::new() };
        let shape = generator.shape();
        generator.arrays.push(generator.program.input(&shape));
        for _ in 0..=generator.random.below(10) {
            let array = generator.operation();
            generator.arrays.push(array);
        }
        if generator.random.one_in(3) {
            generator.store();
        }

        // As in a captured graph, every node is needed.
        let Self { mut program, mut random, arrays } = generator;
        let nodes = &program.graph.nodes;
        let is_output = |id: &NodeId| nodes.iter().all(|node| !node.operands.contains(id)) || random.one_in(6);
        program.graph.outputs = arrays[1..].iter().copied().filter(is_output).collect();
        program
    }

    fn shape(&mut self) -> Shape {
        std::iter::repeat_with(|| self.random.shape(&LENGTHS)).find(|shape| fits(shape)).unwrap()
    }

    fn array(&mut self) -> NodeId {
        if self.random.one_in(3) { self.random.pick(&self.arrays) } else { self.arrays[self.arrays.len() - 1] }
    }

    fn leaf(&mut self, shape: &[usize]) -> NodeId {
        match self.random.below(6) {
            0 => self.program.constant(self.random.within(2..9) as i64, shape),
            1 => {
                let iota = self.program.push(Kind::Iota, Type::Long, &[shape.iter().product()], &[]);
                self.program.view(iota, Layout::dense(shape))
            }
            _ => self.program.input(shape),
        }
    }

    /// An array that broadcasts with this one; mostly one that is there already.
    fn partner(&mut self, array: NodeId) -> NodeId {
        let shape = self.program.shape(array);
        let goes_with = |id: &NodeId| broadcast(&shape, &self.program.shape(*id)).is_some_and(|both| fits(&both));
        let partners: Vec<_> = self.arrays.iter().copied().filter(goes_with).collect();
        if partners.is_empty() || self.random.one_in(3) {
            let narrow = self.random.narrowed(&shape);
            return self.leaf(&narrow);
        }
        self.random.pick(&partners)
    }

    /// Some operations are dear, so that storing them may pay.
    fn combine(&mut self, one: NodeId, other: NodeId) -> NodeId {
        self.program.map(self.random.pick(&[Add, Sub, Sub, Mul, Mod]), &[one, other])
    }

    fn operation(&mut self) -> NodeId {
        let array = self.array();
        let shape = self.program.shape(array);
        match self.random.below(if shape.is_empty() { 7 } else { 20 }) {
            0 => self.program.map(self.random.pick(&[Neg, Copy]), &[array]),
            1 => self.program.push(Kind::Call(Function::Exp), Type::Long, &shape, &[array]),
            2 | 3 => {
                let other = self.partner(array);
                self.combine(array, other)
            }
            4 => {
                let other = self.partner(array);
                let mask = self.program.map(Gt, &[array, other]);
                self.program.map(Where, &[mask, array, other])
            }
            5 => self.program.view(array, Layout::dense(&self.random.reshaped(&shape))),
            6 => self.widen(array, &shape),
            7 | 8 => self.program.view(array, self.random.slice(&shape)),
            9 => self.stencil(array, &shape),
            10 | 11 => self.program.scan(
                self.random.pick(&[Reduction::Sum, Reduction::Prod]),
                self.random.below(shape.len()),
                array,
            ),
            12 => self.gather(array, &shape),
            17.. if shape.len() > 1 => self.product(array, &shape),
            13 | 14 => self.reduce(array, &shape),
            _ => {
                let reduced = self.reduce(array, &shape);
                let is_kept = broadcast(&shape, &self.program.shape(reduced)).is_some_and(|both| fits(&both));
                self.arrays.push(reduced);
                if is_kept { self.combine(array, reduced) } else { self.program.map(Neg, &[reduced]) }
            }
        }
    }

    /// Gives it a new axis, along which it meets another array, or itself as in a table of distances.
    fn widen(&mut self, array: NodeId, shape: &[usize]) -> NodeId {
        let [mut own, mut other] = [shape; 2].map(Shape::from_slice);
        own.insert(self.random.below(shape.len() + 1), 1);
        other.insert(self.random.below(shape.len() + 1), 1);
        let widened = self.program.view(array, Layout::dense(&own));
        let other = if broadcast(&own, &other).is_some_and(|both| fits(&both)) && self.random.one_in(2) {
            self.program.view(array, Layout::dense(&other))
        } else {
            let wide: Shape =
                own.iter().map(|&length| if length == 1 { self.random.pick(&LENGTHS) } else { length }).collect();
            self.leaf(if fits(&wide) { &wide } else { &[] })
        };
        self.combine(widened, other)
    }

    fn stencil(&mut self, array: NodeId, shape: &[usize]) -> NodeId {
        let inner: Shape = shape.iter().map(|&length| (length - self.random.below(2)).max(1)).collect();
        let corner: Shape = shape.iter().zip(&inner).map(|(length, inner)| length - inner).collect();
        let [one, other] = [&vec![0; shape.len()][..], &corner].map(|corner| self.program.block(array, corner, &inner));
        self.combine(one, other)
    }

    fn gather(&mut self, array: NodeId, shape: &[usize]) -> NodeId {
        let mut numbers = self.array();
        if !fits(&[&self.program.shape(numbers), &shape[1..]].concat()) {
            numbers = self.program.input(&[shape[0].min(3)]);
        }
        let rows = self.program.constant(shape[0] as i64, &[]);
        let positions = self.program.map(Mod, &[numbers, rows]);
        self.program.gather(array, positions)
    }

    /// By its own transpose, or by a new array.
    fn product(&mut self, array: NodeId, shape: &[usize]) -> NodeId {
        let (axes, terms) = (shape.len(), shape[shape.len() - 1]);
        let (span, columns) =
            (terms.div_ceil(if axes < 4 { self.random.pick(&[1, 1, 3]) } else { 1 }), shape[axes - 2]);
        let is_small = |columns: usize| fits(&[terms.div_ceil(span), shape[..axes - 1].iter().product(), columns]);
        let other = if is_small(columns) && self.random.one_in(2) {
            let order: Vec<_> = (0..axes - 2).chain([axes - 1, axes - 2]).collect();
            self.program.view(array, Layout::dense(shape).transposed(&order))
        } else {
            let columns = Some(self.random.pick(&LENGTHS[..9])).filter(|&columns| is_small(columns)).unwrap_or(1);
            let stack = self.random.narrowed(&shape[..axes - 2]);
            self.leaf(&[&stack[..], &[terms, columns]].concat())
        };
        self.program.product(array, other, span)
    }

    fn reduce(&mut self, array: NodeId, shape: &[usize]) -> NodeId {
        let (reduction, mut operands) = (self.random.pick(&[Reduction::ALL, &[Reduction::Sum]].concat()), vec![array]);
        operands.extend((reduction == Reduction::Dot).then(|| self.partner(array)));
        let first = self.random.below(shape.len());
        let axes = first..first + 1 + if self.random.one_in(3) { self.random.below(shape.len() - first) } else { 0 };
        let reduced = self.program.reduce(reduction, axes.clone(), &operands);
        if self.random.one_in(3) {
            self.program.graph.nodes[reduced].shape.drain(axes);
        }
        reduced
    }

    /// To a block of a larger array, perhaps transposed or reversed: plainly, through a mask, or with all the rest.
    fn store(&mut self) {
        let value = self.array();
        let mut shape = self.program.shape(value);
        if self.random.one_in(4) {
            shape.insert(0, 3);
        }
        let mut order: Vec<_> = (0..shape.len()).collect();
        if self.random.one_in(3) {
            order.reverse();
        }
        let whole: Shape = order.iter().map(|&axis| shape[axis] + self.random.below(3)).collect();
        let size = whole.iter().product::<usize>();
        let mut layout = Layout { shape: shape.clone(), ..Layout::dense(&whole).transposed(&order) };
        if self.random.one_in(3) {
            layout = Layout::from_axes(layout.axes().map(|(length, stride)| (length, -stride)), size as isize - 1);
        }
        let (mut operands, mut rest) = (vec![value], Vec::new());
        match self.random.below(3) {
            0 => {
                let narrow = self.random.narrowed(&shape);
                let sides = [if self.random.one_in(2) { value } else { self.leaf(&[]) }, self.leaf(&narrow)];
                operands.push(self.program.map(Gt, &sides));
            }
            1 if layout.size() < size => {
                rest = layout.complement(size);
                operands.push(self.program.input(&whole));
            }
            _ => {}
        }
        self.program.store(size, layout, rest, &operands);
    }
}
