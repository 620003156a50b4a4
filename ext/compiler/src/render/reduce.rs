//! Reductions: each work-item's totals, and then those of its lanes or its team put together.

use super::expression::{self, CType};
use super::loops::Guard;
use super::{Choice, Renderer, put};
use crate::index::{VarId, VarSet};
use crate::lower::{Expression, ValueId};
use crate::{Operation, Reduction, Type};

/// How many of a team's totals one work-item adds between two barriers.
pub const FAN_IN: usize = 16;

/// A running result in C variables, or what is added to one.
#[derive(Clone)]
pub struct Total {
    reduction: Reduction,
    ty: CType,
    value: String,
    /// Where the value was found, if the reduction gives that.
    position: String,
}

impl Total {
    fn named(reduction: Reduction, ty: CType, name: &str) -> Self {
        Self { reduction, ty, value: name.into(), position: format!("{name}_at") }
    }

    pub fn renamed(&self, suffix: &str) -> Self {
        Self::named(self.reduction, self.ty, &format!("{}_{suffix}", self.value))
    }

    /// Whether rounding errors pile up in it.
    pub fn drifts(&self) -> bool {
        self.reduction.is_sum() && self.ty.ty.is_real()
    }

    /// The same part of the value and of the position, such as a lane.
    fn part(&self, selector: &str) -> Self {
        let (value, position) = (format!("{}{selector}", self.value), format!("{}{selector}", self.position));
        Self { ty: self.ty.scalar(), value, position, ..*self }
    }

    /// The variables that it has, and their types.
    fn fields(&self, index_type: Type) -> Vec<(&str, CType)> {
        let position = self.reduction.gives_position().then(|| (&*self.position, self.ty.of(index_type)));
        [(&*self.value, self.ty)].into_iter().chain(position).collect()
    }
}

impl Renderer<'_> {
    /// Computes reductions that run over one variable.
    pub(super) fn reduce(&mut self, batch: &[ValueId], var: VarId) {
        let kernel = self.kernel;
        let results: Vec<_> =
            batch.iter().flat_map(|&id| self.choices(kernel.free[id]).into_iter().map(move |c| (id, c))).collect();
        let (begin, _) = self.range(var);
        let begin_total = |(id, choice): &(ValueId, Choice)| {
            let (value, lanes) = (&kernel.values[*id], self.tiling.lanes(kernel.free[*id] | VarSet::of([var])));
            let Expression::Reduce(reduction, _) = value.expression else {
                unreachable!("a batch has only reductions")
            };
            let ty = CType { ty: kernel.values[value.operands[0]].ty, lanes };
            self.begin_total(Total::named(reduction, ty, &format!("{}_total", self.name(*id, choice))), &begin)
        };
        let mut totals: Vec<_> = results.iter().map(begin_total).collect();

        let stores = self.stores_within(batch[0]);
        let operands = batch.iter().flat_map(|&id| kernel.values[id].operands.clone());
        let wanted: Vec<_> = operands.chain(stores.iter().map(|store| store.value)).collect();
        let trip = |renderer: &mut Self, totals: &[Total]| {
            renderer.compute(&wanted);
            stores.iter().for_each(|store| renderer.store(store));
            results.iter().zip(totals).for_each(|((id, choice), total)| renderer.add_copies(*id, choice, var, total));
        };
        if self.tiling.spreads[var].is_unrolled {
            trip(self, &totals);
        } else {
            self.sweep(var, &totals, &trip);
        }

        if self.tiling.vectors.has(var) {
            totals = totals.iter().map(|total| self.merge_lanes(total)).collect();
        } else if self.tiling.shared.has(var) && self.tiling.team > 1 {
            self.merge_team(&totals);
        }
        for ((id, choice), total) in results.iter().zip(&totals) {
            let result = if total.reduction.gives_position() { &total.position } else { &total.value };
            let ty = self.type_of(*id);
            put!(self, "const {ty} {} = {};", self.name(*id, choice), ty.convert(result));
        }
    }

    /// Declares a total of nothing. Where nothing beats that, the `first` position wins.
    pub(super) fn begin_total(&mut self, total: Total, first: &str) -> Total {
        let neutral = expression::neutral(total.reduction, total.ty.ty);
        for ((name, ty), start) in total.fields(self.index_type()).into_iter().zip([neutral, first]) {
            put!(self, "{ty} {name} = {};", ty.splat(start));
        }
        total
    }

    /// Adds the operand's value for each copy of the variable. A long loop adds those to each other first, so that
    /// one trip need not wait for the last.
    fn add_copies(&mut self, id: ValueId, choice: &Choice, var: VarId, total: &Total) {
        let (copies, ty) = (self.along(choice, var), total.ty);
        let is_apart = self.tiling.shared.has(var) && copies.len() > 1 && !total.reduction.gives_position();
        let trip = if is_apart { total.renamed("trip") } else { total.clone() };
        for (number, choice) in copies.iter().enumerate() {
            let replica = self.replicas[var][number].clone();
            let neutral = ty.splat(expression::neutral(total.reduction, ty.ty));
            let counted = |&operand| replica.guard.choose(ty, &self.widened(operand, choice, ty.lanes), &neutral);
            let terms: Vec<_> = self.kernel.values[id].operands.iter().map(counted).collect();
            match &terms[..] {
                [term] if is_apart && number == 0 => put!(self, "{ty} {} = {term};", trip.value),
                [_, _] if is_apart && number == 0 => {
                    put!(self, "{ty} {} = {};", trip.value, expression::map(Operation::Mul, ty, ty, &terms));
                }
                [left, right] => {
                    put!(self, "{} = {};", trip.value, expression::multiply_add(ty, left, right, &trip.value))
                }
                _ => {
                    let (positions, step) = (ty.of(self.index_type()), usize::from(self.tiling.vectors.has(var)));
                    let position = positions.each_lane(|lane| format!("{} + {}", replica.index, lane * step));
                    self.merge_ordered(&trip, &Total { value: terms[0].clone(), position, ..*total }, true);
                }
            }
        }
        if is_apart {
            self.merge(total, &trip);
        }
    }

    pub(super) fn merge(&mut self, total: &Total, other: &Total) {
        self.merge_ordered(total, other, false);
    }

    /// Of equal values the earlier wins, which takes no test if `other` is known to be later.
    fn merge_ordered(&mut self, total: &Total, other: &Total, is_later: bool) {
        let (ty, Total { value, position, .. }) = (total.ty, total);
        if !total.reduction.gives_position() {
            return put!(self, "{value} = {};", expression::combine(total.reduction, ty, value, &other.value));
        }
        let (positions, truth) = (ty.of(self.index_type()), ty.of(ty.ty.signed()));
        let mut wins = expression::beats(total.reduction, ty, "other", value);
        if !is_later {
            let is_earlier = truth.convert(&format!("{} < {position}", other.position));
            wins = format!("{wins} | (!{} & {is_earlier})", expression::beats(total.reduction, ty, value, "other"));
        }
        self.block("", |renderer| {
            put!(renderer, "const {ty} other = {};", other.value);
            put!(renderer, "const {truth} wins = {wins};");
            put!(renderer, "{value} = wins ? other : {value};");
            put!(renderer, "{position} = {} ? {} : {position};", positions.convert("wins"), other.position);
        });
    }

    fn merge_lanes(&mut self, total: &Total) -> Total {
        let merged = Total { ty: total.ty.scalar(), ..total.renamed("lanes") };
        self.assign(&merged, &total.part(".s0"), true);
        (1..total.ty.lanes).for_each(|lane| self.merge(&merged, &total.part(&format!(".s{lane}"))));
        merged
    }

    fn assign(&mut self, to: &Total, from: &Total, is_new: bool) {
        for ((to, ty), (from, _)) in to.fields(self.index_type()).into_iter().zip(from.fields(self.index_type())) {
            if is_new { put!(self, "{ty} {to} = {from};") } else { put!(self, "{to} = {from};") }
        }
    }

    /// How far apart in the group two neighbours in a team are.
    pub(super) fn member_stride(&self) -> usize {
        if self.tiling.is_team_close { 1 } else { self.tiling.tiles_per_group }
    }

    /// Leaves each of a team's work-items with the team's totals.
    fn merge_team(&mut self, totals: &[Total]) {
        let (cells, stride) =
            (totals.iter().map(|total| total.renamed("cells")).collect::<Vec<_>>(), self.member_stride());
        for (total, cells) in totals.iter().zip(&cells) {
            for (name, ty) in cells.fields(self.index_type()) {
                put!(self, "local {ty} {name}[{}];", self.tiling.group_size);
            }
            self.assign(&cells.part("[item]"), total, false);
        }
        let mut width = self.tiling.team;
        while width > 1 {
            let fan_in = width.min(FAN_IN);
            width /= fan_in;
            self.put("barrier(CLK_LOCAL_MEM_FENCE);");
            self.block(&format!("if (member < {width})"), |renderer| {
                renderer.put("#pragma unroll");
                renderer.block(&format!("for (int step = 1; step < {fan_in}; step++)"), |renderer| {
                    let place = format!("[item + step * {}]", width * stride);
                    totals.iter().zip(&cells).for_each(|(total, cells)| renderer.merge(total, &cells.part(&place)));
                });
                totals
                    .iter()
                    .zip(&cells)
                    .for_each(|(total, cells)| renderer.assign(&cells.part("[item]"), total, false));
            });
        }
        self.put("barrier(CLK_LOCAL_MEM_FENCE);");
        let first = format!("[item - member * {stride}]");
        totals.iter().zip(&cells).for_each(|(total, cells)| self.assign(total, &cells.part(&first), false));
    }
}

impl Guard {
    /// `value` where the copy counts, and `otherwise` elsewhere.
    pub fn choose(&self, ty: CType, value: &str, otherwise: &str) -> String {
        let truth = ty.of(ty.ty.signed());
        match self {
            Self::None => value.into(),
            Self::When(condition) => format!("({condition} ? {value} : {otherwise})"),
            Self::Skip(lanes) => {
                format!(
                    "({} >= {} ? {value} : {otherwise})",
                    truth.each_lane(|lane| lane.to_string()),
                    truth.splat(lanes)
                )
            }
        }
    }
}
