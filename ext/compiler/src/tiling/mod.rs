//! How a kernel's loops are spread over work-items, vector lanes and unrolled copies.
//!
//! The axes are cut into *tiles*, which are numbered. On a GPU a *team* of work-items takes each tile and shares out
//! its long loops. On a CPU a work-item takes a run of tiles, and one axis, or else the long loops, goes in vectors.

mod cpu;
mod gpu;
mod product;

use crate::index::{VarId, VarSet};
use crate::lower::Kernel;
use crate::schedule::TINY_ROW;
use crate::{SHORT, Target};
pub use product::{Method, ProductTiling, strip, sum_type};

/// The lanes of a CPU's vectors.
pub const LANES: usize = 8;
/// These bound the registers that a kernel wants, and the time that it takes to build.
const MOST_COPIES: usize = 64;
const MOST_STATEMENTS: usize = 640;
/// Below this much work, a kernel is shaped to suit any size, and so is built less often.
const LARGE: f64 = 65_536.0;

#[derive(Debug)]
pub struct Tiling {
    /// For each variable.
    pub spreads: Vec<Spread>,
    /// A tile's number, from its fastest digit.
    pub digits: Vec<Digit>,
    /// The variables that go in vectors.
    pub vectors: VarSet,
    /// The long loops.
    pub shared: VarSet,
    pub team: usize,
    /// Whether a team's work-items are neighbours, rather than those of neighbouring tiles.
    pub is_team_close: bool,
    pub group_size: usize,
    pub tiles_per_group: usize,
    pub is_large: bool,
    /// A matrix product has tiles of its own.
    pub product: Option<ProductTiling>,
}

/// The code for a variable is written out `copies` times, for values that are `step` apart.
#[derive(Clone, Copy, Debug)]
pub struct Spread {
    pub copies: usize,
    pub step: usize,
    /// For a loop: whether the copies take all of it, so that their values stay in registers for later use.
    pub is_unrolled: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Digit {
    pub var: VarId,
    pub count: usize,
    pub step: usize,
}

pub fn choose(kernel: &Kernel, target: &Target) -> Tiling {
    let tiling = Tiling::plain(kernel);
    match kernel.product() {
        Some((_, work)) => tiling.of_product(work, target),
        None if target.is_gpu => gpu::tile(kernel, tiling, target),
        None => cpu::tile(kernel, tiling, target),
    }
}

impl Tiling {
    /// One element a tile, with the short loops unrolled.
    fn plain(kernel: &Kernel) -> Self {
        let shared = VarSet::of(kernel.loops().iter().filter(|&var| kernel.vars[var].extent > SHORT));
        let mut tiling = Self {
            spreads: vec![Spread { copies: 1, step: 1, is_unrolled: false }; kernel.vars.len()],
            digits: Vec::new(),
            vectors: VarSet::NONE,
            shared,
            team: 1,
            is_team_close: true,
            group_size: 1,
            tiles_per_group: 1,
            is_large: kernel.work() >= LARGE,
            product: None,
        };
        let tiny_row = kernel.row.filter(|&row| kernel.vars[row].extent <= TINY_ROW);
        for var in tiny_row.into_iter().chain((kernel.loops() - shared - VarSet::of(tiny_row)).iter().rev()) {
            let copies = kernel.vars[var].extent;
            if Some(var) == tiny_row || tiling.has_room(kernel, var, copies) {
                tiling.spreads[var] = Spread { copies, step: 1, is_unrolled: true };
            }
        }
        tiling
    }

    pub fn tiles(&self) -> usize {
        self.product.map_or_else(|| self.digits.iter().map(|digit| digit.count).product(), |product| product.tiles)
    }

    /// How often a value with these variables is written out.
    pub fn copies(&self, vars: VarSet) -> usize {
        vars.iter().map(|var| self.spreads[var].copies).product()
    }

    pub fn lanes(&self, vars: VarSet) -> usize {
        if vars.meets(self.vectors) { LANES } else { 1 }
    }

    fn has_room(&self, kernel: &Kernel, var: VarId, copies: usize) -> bool {
        let each = kernel.free.iter().map(|&free| self.copies(free) * if free.has(var) { copies } else { 1 });
        // A call of a function is many statements once it is inlined.
        let statements =
            each.clone().zip(&kernel.values).map(|(copies, value)| copies * (1 + value.work() as usize / 4));
        each.max().unwrap_or(1) <= MOST_COPIES && statements.sum::<usize>() <= MOST_STATEMENTS
    }

    /// The most copies that fit, halving from `wanted`.
    fn most_copies(&self, kernel: &Kernel, var: VarId, wanted: usize) -> usize {
        let mut copies = if self.is_large { wanted.min(kernel.vars[var].trips()).max(1) } else { 1 };
        while copies > 1 && !self.has_room(kernel, var, copies) {
            copies /= 2;
        }
        copies
    }

    /// Numbers the tiles, along the axes in `order` from the fastest. An axis is walked in blocks of `block(axis)`
    /// tiles, which all the axes go through before any moves on to its next block.
    fn number_tiles(&mut self, kernel: &Kernel, order: &[VarId], block: impl Fn(VarId) -> usize) {
        let (mut inner, mut outer) = (Vec::new(), Vec::new());
        for &var in order {
            let (Spread { copies, step, .. }, block) = (self.spreads[var], block(var));
            // A tile's copies either lie side by side, or take turns with those of the others in its block.
            let width = copies * self.lanes(VarSet::of([var]));
            let is_interleaved = copies > 1 && step * copies > width;
            inner.push(Digit { var, count: block, step: if is_interleaved { 1 } else { width } });
            outer.push(Digit { var, count: kernel.vars[var].extent.div_ceil(block * width), step: block * width });
        }
        inner.retain(|digit| digit.count > 1);
        let is_only = |digit: &Digit| inner.iter().all(|other| other.var != digit.var);
        outer.retain(|digit| digit.count > 1 || is_only(digit));
        self.digits = [inner, outer].concat();
    }
}

impl Kernel {
    /// How often something with these variables runs, over the whole launch.
    fn times(&self, vars: VarSet) -> f64 {
        (vars | self.axes).trips(&self.vars)
    }

    fn work(&self) -> f64 {
        self.values.iter().zip(&self.free).map(|(value, &free)| value.work().max(1.0) * self.times(free)).sum()
    }

    /// The axes that may be unrolled or go in vectors, from the innermost. The others bound a loop.
    fn tileable_axes(&self) -> impl Iterator<Item = VarId> {
        self.vars.iter().fold(self.axes, |axes, var| axes - var.part_vars()).iter().rev()
    }

    /// The axes with `first` at the front, and then from the innermost.
    fn axes_from(&self, first: Option<VarId>) -> Vec<VarId> {
        first.into_iter().chain(self.axes.iter().rev().filter(|&axis| Some(axis) != first)).collect()
    }

    /// Likewise, but where tiles share what they read, the parts of a cut line come last: a part so stays in a cache.
    fn parts_last(&self, first: Option<VarId>, shared: VarSet) -> Vec<VarId> {
        let mut order = self.axes_from(first);
        if self.reusing_axes(shared).next().is_some() {
            order.sort_by_key(|&axis| self.tileable_axes().all(|other| other != axis));
        }
        order
    }

    /// The axes along which a long loop loads the same values again, as in a matrix product.
    fn reusing_axes(&self, shared: VarSet) -> impl Iterator<Item = VarId> {
        let has_long_row = self.row.is_some_and(|row| shared.has(row));
        let reuses = move |axis: &VarId| self.accesses().any(|(_, free)| free.meets(shared) && !free.has(*axis));
        self.tileable_axes().filter(move |_| !has_long_row).filter(reuses).take(2)
    }

    /// A short axis and a long one, if of the arrays that have both, one lies in order along each.
    fn interleaving_axes(&self) -> Option<(VarId, VarId)> {
        let (short, long): (Vec<_>, Vec<_>) = self.tileable_axes().partition(|&axis| self.vars[axis].extent <= SHORT);
        let lies_along = |axis: VarId, across: VarId| {
            self.accesses().any(|(access, _)| access.index.stride(axis) == 1 && access.index.stride(across) != 0)
        };
        let mut pairs = short.iter().flat_map(|&short| long.iter().map(move |&long| (short, long)));
        pairs.find(|&(short, long)| lies_along(short, long) && lies_along(long, short))
    }

    /// The axis along which an array lies in order, if that array is read across its rows along `fast`.
    fn transposed_axis(&self, fast: VarId) -> Option<VarId> {
        let is_long = |axis: &VarId| self.vars[*axis].extent > SHORT;
        let across = self.accesses().filter(|(access, _)| is_long(&fast) && access.index.stride(fast).abs() >= 16);
        let mut indices = across.map(|(access, _)| &access.index);
        indices.find_map(|index| self.tileable_axes().filter(is_long).find(|&axis| index.stride(axis).abs() == 1))
    }
}
