//! Matrix products, by NumPy's rules: the last two axes are a matrix's, and a vector's one axis is dropped.

use crate::array::check_shape;
use crate::node::{Node, Operands};
use crate::{Array, Error, Host, Result};
use clverbs_compiler::{Kind, Layout, Line, Operation, Product, Reduction, Shape, Sides, Type, broadcast};

impl Array {
    fn product_shape(&self, other: &Self) -> Result<Shape> {
        let (left, right) = (self.shape(), other.shape());
        let refusal =
            |reason: &str| Error::Shape(format!("matmul cannot multiply shapes {left:?} and {right:?}: {reason}"));
        let [(left_stack, left_matrix), (right_stack, right_matrix)] =
            [left, right].map(|shape| shape.split_at(shape.len().saturating_sub(2)));
        let (Some((row, rows)), Some((column, columns))) = (left_matrix.split_last(), right_matrix.split_first())
        else {
            return Err(refusal("each needs an axis"));
        };
        if row != column {
            return Err(refusal(&format!("rows of {row} meet columns of {column}")));
        }
        let mut shape = broadcast(left_stack, right_stack).ok_or_else(|| refusal("their stacks do not broadcast"))?;
        shape.extend(rows.iter().chain(columns).copied());
        check_shape(&shape).map(|()| shape)
    }

    /// Of arrays of one type. Halves give floats.
    pub fn product(&self, host: &dyn Host, other: &Self, allows_tf32: bool) -> Result<Self> {
        assert!(self.ty == other.ty && self.ty.part().is_none(), "the operands of a product have one real type");
        let mut shape = self.product_shape(other)?;
        let Some((left, product, parts)) = self.as_large_product(other) else {
            return match self.ty {
                Type::Half => self.cast(host, Type::Float)?.dot(host, &other.cast(host, Type::Float)?, shape),
                _ => self.dot(host, other, shape),
            };
        };
        let ty = if self.ty == Type::Half { Type::Float } else { self.ty };
        let operands = Operands::from_iter([self.view(left)?.node(host)?, other.node(host)?]);
        let kind = Kind::Product(Product { allows_tf32, ..product });
        if parts == 1 {
            return Self::lazy(&self.engine, host, (kind, ty, shape), operands);
        }
        shape.insert(0, parts);
        Self::lazy(&self.engine, host, (kind, ty, shape), operands)?.reduce(host, Reduction::Sum, 0..1, false)
    }

    /// This operand's layout, the product, and the parts of its sums. A stack times one matrix is one tall product.
    fn as_large_product(&self, other: &Self) -> Option<(Layout, Product, usize)> {
        let mut left = self.layout.clone();
        if left.shape.len() < 2 || other.shape().len() < 2 || self.size() == 0 || other.size() == 0 {
            return None;
        }
        if left.shape.len() > 2 && other.shape().iter().rev().skip(2).all(|&length| length == 1) {
            let mut rows = Layout::from_axes(left.axes().take(left.shape.len() - 1), left.offset).merged();
            rows.push(left.axes().next_back()?);
            left = if rows.shape.len() == 2 { rows } else { left };
        }
        let sides = Sides::of(&left.shape, other.shape());
        let product = Product::suiting(&sides, self.ty, &self.engine.settings.target)?;
        Some((left, product, product.parts(&sides)))
    }

    /// Adds `factor` times a product to the first of three stacks of blocks, in place. Each is a layout of `ty`s in an
    /// array that no expression reads, and the first overlaps neither of the others.
    pub fn add_product(
        host: &dyn Host,
        blocks: [(&Self, Layout); 3],
        ty: Type,
        factor: f64,
        is_lower: bool,
    ) -> Result<()> {
        let [(target, layout), (_, left), (_, right)] = &blocks;
        let sides = Sides::of(&left.shape, &right.shape);
        assert!(
            ty.is_real() && *layout.shape == [&sides.stack[..], &[sides.m, sides.n]].concat(),
            "a product's blocks fit"
        );
        let session = target.engine.session(host)?;
        let mut nodes = Operands::new();
        for (array, layout) in &blocks {
            let (lease, (low, high)) = (session.current_buffer(&*array.base()?)?, layout.extent());
            let count = lease.memory.size() / ty.size();
            assert!(low >= 0 && high < count as isize, "a block is within its array");
            nodes.push(Node::stored(lease, ty, Shape::from_slice(&[count])).view(layout));
        }
        let node = |kind, operands: [_; 2]| Node::pending(kind, ty, &layout.shape, operands);
        let product =
            node(Kind::Product(Product { is_lower, ..Product::whole(&sides) }), [nodes[1].clone(), nodes[2].clone()]);
        let scaled = node(Kind::Map(Operation::Mul), [product, target.engine.constants.real(factor, ty)]);
        let sum = node(Kind::Map(Operation::Add), [nodes[0].clone(), scaled]);
        session.store(&session.current_buffer(&*target.base()?)?, layout, Vec::new(), &[&sum])
    }

    /// As a sum like any other.
    fn dot(&self, host: &dyn Host, other: &Self, shape: Shape) -> Result<Self> {
        // The terms lie along the last axis but one, for which a vector needs no new axis on the right.
        let (mut left, mut right) = (self.layout.clone(), other.layout.clone());
        left.push((1, 0));
        if right.shape.len() == 1 {
            right.push((1, 0));
        } else if left.shape.len() > 2 {
            right.shape.insert(right.shape.len() - 2, 1);
            right.strides.insert(right.strides.len() - 2, 0);
        }
        let space = broadcast(&left.shape, &right.shape).expect("the shapes of a product fit");
        let line = Line::along(&space, space.len() - 2..space.len() - 1);
        if line.length == 0 {
            return Self::constant(&self.engine, 0, self.ty, shape);
        }
        check_shape(&[space.iter().fold(1usize, |count, &length| count.saturating_mul(length))])?;
        let operands = Operands::from_iter([self.view(left)?.node(host)?, other.view(right)?.node(host)?]);
        Self::lazy(&self.engine, host, (Kind::Reduce(Reduction::Dot, line), self.ty, shape), operands)
    }
}
