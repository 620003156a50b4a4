//! Shapes, and where a view's elements lie in what it views.

use smallvec::{SmallVec, smallvec};
use std::collections::BTreeMap;

/// The length of each axis, from the one that varies slowest.
pub type Shape = SmallVec<[usize; 4]>;

/// What two shapes stretch to, by NumPy's rule.
pub fn broadcast(one: &[usize], other: &[usize]) -> Option<Shape> {
    let (long, short) = if one.len() >= other.len() { (one, other) } else { (other, one) };
    let mut shape = Shape::from_slice(long);
    for (length, &other) in shape.iter_mut().rev().zip(short.iter().rev()) {
        if *length == 1 {
            *length = other;
        } else if other != 1 && other != *length {
            return None;
        }
    }
    Some(shape)
}

/// Strides and the offset count elements, in the row-major order of what is viewed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub shape: Shape,
    pub strides: SmallVec<[isize; 4]>,
    pub offset: isize,
}

impl Layout {
    /// Row-major, with no gaps.
    #[inline]
    pub fn dense(shape: &[usize]) -> Self {
        let mut strides: SmallVec<[isize; 4]> = smallvec![1; shape.len()];
        for axis in (1..shape.len()).rev() {
            strides[axis - 1] = strides[axis] * shape[axis] as isize;
        }
        Self { shape: Shape::from_slice(shape), strides, offset: 0 }
    }

    pub fn from_axes(axes: impl IntoIterator<Item = (usize, isize)>, offset: isize) -> Self {
        let (shape, strides) = axes.into_iter().unzip();
        Self { shape, strides, offset }
    }

    /// Adds an innermost axis.
    pub fn push(&mut self, (length, stride): (usize, isize)) {
        self.shape.push(length);
        self.strides.push(stride);
    }

    pub fn size(&self) -> usize {
        self.shape.iter().product()
    }

    /// The length and the stride of each axis.
    pub fn axes(&self) -> impl DoubleEndedIterator<Item = (usize, isize)> {
        self.shape.iter().copied().zip(self.strides.iter().copied())
    }

    /// The same elements in the same order, in as few axes as can be.
    pub fn merged(&self) -> Self {
        let mut axes = SmallVec::<[(usize, isize); 4]>::new();
        for (length, stride) in self.axes().filter(|&(length, _)| length != 1) {
            match axes.last_mut() {
                Some(outer) if outer.1 == stride * length as isize => *outer = (outer.0 * length, stride),
                _ => axes.push((length, stride)),
            }
        }
        Self::from_axes(axes, self.offset)
    }

    #[inline]
    pub fn is_contiguous(&self) -> bool {
        let next = |run: isize, (length, stride)| (length == 1 || stride == run).then(|| run * length as isize);
        self.axes().rev().try_fold(1, next).is_some() || self.size() == 0
    }

    /// Whether the elements are just what a kernel finds at the start of the buffer.
    pub fn is_plain(&self) -> bool {
        self.offset == 0 && self.is_contiguous()
    }

    /// Stretched to a shape that its own broadcasts to.
    pub fn broadcast_to(&self, shape: &[usize]) -> Self {
        let own = self.axes().map(|(length, stride)| if length == 1 { 0 } else { stride });
        let strides = std::iter::repeat_n(0, shape.len() - self.shape.len()).chain(own).collect();
        Self { shape: Shape::from_slice(shape), strides, offset: self.offset }
    }

    pub fn transposed(&self, axes: &[usize]) -> Self {
        Self::from_axes(axes.iter().map(|&axis| (self.shape[axis], self.strides[axis])), self.offset)
    }

    /// The least and the greatest place of an element.
    pub fn extent(&self) -> (isize, isize) {
        let reaches = self.axes().map(|(length, stride)| (length as isize - 1) * stride);
        reaches.fold((self.offset, self.offset), |(low, high), reach| (low + reach.min(0), high + reach.max(0)))
    }

    /// Whether an element is in both, which is so if their difference reaches 0.
    pub fn overlaps(&self, other: &Self) -> bool {
        let mut reaches = BTreeMap::new();
        for (length, stride) in self.axes().chain(other.axes()).filter(|&(length, stride)| length > 1 && stride != 0) {
            *reaches.entry(stride.abs()).or_default() += length as isize - 1;
        }
        let axes: Vec<_> = reaches.into_iter().rev().collect();
        self.size() > 0 && other.size() > 0 && is_sum_of(other.extent().1 - self.extent().0, &axes)
    }

    /// The rest of the first `count` places, of a layout that slicing and transposing have made.
    pub fn complement(&self, count: usize) -> Vec<Self> {
        let (low, high) = self.extent();
        let mut axes: Vec<_> = self.axes().map(|(length, stride)| (length, stride.abs())).collect();
        axes.retain(|&(length, _)| length > 1);
        axes.sort_by_key(|&(_, stride)| -stride);

        let run = |start: isize, end: isize| Self::from_axes([((end - start) as usize, 1)], start);
        let mut gaps = vec![run(0, low), run(high + 1, count as isize)];
        let mut covered = 1;
        while let Some((length, stride)) = axes.pop() {
            let between = [(length - 1, stride), ((stride - covered) as usize, 1)];
            gaps.push(Self::from_axes(axes.iter().copied().chain(between), low + covered));
            covered += (length as isize - 1) * stride;
        }
        gaps.iter().filter(|gap| gap.size() > 0).map(Self::merged).collect()
    }
}

/// Whether some steps of each stride, up to its limit, add up to `distance`. The longest strides come first.
fn is_sum_of(distance: isize, axes: &[(isize, isize)]) -> bool {
    let Some((&(stride, most), rest)) = axes.split_first() else { return distance == 0 };
    let spacing = axes.iter().fold(0, |spacing, &(stride, _)| gcd(spacing, stride));
    let beyond_rest = distance - rest.iter().map(|(stride, most)| stride * most).sum::<isize>();
    let mut counts = (beyond_rest.max(0) + stride - 1) / stride..=distance.div_euclid(stride).min(most);
    distance % spacing == 0 && counts.any(|count| is_sum_of(distance - count * stride, rest))
}

fn gcd(a: isize, b: isize) -> isize {
    if b == 0 { a } else { gcd(b, a % b) }
}
