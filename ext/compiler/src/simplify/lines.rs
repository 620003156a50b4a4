//! Cutting the lines of reductions and scans into parts.
//!
//! No work-group waits for another, so where there are too few lines to keep the device busy, one kernel does the
//! parts and another puts them together.

use super::Builder;
use crate::estimate::Estimate;
use crate::{Kind, Layout, Line, NodeId, Operation, Reduction, SHORT, Shape, Type};

/// Rounding errors grow with the length of a running total.
const LONGEST_SUM: usize = 1 << 17;
const LONGEST_RUNNING_SUM: usize = 1 << 12;
/// What stays in a CPU's second-level cache while it is walked a strip of columns at a time.
const CACHED_BYTES: usize = 128 << 10;
/// The part of a scan that each of a GPU's work-items holds.
const SCANNED_BYTES: usize = 64;

impl Builder<'_> {
    /// The operands have one shape. That of the result has 1 for the line.
    pub(super) fn reduce(&mut self, reduction: Reduction, line: Line, operands: &[NodeId]) -> NodeId {
        let first = self.node(operands[0]).clone();
        let estimate = self.estimate(operands);
        let [_, axes, _] = around(&first.shape, line);

        // Axes that cannot be walked as one are reduced in turn, from the innermost.
        let inner = axes.iter().rfind(|&&length| length > 1).map_or(1, |length| *length);
        if inner < line.length && !line.is_short() && !estimate.is_flat {
            let [row, across] = [inner, line.length / inner].map(|length| Line::new(length, line.stride));
            let rows = self.reduce(reduction, row, operands);
            if !reduction.gives_position() {
                return self.reduce(reduction.of_parts(), across, &[rows]);
            }
            let values = self.reduce(reduction.of_parts(), row, operands);
            let [values, rows] = [values, rows].map(|id| self.with_one_axis(across, id));
            let positions = self.counted_through(across, inner, rows);
            return self.first_of_best(reduction.of_parts(), across, values, positions);
        }
        if reduction == Reduction::Sum && first.kind == Kind::Map(Operation::Mul) && !line.is_short() {
            return self.reduce(Reduction::Dot, line, &first.operands);
        }

        let span = self.reduction_span(reduction, line, first.size() / line.length, first.ty, &estimate);
        if span >= line.length {
            return self.reduce_parts(reduction, line, operands);
        }
        let cut = Line { span, ..line };
        let across = Line::new(cut.parts(), line.stride);
        let parts = self.reduce_parts(reduction, cut, operands);
        if !reduction.gives_position() {
            return self.reduce(reduction.of_parts(), across, &[parts]);
        }
        let values = self.reduce_parts(reduction.of_parts(), cut, operands);
        self.first_of_best(reduction.of_parts(), across, values, parts)
    }

    pub(super) fn scan(&mut self, reduction: Reduction, line: Line, operand: NodeId) -> NodeId {
        let node = self.node(operand).clone();
        let span = self.scan_span(line, node.size() / line.length, node.ty, &self.estimate(&[operand]));
        if span >= line.length {
            return self.add(Kind::Scan(reduction, line), node.ty, &node.shape, &[operand]);
        }
        let cut = Line { span, ..line };
        let across = Line::new(cut.parts(), line.stride);
        let totals = self.reduce_parts(reduction, cut, &[operand]);
        let before = self.shifted(across, totals, i64::from(reduction == Reduction::Prod));
        let carries = self.scan(reduction, across, before);
        self.add(Kind::Scan(reduction, cut), node.ty, &node.shape, &[operand, carries])
    }

    fn estimate(&self, operands: &[NodeId]) -> Estimate {
        let of = |id: &NodeId| &self.made.estimates[*id];
        operands[1..].iter().map(of).fold(of(&operands[0]).clone(), Estimate::beside)
    }

    fn reduce_parts(&mut self, reduction: Reduction, line: Line, operands: &[NodeId]) -> NodeId {
        let first = self.node(operands[0]);
        let [outer, _, inner] = around(&first.shape, line);
        let ty = if reduction.gives_position() { Type::Long } else { first.ty };
        self.add(Kind::Reduce(reduction, line), ty, &[&outer[..], &[line.parts()], &inner].concat(), operands)
    }

    /// The same elements, with one axis for a line.
    fn with_one_axis(&mut self, line: Line, id: NodeId) -> NodeId {
        let [outer, _, inner] = around(&self.node(id).shape, line);
        self.view(id, Layout::dense(&[&outer[..], &[line.length], &inner].concat()))
    }

    /// 0, 1, 2 and so on along a line of one axis, in a shape that broadcasts to a node's.
    fn steps_along(&mut self, line: Line, id: NodeId) -> NodeId {
        let [_, _, inner] = around(&self.node(id).shape, line);
        let steps = self.add(Kind::Iota, Type::Long, &[line.length], &[]);
        self.view(steps, Layout::dense(&[&[line.length], &vec![1; inner.len()][..]].concat()))
    }

    /// Positions in rows of some length, counted instead through all the rows that lie along one axis.
    fn counted_through(&mut self, across: Line, length: usize, positions: NodeId) -> NodeId {
        let rows = self.steps_along(across, positions);
        let length = self.add(Kind::Literal(length as i64), Type::Long, &[], &[]);
        let starts = self.map(Kind::Map(Operation::Mul), Type::Long, &[rows, length]);
        self.map(Kind::Map(Operation::Add), Type::Long, &[starts, positions])
    }

    /// The least position of the parts whose value is the line's best.
    fn first_of_best(&mut self, best: Reduction, across: Line, values: NodeId, positions: NodeId) -> NodeId {
        let best = self.reduce(best, across, &[values]);
        let is_equal = self.map(Kind::Map(Operation::Eq), Type::Bool, &[values, best]);
        let is_nan = self.map(Kind::Map(Operation::IsNan), Type::Bool, &[values]);
        let is_best = self.map(Kind::Map(Operation::Or), Type::Bool, &[is_equal, is_nan]);
        let beyond = self.add(Kind::Literal(i64::MAX), Type::Long, &[], &[]);
        let winners = self.map(Kind::Map(Operation::Where), Type::Long, &[is_best, positions, beyond]);
        self.reduce(Reduction::Min, across, &[winners])
    }

    /// Each line moved on by one element, with `first` at its start.
    fn shifted(&mut self, line: Line, source: NodeId, first: i64) -> NodeId {
        let node = self.node(source).clone();
        let [zero, stride] = [0, line.stride as i64].map(|n| self.add(Kind::Literal(n), Type::Long, &[], &[]));
        let places = self.add(Kind::Iota, Type::Long, &node.shape, &[]);
        let earlier = self.map(Kind::Map(Operation::Sub), Type::Long, &[places, stride]);
        let moved = self.add(Kind::Gather { rows: node.size() }, node.ty, &node.shape, &[source, earlier]);

        let column = self.steps_along(line, source);
        let is_first = self.map(Kind::Map(Operation::Eq), Type::Bool, &[column, zero]);
        let first = self.add(Kind::Literal(first), node.ty, &[], &[]);
        self.map(Kind::Map(Operation::Where), node.ty, &[is_first, first, moved])
    }

    fn reduction_span(&self, reduction: Reduction, line: Line, lines: usize, ty: Type, estimate: &Estimate) -> usize {
        let (target, is_row) = (self.target, estimate.fastest == line.stride);
        // Where lines share what they read, as in a matrix product, one work-item takes several.
        let sharing = (lines * line.length * ty.size() / estimate.bytes().max(1)).clamp(1, 8);
        let tasks = lines.div_ceil(sharing);
        let span = if target.is_gpu {
            // The tiles of a matrix product share their loads only if they are many to a work-group.
            let team = if is_row && (reduction != Reduction::Dot || sharing == 1) { target.group_size } else { 8 };
            let is_enough = tasks * team * 4 >= target.items_wanted() || line.length <= team * 128;
            let parts = if is_enough { 1 } else { (4 * target.items_wanted()).div_ceil(tasks * team) };
            line.length.div_ceil(parts).next_multiple_of(team * 16)
        } else if is_row {
            if tasks >= 4 * target.compute_units { line.length } else { 1 << 15 }
        } else {
            let cached = (CACHED_BYTES.saturating_mul(line.length) / estimate.bytes().max(1)).max(4 * SHORT);
            if line.length >= 4 * cached { cached } else { line.length }
        };
        span.min(LONGEST_SUM)
    }

    fn scan_span(&self, line: Line, lines: usize, ty: Type, estimate: &Estimate) -> usize {
        let span = match self.target {
            target if !target.is_gpu => LONGEST_RUNNING_SUM,
            target if estimate.fastest == line.stride => target.group_size * SCANNED_BYTES / ty.size(),
            target => line.length.div_ceil(target.items_wanted().div_ceil(4 * lines)).max(256),
        };
        span.clamp(2 * SHORT, LONGEST_RUNNING_SUM)
    }
}

/// The axes before a line, its own, and those after it.
fn around(shape: &[usize], line: Line) -> [Shape; 3] {
    let start_of = |count: usize| (0..=shape.len()).rfind(|&axis| shape[axis..].iter().product::<usize>() == count);
    let [first, end] = [line.length * line.stride, line.stride].map(|count| start_of(count).expect("lines are axes"));
    [&shape[..first], &shape[first..end], &shape[end..]].map(Shape::from_slice)
}
