//! Tiling for a CPU. Its compiler vectorises no call of a function and no sum of reals, so the vectors are explicit.

use super::{LANES, Spread, Tiling};
use crate::Target;
use crate::index::{VarId, VarSet};
use crate::lower::{Expression, Kernel};

/// Work that takes a core much longer to do than to be handed.
const TASK: f64 = 200_000.0;
const TASKS_PER_UNIT: usize = 16;
/// The vectors of totals that leave registers for the operands.
const TOTALS: usize = 8;
/// The rows of a tile that reads an array across its own.
const TRANSPOSED_ROWS: usize = 32;

pub fn tile(kernel: &Kernel, mut tiling: Tiling, target: &Target) -> Tiling {
    tiling.vectors = vector_vars(kernel, &tiling);
    let fast = kernel.axes.iter().find(|&axis| tiling.vectors.has(axis));
    let transposed = fast.and_then(|axis| kernel.transposed_axis(axis)).filter(|_| kernel.loops().is_empty());
    let reusing: Vec<_> = kernel.reusing_axes(tiling.shared).filter(|&axis| Some(axis) != fast).collect();

    if let Some(axis) = fast {
        let wanted = if transposed.is_some() || !reusing.is_empty() { 2 } else { 4 };
        let has_short_loop = !(kernel.loops() - tiling.shared).is_empty();
        tiling.spread(kernel, axis, if has_short_loop { 1 } else { wanted.min(kernel.vars[axis].extent / LANES) });
    }
    for axis in reusing {
        let room = TOTALS / tiling.copies(kernel.axes | VarSet::of(kernel.row));
        tiling.spread(kernel, axis, room.min(4));
    }
    let totals = tiling.copies(kernel.axes);
    tiling.shared.iter().for_each(|var| tiling.spread(kernel, var, 4 / totals));

    let order = kernel.parts_last(transposed, tiling.shared);
    tiling.number_tiles(kernel, &order, |axis| if Some(axis) == transposed { TRANSPOSED_ROWS } else { 1 });
    let tasks = ((kernel.work() / TASK) as usize).clamp(1, TASKS_PER_UNIT * target.compute_units);
    Tiling { tiles_per_group: tiling.tiles().div_ceil(tasks), ..tiling }
}

/// One axis, or all the long loops, or nothing: whichever takes the fewest instructions.
fn vector_vars(kernel: &Kernel, tiling: &Tiling) -> VarSet {
    let axes = kernel.tileable_axes().filter(|&axis| kernel.vars[axis].extent >= LANES).map(|axis| VarSet::of([axis]));
    let choices = axes.chain([tiling.shared, VarSet::NONE]).map(|vars| (vars, instructions(kernel, vars)));
    choices.min_by(|one, other| one.1.total_cmp(&other.1)).map_or(VarSet::NONE, |(vars, _)| vars)
}

fn instructions(kernel: &Kernel, vectors: VarSet) -> f64 {
    let lanes = LANES as f64;
    let times = |free: VarSet| kernel.times(free) / if (free | kernel.axes).meets(vectors) { lanes } else { 1.0 };
    let arithmetic = kernel.values.iter().zip(&kernel.free).map(|(value, &free)| match value.expression {
        Expression::Reduce(_, var) if vectors.has(var) => times(free | VarSet::of([var])) + lanes * times(free),
        Expression::Reduce(_, var) => times(free | VarSet::of([var])),
        _ => value.work() * times(free),
    });
    // Lanes that do not lie side by side are moved one by one.
    let moves = kernel.accesses().map(|(access, free)| {
        let is_scattered = vectors.iter().any(|var| !(0..=1).contains(&access.index.stride(var)));
        times(free) * if is_scattered { 2.0 * lanes } else { 1.0 }
    });
    arithmetic.chain(moves).sum()
}

impl Tiling {
    fn spread(&mut self, kernel: &Kernel, var: VarId, wanted: usize) {
        let copies = self.most_copies(kernel, var, wanted);
        self.spreads[var] = Spread { copies, step: self.lanes(VarSet::of([var])), is_unrolled: false };
    }
}
