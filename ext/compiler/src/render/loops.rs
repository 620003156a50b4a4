//! Giving variables their values: the axes from a tile's number, and the others in loops.

use super::reduce::Total;
use super::{Renderer, put};
use crate::index::{VarId, VarSet};
use crate::tiling::{LANES, Spread};

/// Rounding errors grow with the length of a running total, so a longer one is made in runs of about this many trips.
const RUN: usize = 64;

/// One copy of a variable.
#[derive(Clone, Debug)]
pub struct Replica {
    /// Its value, or that of its first lane. It is always in range.
    pub index: String,
    pub guard: Guard,
}

/// What tells whether a copy was moved back into range, and so repeats another.
#[derive(Clone, Debug)]
pub enum Guard {
    None,
    /// It counts if this holds.
    When(String),
    /// This many of its first lanes do not count.
    Skip(String),
}

impl Renderer<'_> {
    pub(super) fn each_tile(&mut self, body: impl FnOnce(&mut Self)) {
        let (tiling, int) = (self.tiling, self.index_type().name());
        let (team, per_group, tiles) = (tiling.team, tiling.tiles_per_group, self.signature.bound(tiling.tiles()));
        let tile = |renderer: &mut Self| {
            renderer.bind_axes();
            let unrolled = renderer.kernel.loops().iter().filter(|&var| tiling.spreads[var].is_unrolled);
            unrolled.for_each(|var| renderer.bind_unrolled(var));
            body(renderer);
        };
        if !self.target.is_gpu {
            let run = self.signature.bound(per_group);
            put!(self, "const {int} first = get_group_id(0) * {run}, last = min(first + {run}, {tiles});");
            return self.block(&format!("for ({int} tile = first; tile < last; tile++)"), tile);
        }

        put!(self, "const uint item = get_local_id(0);");
        let (slot, member) = match tiling.is_team_close {
            true => (format!("item / {team}"), format!("item % {team}")),
            false => (format!("item % {per_group}"), format!("item / {per_group}")),
        };
        put!(self, "const {int} member = {member}, number = get_group_id(0) * {per_group} + {slot};");
        if tiling.is_large && tiling.tiles() % per_group == 0 {
            put!(self, "const {int} tile = number;");
        } else if team == 1 {
            put!(self, "const {int} tile = number;");
            put!(self, "if (tile >= {tiles}) return;");
        } else {
            // Every work-item must reach the barriers.
            put!(self, "const {int} tile = min(number, {tiles} - 1);");
            self.conditions.push(format!("number < {tiles}"));
        }
        tile(self);
    }

    /// The digits of `number`, from the fastest. The last takes all that is left.
    pub(super) fn digits(&mut self, number: &str, counts: &[usize]) -> Vec<String> {
        let (int, unsigned) = (self.index_type().name(), self.index_type().wrapping().name());
        let mut rest = format!("({unsigned}){number}");
        let digit = |(place, &count): (usize, &usize)| {
            if place + 1 == counts.len() {
                return format!("({int})({rest})");
            }
            let count = self.size(count);
            let digit = format!("({int})({rest} % {count})");
            rest = format!("{rest} / {count}");
            digit
        };
        counts.iter().enumerate().map(digit).collect()
    }

    fn bind_axes(&mut self) {
        let (kernel, tiling) = (self.kernel, self.tiling);
        let digits = self.digits("tile", &tiling.digits.iter().map(|digit| digit.count).collect::<Vec<_>>());
        for axis in kernel.axes.iter() {
            let own = || tiling.digits.iter().zip(&digits).filter(move |(digit, _)| digit.var == axis);
            let terms: Vec<_> = own().map(|(digit, code)| self.times(code, digit.step as isize)).collect();
            let width = tiling.spreads[axis].copies * tiling.lanes(VarSet::of([axis]));
            let covered = own().map(|(digit, _)| digit.count).product::<usize>() * width;
            let is_exact = covered == kernel.vars[axis].extent && (tiling.is_large || width == 1);
            let end = (!is_exact).then(|| self.size(kernel.vars[axis].extent));
            self.bind(axis, &terms.join(" + "), tiling.spreads[axis].copies, end);
        }
    }

    fn bind_unrolled(&mut self, var: VarId) {
        let (range, Spread { copies, step, .. }) = (&self.kernel.vars[var], self.tiling.spreads[var]);
        if !self.tiling.shared.has(var) {
            self.replicas[var] = (0..copies).map(|at| Replica { index: at.to_string(), guard: Guard::None }).collect();
            return;
        }
        let is_exact = self.tiling.is_large && copies * step == range.trips() && range.extent % range.trips() == 0;
        let (begin, end) = self.range(var);
        self.bind(var, &format!("{begin} + member"), copies, (!is_exact).then_some(end));
    }

    /// Defines a variable's copies from `first` on. Those that may pass an `end` get a guard.
    fn bind(&mut self, var: VarId, first: &str, copies: usize, end: Option<String>) {
        let (int, step) = (self.index_type().name(), self.tiling.spreads[var].step);
        let lanes = self.tiling.lanes(VarSet::of([var]));
        let replica = |copy: usize| {
            let (index, wanted) = (format!("i{var}_{copy}"), format!("{first} + {}", copy * step));
            let Some(end) = &end else {
                put!(self, "const {int} {index} = {wanted};");
                return Replica { index, guard: Guard::None };
            };
            let over = format!("over{var}_{copy}");
            put!(self, "const {int} {over} = max({wanted} + {lanes} - {end}, ({int})0), {index} = {wanted} - {over};");
            Replica { index, guard: if lanes == LANES { Guard::Skip(over) } else { Guard::When(format!("!{over}")) } }
        };
        self.replicas[var] = (0..copies).map(replica).collect();
    }

    /// Where this tile's loop over a variable begins and ends.
    pub(super) fn range(&mut self, var: VarId) -> (String, String) {
        let extent = self.signature.bound(self.kernel.vars[var].extent);
        let Some((part, span)) = &self.kernel.vars[var].window else { return ("0".into(), extent) };
        let (part, span) = (self.index(part, &vec![0; self.replicas.len()]), self.size(*span));
        (format!("({part}) * {span}"), format!("min(({part}) * {span} + {span}, {extent})"))
    }

    /// Loops over a variable: with all its copies for as long as they fit, and then with one. `body` is given the
    /// totals to add to, which may be those of a run.
    pub(super) fn sweep(&mut self, var: VarId, totals: &[Total], body: &dyn Fn(&mut Self, &[Total])) {
        let (range, int) = (&self.kernel.vars[var], self.index_type().name());
        let (Spread { copies, step, .. }, lanes) = (self.tiling.spreads[var], self.tiling.lanes(VarSet::of([var])));
        let (stride, reach) = (copies * step, (copies - 1) * step + lanes - 1);
        let ((begin, bound), at, end) = (self.range(var), format!("at{var}"), format!("end{var}"));
        let own = if self.tiling.shared.has(var) && self.tiling.team > 1 { " + member" } else { "" };
        let whole_trips = |renderer: &mut Self, end: &str, totals: &[Total]| {
            renderer.block(&format!("for (; {at} + {reach} < {end}; {at} += {stride})"), |renderer| {
                renderer.bind(var, &at, copies, None);
                body(renderer, totals);
            });
        };

        self.block("", |renderer| {
            put!(renderer, "{int} {at} = {begin}{own};");
            put!(renderer, "const {int} {end} = {bound};");
            let trips = range.trips() / stride;
            if trips > 2 * RUN && totals.iter().any(Total::drifts) {
                let run = renderer.size(trips.isqrt().max(RUN) * stride);
                renderer.block(&format!("while ({at} + {reach} < {end})"), |renderer| {
                    let runs: Vec<_> =
                        totals.iter().map(|total| renderer.begin_total(total.renamed("run"), &at)).collect();
                    put!(renderer, "const {int} stop = min({at} + {run}, {end});");
                    whole_trips(renderer, "stop", &runs);
                    totals.iter().zip(&runs).for_each(|(total, run)| renderer.merge(total, run));
                });
            } else {
                whole_trips(renderer, &end, totals);
            }
            let is_exact = renderer.tiling.is_large && range.trips() % stride == 0 && range.extent % stride == 0;
            if reach > 0 && !is_exact {
                renderer.block(&format!("for (; {at} < {end}; {at} += {step})"), |renderer| {
                    renderer.bind(var, &at, 1, (lanes > 1).then(|| end.clone()));
                    body(renderer, totals);
                });
            }
        });
    }
}
