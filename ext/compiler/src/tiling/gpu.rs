//! Tiling for a GPU, on which neighbouring work-items must touch neighbouring addresses.

use super::{Spread, Tiling};
use crate::index::{VarId, VarSet};
use crate::lower::{Expression, Kernel};
use crate::{SHORT, Target};

/// The work-items that run in step, and the bytes that they fetch at once.
const WARP: usize = 32;
const CACHE_LINE: usize = 128;
/// This many neighbouring floats are the least that memory delivers.
const SECTOR: usize = 8;
/// The loads that a work-item has in flight, and the most elements of a row that it keeps in registers.
const LOADS: usize = 8;
const KEPT: usize = 16;

pub fn tile(kernel: &Kernel, mut tiling: Tiling, target: &Target) -> Tiling {
    tiling.group_size = target.group_size;
    let fast = fastest_axis(kernel, &tiling);
    if tiling.shared.is_empty() {
        tile_elements(kernel, &mut tiling, fast, target);
    } else {
        tile_lines(kernel, &mut tiling, fast, target);
        if local_bytes(kernel, &tiling) > target.local_memory {
            tiling = Tiling { group_size: target.group_size, ..Tiling::plain(kernel) };
            tiling.number_tiles(kernel, &kernel.axes_from(fast), |_| 1);
        }
    }
    Tiling { tiles_per_group: tiling.group_size / tiling.team, ..tiling }
}

/// The axis along which a warp touches the fewest cache lines, or none if it does better along the long loops.
fn fastest_axis(kernel: &Kernel, tiling: &Tiling) -> Option<VarId> {
    let lines = |along: VarSet, team: usize| -> f64 {
        let each = kernel.accesses().map(|(access, free)| {
            let stride = along.iter().map(|var| access.index.stride(var).unsigned_abs()).max().unwrap_or(0);
            let lines = (stride.saturating_mul(access.ty.size() * WARP) / CACHE_LINE).clamp(1, WARP);
            kernel.times(free) * (lines * if free.meets(tiling.shared) { 1 } else { team }) as f64
        });
        each.sum()
    };
    let axes = kernel.tileable_axes().map(|axis| (Some(axis), lines(VarSet::of([axis]), 1)));
    let loops = (!tiling.shared.is_empty()).then(|| (None, lines(tiling.shared, SECTOR)));
    axes.chain(loops).min_by(|one, other| one.1.total_cmp(&other.1))?.0
}

/// With no long loop, a work-item takes a few elements so as to have their loads in flight at once.
fn tile_elements(kernel: &Kernel, tiling: &mut Tiling, fast: Option<VarId>, target: &Target) {
    let order = kernel.axes_from(fast);
    let extent = |axis: VarId| kernel.vars[axis].extent;
    let is_narrow = kernel.accesses().all(|(access, _)| access.ty.size() <= 2);
    let spare = kernel.axes.trips(&kernel.vars) as usize / target.items_wanted();
    let wanted = (if is_narrow { LOADS } else { LOADS / 2 }).min(1 << spare.max(1).ilog2());
    let Some(fast) = fast else { return tiling.number_tiles(kernel, &order, |_| 1) };

    if let Some((short, long)) = kernel.interleaving_axes().filter(|_| tiling.is_large) {
        // Each work-item takes all of a short row, which on the other side lies a row apart.
        tiling.unroll(kernel, short, extent(short), 1);
        return tiling.number_tiles(kernel, &kernel.axes_from(Some(long)), |_| 1);
    }
    if let Some(other) = kernel.transposed_axis(fast).filter(|_| tiling.is_large) {
        // A warp takes a patch that has whole sectors either way, and a group takes whole cache lines.
        tiling.unroll(kernel, fast, WARP / SECTOR, SECTOR);
        return tiling.number_tiles(kernel, &order, |axis| match axis {
            _ if axis == fast => SECTOR,
            _ if axis == other => WARP,
            _ => 1,
        });
    }
    // Neighbouring rows of a stencil or a broadcast share what they load. So do all of a few planes.
    let is_broadcast = |rows: VarId| kernel.accesses().any(|(_, free)| free.has(fast) && !free.has(rows));
    let planes = order[1..].iter().find(|&&rows| extent(rows) <= SHORT && is_broadcast(rows) && spare >= extent(rows));
    let rows = order.get(1).filter(|&&rows| extent(rows) >= 4 * wanted).map(|&rows| (rows, wanted));
    if let Some((rows, copies)) = planes.map(|&rows| (rows, extent(rows))).or(rows).filter(|_| extent(fast) >= WARP) {
        tiling.unroll(kernel, rows, copies, 1);
        return tiling.number_tiles(kernel, &order, |_| 1);
    }
    let long = order.iter().copied().find(|&axis| extent(axis) >= 8 * wanted * target.group_size);
    let long = long.filter(|&axis| tiling.unroll(kernel, axis, wanted, target.group_size) > 1);
    tiling.number_tiles(kernel, &order, |axis| match long {
        Some(long) if long == axis => target.group_size,
        Some(_) if axis == fast => extent(axis),
        _ => 1,
    });
}

/// With long loops, a team is as large as it takes to fill the device.
fn tile_lines(kernel: &Kernel, tiling: &mut Tiling, fast: Option<VarId>, target: &Target) {
    let length = tiling.shared.iter().map(|var| kernel.vars[var].trips()).max().unwrap_or(1);
    let has_scan = kernel.values.iter().any(|value| matches!(value.expression, Expression::Scan(..)));
    let largest = match fast {
        None => target.group_size,
        Some(_) if has_scan => 1,
        Some(axis) => target.group_size / kernel.vars[axis].extent.next_power_of_two().min(SECTOR),
    };
    let largest = largest.min((length / 4).next_power_of_two()).max(1);

    let mut tiles = kernel.axes.trips(&kernel.vars) as usize;
    for axis in kernel.reusing_axes(tiling.shared) {
        let (extent, is_fast) = (kernel.vars[axis].extent, fast == Some(axis));
        let spare = (4 * tiles * largest / target.items_wanted()).min(if is_fast { extent / SECTOR } else { extent });
        let wanted = 1 << spare.clamp(1, 4).ilog2();
        // Copies that lie side by side are loaded at once, if they are aligned.
        let step = if is_fast && extent % wanted > 0 { extent.div_ceil(wanted).min(WARP) } else { 1 };
        tiles /= tiling.unroll(kernel, axis, wanted, step);
    }
    let tile = tiling.copies(kernel.axes);

    // Putting a team's totals together costs the more, the more a tile has.
    let least = match fast {
        None if tile > 4 => SECTOR,
        None => (length / LOADS).next_power_of_two().max(SECTOR),
        Some(_) => 1,
    };
    let filling = (target.items_wanted() / tiles.max(1) / tile.div_ceil(LOADS)).next_power_of_two();
    (tiling.team, tiling.is_team_close) = (least.max(filling).min(largest), fast.is_none());

    for var in tiling.shared.iter() {
        let (step, share) = (tiling.team, kernel.vars[var].trips().div_ceil(tiling.team));
        // A team can scan only what it holds.
        let is_unrolled = match has_scan {
            true => step > 1,
            false => step > 1 && share * tile <= KEPT && tiling.is_large && tiling.has_room(kernel, var, share),
        };
        let copies = if is_unrolled { share } else { tiling.most_copies(kernel, var, LOADS / tile.min(2)) };
        tiling.spreads[var] = Spread { copies, step, is_unrolled };
    }
    let spreads = tiling.spreads.clone();
    tiling.number_tiles(kernel, &kernel.parts_last(fast, tiling.shared), |axis| spreads[axis].step);
}

/// The local memory through which a team's work-items pass their totals.
fn local_bytes(kernel: &Kernel, tiling: &Tiling) -> usize {
    let each = kernel.values.iter().zip(&kernel.free).map(|(value, &free)| match value.expression {
        Expression::Reduce(reduction, var) if tiling.shared.has(var) => {
            tiling.copies(free) * if reduction.gives_position() { 16 } else { value.ty.size() }
        }
        Expression::Scan(_, var) if tiling.shared.has(var) => (tiling.copies(free) + 3) * value.ty.size(),
        _ => 0,
    });
    if tiling.team > 1 { each.sum::<usize>() * tiling.group_size } else { 0 }
}

impl Tiling {
    /// Gives how many copies there was room for.
    fn unroll(&mut self, kernel: &Kernel, axis: VarId, wanted: usize, step: usize) -> usize {
        let copies = self.most_copies(kernel, axis, wanted);
        self.spreads[axis] = Spread { copies, step: if copies > 1 { step } else { 1 }, is_unrolled: false };
        copies
    }
}
