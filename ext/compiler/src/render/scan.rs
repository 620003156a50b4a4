//! Running sums and products along a kernel's row.

use super::expression::{combine, neutral};
use super::reduce::FAN_IN;
use super::{Choice, Renderer, put};
use crate::index::{VarId, VarSet};
use crate::lower::{Expression, ValueId};

impl Renderer<'_> {
    /// How a scan joins two totals, and its total of nothing.
    fn arithmetic(&self, id: ValueId) -> (impl Fn(&str, &str) -> String + Copy + use<>, &'static str) {
        let Expression::Scan(reduction, _) = self.kernel.values[id].expression else { unreachable!("it is a scan") };
        let ty = self.type_of(id);
        (move |one: &str, other: &str| combine(reduction, ty, one, other), neutral(reduction, ty.ty))
    }

    /// Declares what each scan carries from one trip of the row's loop to the next.
    pub(super) fn begin_scans(&mut self) {
        for (id, value) in self.kernel.values.iter().enumerate() {
            if let Expression::Scan(_, var) = value.expression {
                self.begin_scan(id, var);
            }
        }
    }

    fn begin_scan(&mut self, id: ValueId, var: VarId) {
        let ty = self.type_of(id);
        for choice in self.choices(self.kernel.free[id] - VarSet::of([var])) {
            put!(self, "{ty} {}_before = {};", self.name(id, &choice), ty.splat(self.arithmetic(id).1));
        }
    }

    pub(super) fn scan(&mut self, id: ValueId, var: VarId) {
        let is_by_team = self.tiling.team > 1 && self.tiling.shared.has(var);
        if self.tiling.spreads[var].is_unrolled && !is_by_team {
            self.begin_scan(id, var);
        }
        for line in self.choices(self.kernel.free[id] - VarSet::of([var])) {
            if is_by_team { self.scan_by_team(id, var, &line) } else { self.scan_alone(id, var, &line) }
        }
    }

    /// Each copy's name, and what it adds.
    fn terms(&self, id: ValueId, var: VarId, line: &Choice) -> Vec<(String, String)> {
        let (ty, operand) = (self.type_of(id), self.kernel.values[id].operands[0]);
        let term = |choice: Choice| {
            let (guard, value) = (&self.replicas[var][choice[var]].guard, self.widened(operand, &choice, ty.lanes));
            (self.name(id, &choice), guard.choose(ty, &value, &ty.splat(self.arithmetic(id).1)))
        };
        self.along(line, var).into_iter().map(term).collect()
    }

    /// The copies of a long loop are summed apart from what came before, which would swamp small reals.
    fn scan_alone(&mut self, id: ValueId, var: VarId, line: &Choice) {
        let (ty, before) = (self.type_of(id), format!("{}_before", self.name(id, line)));
        let (add, nothing) = self.arithmetic(id);
        let is_along_lanes = self.tiling.vectors.has(var);
        let last =
            |name: &str| if is_along_lanes { ty.splat(&format!("{name}.s{}", ty.lanes - 1)) } else { name.into() };
        let mut previous: Option<String> = None;
        for (name, term) in self.terms(id, var, line) {
            let own = format!("{name}_own");
            put!(self, "{ty} {own} = {term};");
            for shift in (0..ty.lanes.ilog2()).map(|power| 1 << power).filter(|_| is_along_lanes) {
                let moved =
                    ty.each_lane(|lane| if lane < shift { nothing.into() } else { format!("{own}.s{}", lane - shift) });
                put!(self, "{own} = {};", add(&own, &moved));
            }
            if let Some(previous) = &previous {
                put!(self, "{own} = {};", add(&last(&format!("{previous}_own")), &own));
            }
            put!(self, "const {ty} {name} = {};", add(&before, &own));
            previous = Some(name);
        }
        previous.inspect(|name| put!(self, "{before} = {};", last(name)));
    }

    /// Neighbouring work-items hold neighbouring elements, but each sums a run of them, so they pass through local
    /// memory. A gap after each run puts the runs in different banks.
    fn scan_by_team(&mut self, id: ValueId, var: VarId, line: &Choice) {
        let (ty, terms, stem) = (self.type_of(id), self.terms(id, var, line), self.name(id, line));
        let (team, group, run) = (self.tiling.team, self.tiling.group_size, terms.len());
        let (pitch, block, (add, nothing)) = (run | 1, team.min(FAN_IN), self.arithmetic(id));
        let [cells, totals, blocks, sum] = ["cells", "totals", "blocks", "sum"].map(|part| format!("{stem}_{part}"));
        let cell = |copy: usize| {
            let place = format!("(uint)(member + {})", copy * team);
            format!("{cells}[(item - member + {place} / {run}) * {pitch} + {place} % {run}]")
        };
        let own = |step: usize| format!("{cells}[item * {pitch} + {step}]");
        let add_earlier = |renderer: &mut Self, array: &str, place: &str, count: &str, most: usize| {
            renderer.put("#pragma unroll");
            let more = add(&sum, &format!("{array}[{place} - step]"));
            put!(renderer, "for (int step = {}; step > 0; step--) if (step <= {count}) {sum} = {more};", most - 1);
        };

        put!(self, "local {ty} {cells}[{}], {totals}[{group}], {blocks}[{}];", group * pitch, group / block);
        terms.iter().enumerate().for_each(|(copy, (_, term))| put!(self, "{} = {term};", cell(copy)));
        self.put("barrier(CLK_LOCAL_MEM_FENCE);");
        put!(self, "const {ty} {stem}_run0 = {};", own(0));
        for step in 1..run {
            put!(self, "const {ty} {stem}_run{step} = {};", add(&format!("{stem}_run{}", step - 1), &own(step)));
        }
        let total = format!("{stem}_run{}", run - 1);
        put!(self, "{totals}[item] = {total};");
        self.put("barrier(CLK_LOCAL_MEM_FENCE);");
        put!(self, "{ty} {sum} = {nothing};");
        add_earlier(self, &totals, "item", &format!("member % {block}"), block);
        if team > block {
            put!(self, "if (member % {block} == {}) {blocks}[item / {block}] = {};", block - 1, add(&sum, &total));
            self.put("barrier(CLK_LOCAL_MEM_FENCE);");
            add_earlier(self, &blocks, &format!("item / {block}"), &format!("member / {block}"), team / block);
        }
        (0..run).for_each(|step| put!(self, "{} = {};", own(step), add(&sum, &format!("{stem}_run{step}"))));
        self.put("barrier(CLK_LOCAL_MEM_FENCE);");
        terms.iter().enumerate().for_each(|(copy, (name, _))| put!(self, "const {ty} {name} = {};", cell(copy)));
    }
}
