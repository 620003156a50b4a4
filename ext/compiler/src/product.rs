//! Matrix products that are large enough for a kernel of their own. Any other is a reduction like the rest.

use crate::tiling::strip;
use crate::{Shape, Target, Type, broadcast};

/// With fewer terms to a sum, or rows or columns, a GPU's tiles are mostly overhead.
const SHORTEST_SIDE: usize = 32;
/// The multiplications for each of a GPU's compute units.
const LEAST_WORK: f64 = (1 << 17) as f64;
/// The elements of a GPU's smallest tile.
const TILE: usize = 64 * 64;
/// A shorter part of a sum does not pay for the launch that adds the parts. In a longer one, tensor cores drift.
const SHORTEST_SPAN: usize = 512;
const LONGEST_SPAN: usize = 1 << 15;

/// Of two stacks of matrices that broadcast together. Halves give floats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Product {
    /// The terms of each part of a sum. Where there are several parts, they are the result's first axis.
    pub span: usize,
    /// Whether floats may be rounded to 11 bits before they are multiplied.
    pub allows_tf32: bool,
    /// Whether what is above the diagonal may be left out.
    pub is_lower: bool,
    /// For each operand, whether it is a view of an input whose start is a multiple of [`Self::ALIGNMENT`] bytes.
    pub aligned_starts: [bool; 2],
}

/// The sizes of a product: each matrix of the `stack` is `m` by `n` sums of `k` terms.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sides {
    pub stack: Shape,
    pub m: usize,
    pub n: usize,
    pub k: usize,
}

impl Sides {
    pub fn of(left: &[usize], right: &[usize]) -> Self {
        let ([left @ .., m, k], [right @ .., _, n]) = (left, right) else { panic!("a matrix has two axes") };
        Self { stack: broadcast(left, right).expect("the stacks broadcast"), m: *m, n: *n, k: *k }
    }

    pub fn matrices(&self) -> usize {
        self.stack.iter().product()
    }

    pub fn work(&self) -> f64 {
        [self.matrices(), self.m, self.n, self.k].iter().map(|&size| size as f64).product()
    }

    pub(crate) fn tiles(&self, [height, width]: [usize; 2]) -> usize {
        self.matrices() * self.m.div_ceil(height) * self.n.div_ceil(width)
    }
}

impl Product {
    pub const ALIGNMENT: usize = 16;

    /// With each sum in one part.
    pub fn whole(sides: &Sides) -> Self {
        Self { span: sides.k, allows_tf32: false, is_lower: false, aligned_starts: [false; 2] }
    }

    /// The product of such sides, or none where a reduction is the better way. On a GPU, the sums are cut into parts where too few tiles would be left
    /// to fill it.
    pub fn suiting(sides: &Sides, ty: Type, target: &Target) -> Option<Self> {
        let (shortest, units) = (sides.m.min(sides.n), target.compute_units);
        if !target.is_gpu {
            let shape @ [_, width] = strip(ty);
            let is_filled = sides.k >= SHORTEST_SIDE && shortest >= width && sides.tiles(shape) >= units;
            return is_filled.then(|| Self::whole(sides));
        }
        if shortest.min(sides.k) < SHORTEST_SIDE || sides.work() < LEAST_WORK * units as f64 {
            return None;
        }
        let filling = 2 * units / (sides.matrices() * sides.m * sides.n).div_ceil(TILE);
        let parts = filling.min(sides.k / SHORTEST_SPAN).max(sides.k.div_ceil(LONGEST_SPAN));
        Some(Self { span: sides.k.div_ceil(parts).next_multiple_of(64), ..Self::whole(sides) })
    }

    pub fn parts(&self, sides: &Sides) -> usize {
        sides.k.div_ceil(self.span)
    }
}
