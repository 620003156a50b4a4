//! Places in an array, as linear functions of a kernel's loop variables.

use crate::Layout;
use smallvec::SmallVec;

pub type VarId = usize;

/// A loop variable, which counts from 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Var {
    pub extent: usize,
    /// If one work-item's loop takes only a part: which part, and the length of each.
    pub window: Option<(Index, usize)>,
}

impl Var {
    pub fn new(extent: usize) -> Self {
        Self { extent, window: None }
    }

    /// How many values it takes in one run of its loop.
    pub fn trips(&self) -> usize {
        self.window.as_ref().map_or(self.extent, |(_, span)| *span)
    }

    pub fn part_vars(&self) -> VarSet {
        self.window.as_ref().map_or(VarSet::NONE, |(part, _)| part.vars())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct VarSet(u64);

impl VarSet {
    pub const NONE: Self = Self(0);
    pub const CAPACITY: usize = 64;

    pub fn of(vars: impl IntoIterator<Item = VarId>) -> Self {
        Self(vars.into_iter().fold(0, |bits, var| bits | (1 << var)))
    }

    pub fn has(self, var: VarId) -> bool {
        (self.0 >> var) & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = VarId> {
        (0..(u64::BITS - self.0.leading_zeros()) as usize).filter(move |&var| self.has(var))
    }

    /// How often something runs that is inside the loops of all these.
    pub fn trips(self, vars: &[Var]) -> f64 {
        self.iter().map(|var| vars[var].trips() as f64).product()
    }
}

impl std::ops::BitOr for VarSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl std::ops::Sub for VarSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Index {
    pub offset: isize,
    /// Each variable with its stride, which is not 0, in the variables' order.
    pub terms: SmallVec<[(VarId, isize); 4]>,
}

impl Index {
    pub fn of(var: VarId) -> Self {
        Self::default().plus_var(var, 1)
    }

    pub fn vars(&self) -> VarSet {
        VarSet::of(self.terms.iter().map(|&(var, _)| var))
    }

    pub fn stride(&self, var: VarId) -> isize {
        self.terms.iter().find(|(own, _)| *own == var).map_or(0, |&(_, stride)| stride)
    }

    /// The variable, if the index is nothing else.
    pub fn as_var(&self) -> Option<VarId> {
        self.terms.first().map(|&(var, _)| var).filter(|&var| *self == Self::of(var))
    }

    pub fn plus_var(mut self, var: VarId, stride: isize) -> Self {
        match self.terms.binary_search_by_key(&var, |&(own, _)| own) {
            Ok(at) => self.terms[at].1 += stride,
            Err(at) => self.terms.insert(at, (var, stride)),
        }
        self.terms.retain(|(_, stride)| *stride != 0);
        self
    }

    pub fn plus(mut self, other: &Self, factor: isize) -> Self {
        self.offset += other.offset * factor;
        other.terms.iter().fold(self, |sum, &(var, stride)| sum.plus_var(var, stride * factor))
    }

    /// Every place that it takes, as a view.
    pub fn layout(&self, vars: &[Var]) -> Layout {
        Layout::from_axes(self.terms.iter().map(|&(var, stride)| (vars[var].extent, stride)), self.offset)
    }

    /// Whether it takes each of the first `size` places once.
    pub fn covers(&self, size: usize, vars: &[Var]) -> bool {
        let mut axes: Vec<_> = self.layout(vars).axes().map(|(length, stride)| (length, stride.abs())).collect();
        axes.sort_by_key(|&(_, stride)| -stride);
        let sorted = Layout::from_axes(axes, 0);
        sorted.size() == size && sorted.is_contiguous() && self.layout(vars).extent().0 == 0
    }

    /// Its coordinates in a row-major array. There are none if a variable runs from one row into the next, since they
    /// would not be linear.
    pub fn coordinates(&self, shape: &[usize], vars: &[Var]) -> Option<Vec<Self>> {
        let (least, _) = self.layout(vars).extent();
        let dense = Layout::dense(shape);
        let coordinate = |(axis, (length, unit)): (usize, (usize, isize))| {
            let digit = |number: isize| if axis == 0 { number / unit } else { number / unit % length as isize };
            let mut coordinate = Self { offset: digit(least), ..Self::default() };
            for &(var, stride) in &self.terms {
                let step = digit(stride.abs()) * stride.signum();
                coordinate.offset -= step.min(0) * (vars[var].extent as isize - 1);
                coordinate = coordinate.plus_var(var, step);
            }
            (coordinate.layout(vars).extent().1 < length as isize).then_some(coordinate)
        };
        dense.axes().enumerate().map(coordinate).collect()
    }

    /// The place in what a view shows, if this is a place in the view.
    pub fn through(&self, view: &Layout, vars: &[Var]) -> Option<Self> {
        let view = view.merged();
        let coordinates = self.coordinates(&view.shape, vars)?;
        let start = Self { offset: view.offset, ..Self::default() };
        Some(coordinates.iter().zip(view.strides).fold(start, |sum, (coordinate, stride)| sum.plus(coordinate, stride)))
    }
}
