//! Matrix products, by NumPy's rules: the last two axes are a matrix's, and a vector's one axis is dropped.

use crate::array::check_shape;
use crate::node::Operands;
use crate::{Array, Error, Host, Result};
use clverbs_compiler::{Kind, Line, Reduction, Shape, broadcast};

impl Array {
    pub fn product_shape(&self, other: &Self) -> Result<Shape> {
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

    /// Of arrays of one type, as a sum like any other.
    pub fn product(&self, host: &dyn Host, other: &Self) -> Result<Self> {
        assert_eq!(self.ty, other.ty, "the operands of a product have one type");
        let shape = self.product_shape(other)?;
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
