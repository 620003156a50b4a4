//! Whether a kernel can compute a node at an index, and what that asks of the kernel.

use super::{Kernel, Step};
use crate::index::{Index, Var, VarId, VarSet};
use crate::simplify::Simplified;
use crate::{Kind, Line, NodeId, Operation, SHORT, Sides, Target};

/// A row this short is always unrolled, so even long reductions may differ along it.
pub const TINY_ROW: usize = 4;
/// One work-group, or one core, gets through this many results sooner than another kernel would start.
const FEW_RESULTS: f64 = 16_384.0;
const LONGEST_EPILOGUE: usize = 48;

pub struct Fusion {
    pub step: Step,
    /// The kernel's row from then on.
    pub row: Option<VarId>,
    /// The kernel's variables from then on, if they change.
    vars: Option<Vec<Var>>,
    lines: Lines,
}

/// What a kernel's reductions and scans have settled, since they share its work-items.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lines {
    /// Whether its long reductions run along memory, if it has any.
    are_rows: Option<bool>,
    /// The variables that those depend on.
    vars: VarSet,
    scan: Option<Line>,
    /// Whether it has a matrix product, of which all else is the epilogue.
    has_product: bool,
}

impl Kernel {
    pub(super) fn fusion(&self, id: NodeId, index: &Index, simple: &Simplified, target: &Target) -> Option<Fusion> {
        let node = &simple.graph.nodes[id];
        let step =
            Step { node: id, index: index.clone(), operands: vec![index.clone(); node.operands.len()], var: None };
        let mut fusion = Fusion { step, row: self.row, vars: None, lines: self.lines };
        if self.lines.has_product && !self.suits_epilogue(&node.kind, target) {
            return None;
        }
        match &node.kind {
            Kind::View(layout) => fusion.step.operands[0] = index.through(layout, &self.vars)?,
            Kind::Gather { .. } => {
                let positions = simple.graph.nodes[node.operands[1]].size();
                let at = index.coordinates(&[positions, node.size() / positions], &self.vars)?;
                fusion.step.operands = at.into_iter().rev().collect();
            }
            Kind::Store(store) if !store.rest.is_empty() => fusion.step.operands.truncate(1),
            Kind::Reduce(_, line) => {
                let reads = node.operands.iter().map(|&operand| &simple.estimates[operand]);
                let is_row = reads.max_by_key(|estimate| estimate.bytes())?.fastest == line.stride;
                self.add_reduction(&mut fusion, *line, node.size(), is_row, target)?;
            }
            Kind::Scan(_, line) => self.add_scan(&mut fusion, *line, node.size())?,
            Kind::Product(_) => self.add_product(&mut fusion, simple, target)?,
            _ if self.lines.has_product => {}
            // Work that a tiny axis has in common is done once if that axis is unrolled.
            Kind::Map(_) | Kind::Call(_) if simple.estimates[id].work > TINY_ROW as f64 => {
                fusion.row = self.row.or(self.possible_row(index, target).filter(|&axis| self.is_tiny(axis)));
            }
            _ => {}
        }
        Some(fusion)
    }

    pub(super) fn accept(&mut self, fusion: Fusion) {
        if let Some(vars) = fusion.vars {
            self.outer.resize(vars.len(), fusion.step.index.vars());
            self.axes = vars.iter().fold(self.axes, |axes, var| axes | var.part_vars());
            self.vars = vars;
        }
        // Two uses of one map may each have asked for another tiny row, which neither depends on.
        (self.row, self.lines) = (self.row.or(fusion.row), fusion.lines);
        self.axes = self.axes - VarSet::of(self.row);
        self.steps.push(fusion.step);
    }

    /// A reduction is never computed twice, so it must depend on every loop that is around it.
    fn add_reduction(&self, fusion: &mut Fusion, line: Line, size: usize, is_row: bool, target: &Target) -> Option<()> {
        let index = &fusion.step.index;
        let own = self.with_parts(index.vars());
        let is_nested = !(own - self.result_vars()).is_empty();
        if !self.idle_loops(index).is_empty() {
            fusion.row = Some(self.possible_row(index, target)?);
        }
        if !line.is_short() {
            let varies_along_row = fusion.row.is_some_and(|row| own.has(row) && !self.is_tiny(row));
            if is_nested || varies_along_row || self.lines.scan.is_some() || self.lines.are_rows == Some(!is_row) {
                return None;
            }
            fusion.lines = Lines { are_rows: Some(is_row), vars: self.lines.vars | own, ..Lines::default() };
        }

        let parts = line.parts();
        let shape = [size / parts / line.stride, parts, line.stride];
        let [outer, part, inner] = index.coordinates(&shape, &self.vars)?.try_into().ok()?;
        if parts > 1 && part.as_var().is_none_or(|var| fusion.row == Some(var)) {
            return None;
        }
        let var = self.vars.len();
        let along = inner.plus(&outer, (line.length * line.stride) as isize).plus_var(var, line.stride as isize);
        let window = (parts > 1).then_some((part, line.span));
        fusion.vars = Some([&self.vars[..], &[Var { extent: line.length, window }]].concat());
        fusion.step.operands.fill(along);
        fusion.step.var = Some(var);
        Some(())
    }

    /// An epilogue is written out many times. A CPU's has no vectors, without which its functions are slow.
    fn suits_epilogue(&self, kind: &Kind, target: &Target) -> bool {
        match kind {
            Kind::Reduce(..) | Kind::Scan(..) | Kind::Product(_) => false,
            Kind::Call(_) | Kind::Map(Operation::Pow) if !target.is_gpu => false,
            Kind::View(_) => true,
            _ => self.steps.len() < LONGEST_EPILOGUE,
        }
    }

    /// A product's tiles take the place of the kernel's loops, so its elements must be the kernel's, in their order.
    fn add_product(&self, fusion: &mut Fusion, simple: &Simplified, target: &Target) -> Option<()> {
        let (nodes, Step { node, index, .. }) = (&simple.graph.nodes, &fusion.step);
        let is_whole = *index == Self::over(&self.shape).1 && self.axes.trips(&self.vars) == nodes[*node].size() as f64;
        let is_elementwise = self.steps.iter().all(|step| self.suits_epilogue(&nodes[step.node].kind, target));
        if !is_whole || !is_elementwise {
            return None;
        }
        let Sides { m, n, .. } = simple.graph.sides(*node);
        index.coordinates(&[nodes[*node].size() / (m * n), m, n], &self.vars)?;
        fusion.lines.has_product = true;
        Some(())
    }

    fn is_tiny(&self, var: VarId) -> bool {
        self.vars[var].extent <= TINY_ROW
    }

    /// The loops around something at this index that would only repeat it. A tiny row is no loop.
    fn idle_loops(&self, index: &Index) -> VarSet {
        let around = index.vars().iter().fold(self.axes, |all, var| all | self.outer[var]);
        around - self.with_parts(index.vars()) - VarSet::of(self.row.filter(|&row| self.is_tiny(row)))
    }

    /// How often the kernel would compute a node at this index. A reduction beneath it makes a row of an idle axis.
    pub(super) fn times(&self, index: &Index, has_reduction: bool, target: &Target) -> f64 {
        let row = self.possible_row(index, target).filter(|&axis| has_reduction || self.is_tiny(axis));
        (self.with_parts(index.vars()) | (self.idle_loops(index) - VarSet::of(row))).trips(&self.vars)
    }

    /// The one idle axis, if the results along it can be left to the work-items that compute what they have in common.
    fn possible_row(&self, index: &Index, target: &Target) -> Option<VarId> {
        let idle = self.idle_loops(index);
        let axis = idle.iter().next().filter(|&axis| idle == VarSet::of([axis]) && self.axes.has(axis))?;
        if self.row.is_some() || self.vars.iter().any(|var| var.part_vars().has(axis)) {
            return None;
        }
        let is_nested = !(index.vars() - self.axes).is_empty();
        let rows = (self.axes - VarSet::of([axis])).trips(&self.vars);
        let is_parallel = rows >= target.compute_units as f64 || self.axes.trips(&self.vars) <= FEW_RESULTS;
        let is_close = self.axes.iter().next_back() == Some(axis) || self.vars[axis].extent <= SHORT;
        (self.is_tiny(axis) || is_parallel && is_close && !is_nested && !self.lines.vars.has(axis)).then_some(axis)
    }

    /// A scan runs along the kernel's row, so that what follows it has each sum as soon as that is known.
    fn add_scan(&self, fusion: &mut Fusion, line: Line, size: usize) -> Option<()> {
        let (index, shape) = (&fusion.step.index, [size / line.length / line.stride, line.length, line.stride]);
        let [outer, along, inner] = index.coordinates(&shape, &self.vars)?.try_into().ok()?;
        let row =
            along.as_var().filter(|&var| self.vars[var].extent == line.length && self.row.unwrap_or(var) == var)?;
        let is_alone = self.lines.are_rows.is_none() && self.lines.scan.is_none_or(|other| other.span == line.span);
        if !is_alone || self.with_parts(index.vars()) != self.result_vars() || (outer.vars() | inner.vars()).has(row) {
            return None;
        }
        if line.parts() > 1 {
            // Each part would store what does not lie along the row.
            if self.stores.iter().any(|(_, index)| !index.vars().has(row)) {
                return None;
            }
            let mut vars = self.vars.clone();
            if vars[row].window.is_none() {
                vars[row].window = Some((Index::of(vars.len()), line.span));
                vars.push(Var::new(line.parts()));
            }
            let (part, _) = vars[row].window.as_ref()?;
            let stride = line.stride as isize;
            fusion.step.operands[1] = inner.plus(&outer, line.parts() as isize * stride).plus(part, stride);
            fusion.vars = Some(vars);
        }
        (fusion.row, fusion.step.var, fusion.lines.scan) = (Some(row), Some(row), Some(line));
        Some(())
    }
}
