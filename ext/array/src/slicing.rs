//! Views.

use crate::array::check_shape;
use crate::{Array, Error, Host, Result};
use clverbs_compiler::{Layout, Shape};

/// What one index takes of an axis. Positions below 0 count from the end.
#[derive(Clone, Copy)]
pub enum Selector {
    At(isize),
    Range {
        first: Option<isize>,
        last: Option<isize>,
        excludes_last: bool,
        step: isize,
    },
    /// A new axis of one element.
    New,
}

pub enum Refusal {
    TooMany,
    /// Which selector, and on which axis.
    Outside(usize, usize),
}

impl Selector {
    pub const ALL: Self = Self::Range { first: None, last: None, excludes_last: false, step: 1 };

    /// The first position, and unless the axis goes, how many are taken and their step. As with Ruby's Arrays, a range
    /// may end past the axis but not start there.
    fn resolve(self, length: isize) -> Option<(isize, Option<(usize, isize)>)> {
        let from_start = |position: isize| if position < 0 { position + length } else { position };
        let Self::Range { first, last, excludes_last, step } = self else {
            let Self::At(position) = self else { return None };
            return (0..length).contains(&from_start(position)).then(|| (from_start(position), None));
        };
        let first = first.map(from_start);
        let last = last.map(|last| from_start(last) - if excludes_last { step.signum() } else { 0 });
        let (first, last) = match step {
            1.. => (
                Some(first.unwrap_or(0)).filter(|first| (0..=length).contains(first))?,
                last.unwrap_or(length).min(length - 1),
            ),
            _ => (Some(first.unwrap_or(length)).filter(|first| *first >= 0)?.min(length - 1), last.unwrap_or(0).max(0)),
        };
        let count = (((last - first) * step.signum()).div_euclid(step.abs()) + 1).max(0);
        Some((first, Some((count as usize, if count > 1 { step } else { 1 }))))
    }
}

impl Array {
    /// The axes that the selectors leave out are taken whole.
    pub fn slice(&self, selectors: &[Selector]) -> Result<Result<Self, Refusal>> {
        let mut axes = self.layout.axes().enumerate();
        let mut part = Layout { offset: self.layout.offset, ..Layout::dense(&[]) };
        for (number, selector) in selectors.iter().enumerate() {
            let kept = if let Selector::New = selector {
                Some((1, 0))
            } else {
                let Some((axis, (length, stride))) = axes.next() else { return Ok(Err(Refusal::TooMany)) };
                let Some((first, kept)) = selector.resolve(length as isize) else {
                    return Ok(Err(Refusal::Outside(number, axis)));
                };
                part.offset += first * stride;
                kept.map(|(count, step)| (count, step * stride))
            };
            kept.into_iter().for_each(|axis| part.push(axis));
        }
        axes.for_each(|(_, axis)| part.push(axis));
        check_shape(&part.shape)?;
        self.view(if part.size() == 0 { Layout::dense(&part.shape) } else { part }).map(Ok)
    }

    pub fn transpose(&self, axes: &[usize]) -> Result<Self> {
        let count = self.shape().len();
        if axes.len() != count || !(0..count).all(|axis| axes.contains(&axis)) {
            return Err(Error::Shape(format!("{axes:?} are not an order of the axes of the shape {:?}", self.shape())));
        }
        self.view(self.layout.transposed(axes))
    }

    /// All that it is a view of, as a vector, and its own place in that. None unless reading that vector costs nothing.
    pub fn storage(&self) -> Result<Option<(Self, &Layout)>> {
        let base = self.base()?;
        let is_at_hand = base.node().is_stored() && !base.is_lent();
        is_at_hand.then(|| Ok((self.view(Layout::dense(&[base.node().size()]))?, &self.layout))).transpose()
    }

    /// The elements whose positions along the last two axes are equal.
    pub fn diagonal(&self) -> Result<Self> {
        let mut axes: Vec<_> = self.layout.axes().collect();
        let [(columns, across), (rows, down)] = [(); 2].map(|()| axes.pop().expect("a matrix has two axes"));
        axes.push((rows.min(columns), down + across));
        self.view(Layout::from_axes(axes, self.layout.offset))
    }

    /// A view if the elements lie in order, and otherwise a copy.
    pub fn reshape(&self, host: &dyn Host, shape: Shape) -> Result<Self> {
        check_shape(&shape)?;
        let layout = Layout::dense(&shape);
        if layout.size() != self.size() {
            return Err(Error::Shape(format!("an array of shape {:?} cannot be reshaped to {shape:?}", self.shape())));
        }
        match self.is_contiguous() {
            true => self.view(Layout { offset: self.layout.offset, ..layout }),
            false => self.copy(host)?.view(layout),
        }
    }
}
