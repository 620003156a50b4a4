//! The operations, each of which only makes a node.

use crate::array::check_shape;
use crate::node::{Node, Operands, State};
use crate::{Array, Engine, Error, Host, Result};
use clverbs_compiler::{Function, Kind, Line, Operation, Reduction, Shape, Type, broadcast};
use clverbs_trace::probe;
use std::ops::Range;
use std::rc::Rc;

/// Up to this exponent, multiplying is as accurate as `pow` has to be.
const LARGEST_PRODUCT: f64 = 8.0;

#[derive(Clone, Copy)]
pub enum Operand<'a> {
    Array(&'a Array),
    /// A number beside an array of reals.
    Real(f64),
}

impl Array {
    #[inline]
    pub(crate) fn lazy(
        engine: &Rc<Engine>,
        host: &dyn Host,
        (kind, ty, shape): (Kind, Type, Shape),
        operands: Operands,
    ) -> Result<Self> {
        let node = Node::new(State::of(kind, &shape, operands), ty, shape, probe::site());
        if engine.backlog.admit(engine, &node) {
            engine.session(host)?.work_off(&node)?;
        }
        Ok(Self::of(engine, node))
    }

    fn then(&self, host: &dyn Host, kind: Kind, ty: Type, shape: &[usize]) -> Result<Self> {
        Self::lazy(&self.engine, host, (kind, ty, shape.into()), Operands::from_iter([self.node(host)?]))
    }

    /// 0, 1, 2 and so on, as longs.
    pub fn iota(engine: &Rc<Engine>, host: &dyn Host, count: usize) -> Result<Self> {
        check_shape(&[count])?;
        Self::lazy(engine, host, (Kind::Iota, Type::Long, Shape::from_slice(&[count])), Operands::new())
    }

    /// A number as an array without dimensions, of the type of this one, which has reals. It is to be an operand.
    #[inline]
    pub fn number(&self, real: f64) -> Self {
        Self::of(&self.engine, self.engine.constants.real(real, self.ty))
    }

    pub fn copy(&self, host: &dyn Host) -> Result<Self> {
        self.then(host, Kind::Map(Operation::Copy), self.ty, self.shape())
    }

    /// Neither type is complex, unless they are the same.
    pub fn cast(&self, host: &dyn Host, ty: Type) -> Result<Self> {
        match (self.ty, ty) {
            (from, to) if from == to => self.copy(host),
            (Type::Half, Type::Float) | (Type::Float | Type::Double, Type::Half) => self.convert(host, ty),
            (Type::Half, _) | (_, Type::Half) => self.convert(host, Type::Float)?.convert(host, ty),
            _ => self.convert(host, ty),
        }
    }

    fn convert(&self, host: &dyn Host, ty: Type) -> Result<Self> {
        assert!(self.ty.part().or(ty.part()).is_none(), "a complex number is cast by its parts");
        self.then(host, Kind::Map(Operation::Cast), ty, self.shape())
    }

    /// An elementwise operation. All operands but a mask that chooses must have one type, and numbers take this array's.
    pub fn map(&self, host: &dyn Host, kind: Kind, operands: &[Operand<'_>]) -> Result<Self> {
        let (mut nodes, mut shape) = (Operands::new(), Shape::new());
        for operand in operands {
            let node = match operand {
                Operand::Array(array) => array.node(host)?,
                Operand::Real(number) => self.engine.constants.real(*number, self.ty),
            };
            if shape.is_empty() {
                shape = Shape::from_slice(&node.shape);
            } else if !node.shape.is_empty() && node.shape.iter().ne(&shape) {
                shape = common_shape(&shape, &node.shape)?;
            }
            nodes.push(node);
        }
        let ty = result_type(&kind, &nodes);
        Self::lazy(&self.engine, host, (kind, ty, shape), nodes)
    }

    /// Of reals. A small whole or half exponent takes a few products, where `pow` takes as long as dozens.
    pub fn power(&self, host: &dyn Host, exponent: f64) -> Result<Self> {
        use Operand::{Array, Real};
        let map = |operation, operands: &[Operand<'_>]| self.map(host, Kind::Map(operation), operands);
        let halves = 2.0 * exponent.abs();
        if halves.fract() != 0.0 || halves == 0.0 || exponent.abs() > LARGEST_PRODUCT {
            return map(Operation::Pow, &[Array(self), Real(exponent)]);
        }
        let halves = halves as u32;
        if halves % 2 == 0 && exponent > 0.0 {
            return self.whole_power(host, halves / 2);
        } else if halves % 2 == 0 {
            return map(Operation::Div, &[Real(1.0), Array(self)])?.whole_power(host, halves / 2);
        }
        // `pow` takes -0 and minus infinity for their opposites, where a square root does not.
        let is_least = map(Operation::Eq, &[Array(self), Real(f64::NEG_INFINITY)])?;
        let unsigned_zeros = map(Operation::Add, &[Array(self), Real(0.0)])?;
        let base = map(Operation::Where, &[Array(&is_least), Real(f64::INFINITY), Array(&unsigned_zeros)])?;
        let function = if exponent > 0.0 { Function::Sqrt } else { Function::Rsqrt };
        let root = self.map(host, Kind::Call(function), &[Array(&base)])?;
        match halves {
            1 => Ok(root),
            _ if exponent > 0.0 => map(Operation::Mul, &[Array(&base.whole_power(host, halves / 2)?), Array(&root)]),
            3 => root.whole_power(host, 3),
            _ => map(Operation::Pow, &[Array(self), Real(exponent)]),
        }
    }

    fn whole_power(&self, host: &dyn Host, exponent: u32) -> Result<Self> {
        let times =
            |one: &Self, other: &Self| self.map(host, Kind::Map(Operation::Mul), &[one, other].map(Operand::Array));
        match exponent {
            1 => self.copy(host),
            2 => times(self, self),
            _ if exponent % 2 == 0 => times(self, self)?.whole_power(host, exponent / 2),
            _ => times(&self.whole_power(host, exponent - 1)?, self),
        }
    }

    /// Over neighbouring axes, which go unless they are kept with one element. Only a sum or a product may be of nothing.
    pub fn reduce(&self, host: &dyn Host, reduction: Reduction, axes: Range<usize>, keeps_axes: bool) -> Result<Self> {
        assert!(self.ty.has_arithmetic(), "what is reduced has arithmetic");
        let (line, ty) = (Line::along(self.shape(), axes.clone()), self.ty);
        let kept = std::iter::repeat_n(&1, if keeps_axes { axes.len() } else { 0 });
        let shape: Shape =
            self.shape()[..axes.start].iter().chain(kept).chain(&self.shape()[axes.end..]).copied().collect();
        match line.length {
            0 => {
                Self::constant(&self.engine, u64::from(reduction == Reduction::Prod), Type::Int, shape)?.cast(host, ty)
            }
            _ => self.then(
                host,
                Kind::Reduce(reduction, line),
                if reduction.gives_position() { Type::Long } else { ty },
                &shape,
            ),
        }
    }

    /// The running sums or products along an axis.
    pub fn scan(&self, host: &dyn Host, reduction: Reduction, axis: usize) -> Result<Self> {
        assert!(self.ty.has_arithmetic(), "what is scanned has arithmetic");
        self.then(host, Kind::Scan(reduction, Line::along(self.shape(), axis..axis + 1)), self.ty, self.shape())
    }

    /// The rows at these positions, which are longs.
    pub fn gather(&self, host: &dyn Host, positions: &Self) -> Result<Self> {
        let (rows, shape) = (self.shape()[0], Shape::from_vec([positions.shape(), &self.shape()[1..]].concat()));
        check_shape(&shape)?;
        assert!(positions.ty == Type::Long && (rows > 0 || shape.contains(&0)), "the positions are of rows");
        let operands = Operands::from_iter([self.node(host)?, positions.node(host)?]);
        Self::lazy(&self.engine, host, (Kind::Gather { rows }, self.ty, shape), operands)
    }
}

fn common_shape(one: &[usize], other: &[usize]) -> Result<Shape> {
    let refusal = || Error::Shape(format!("the shapes {one:?} and {other:?} cannot be broadcast together"));
    broadcast(one, other).ok_or_else(refusal).and_then(|shape| check_shape(&shape).map(|()| shape))
}

#[inline]
fn result_type(kind: &Kind, operands: &[Rc<Node>]) -> Type {
    let alike = &operands[usize::from(*kind == Kind::Map(Operation::Where))..];
    let ty = alike[0].ty;
    let (arity, takes, result) = match kind {
        Kind::Map(operation) => (operation.arity(), operation.takes(ty), operation.result(ty)),
        Kind::Call(function) => (function.arity(), ty.is_real(), ty),
        _ => (0, false, ty),
    };
    assert!(takes && arity == operands.len() && alike.iter().all(|node| node.ty == ty), "{kind:?} has wrong operands");
    result
}
