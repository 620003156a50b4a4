//! Seeded choices, and the shapes and layouts that are made of them.

use crate::{Layout, Shape};
use std::ops::Range;

/// SplitMix64.
pub struct Random(pub u64);

/// A generator for each seed.
pub fn seeds(usual: u64) -> impl Iterator<Item = Random> {
    let count = std::env::var("CLVERBS_SEEDS").map_or(usual, |count| count.parse().expect("a number of seeds"));
    (0..count).map(Random)
}

impl Random {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ (bits >> 31)) % limit as u64) as usize
    }

    pub fn within(&mut self, range: Range<isize>) -> isize {
        range.start + self.below(range.len()) as isize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// Of up to three axes.
    pub fn shape(&mut self, lengths: &[usize]) -> Shape {
        (0..self.pick(&[0, 1, 1, 2, 2, 2, 3, 3])).map(|_| self.pick(lengths)).collect()
    }

    /// A shape that broadcasts to this one.
    pub fn narrowed(&mut self, shape: &[usize]) -> Shape {
        let dropped = if self.one_in(3) { self.below(shape.len() + 1) } else { 0 };
        shape[dropped..].iter().map(|&length| if self.one_in(3) { 1 } else { length }).collect()
    }

    /// Another shape of the same size.
    pub fn reshaped(&mut self, shape: &[usize]) -> Shape {
        let (mut left, mut lengths) = (shape.iter().product::<usize>(), Shape::new());
        for _ in 0..self.below(3) {
            let divisors: Vec<_> = (1..=left).filter(|divisor| left % divisor == 0).collect();
            let length = self.pick(&divisors);
            lengths.push(length);
            left /= length;
        }
        lengths.push(left);
        lengths
    }

    /// What slicing and transposing may make of a row-major array.
    pub fn slice(&mut self, shape: &[usize]) -> Layout {
        let (mut axes, mut offset) = (Vec::new(), 0);
        for (length, stride) in Layout::dense(shape).axes() {
            let first = if self.one_in(3) { self.below(length) } else { 0 };
            let step = self.pick(&[1, 1, 1, 1, 2, 3]);
            let most = (length - first).div_ceil(step);
            let count = if self.one_in(4) { 1 + self.below(most) } else { most };
            let (first, step) =
                if self.one_in(6) { (length - 1 - first, -(step as isize)) } else { (first, step as isize) };
            offset += first as isize * stride;
            if count > 1 || self.one_in(2) {
                let at = if self.one_in(3) { self.below(axes.len() + 1) } else { axes.len() };
                axes.insert(at, (count, step * stride));
            }
        }
        Layout::from_axes(axes, offset)
    }

    /// With any strides at all, so that its elements may repeat or interleave.
    pub fn layout(&mut self) -> Layout {
        let shape = self.shape(&[1, 2, 3, 4]);
        let mut layout = Layout { offset: self.within(-4..12), ..Layout::dense(&shape) };
        for stride in &mut layout.strides {
            *stride = if self.one_in(2) { self.within(-7..8) } else { *stride };
        }
        layout
    }
}
