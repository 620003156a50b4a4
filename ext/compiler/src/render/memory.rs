//! Indices, loads and stores.

use super::expression::CType;
use super::loops::Guard;
use super::{Choice, Renderer, put};
use crate::Type;
use crate::index::{Index, VarId};
use crate::lower::{Access, Store, ValueId};
use crate::tiling::LANES;

/// The most that one of a GPU's instructions moves for a work-item.
const PACK_BYTES: usize = 16;
/// A vector at any address. PoCL's `vload` and `vstore` take longer to build, and move narrow lanes one by one.
pub const VECTOR_AT: &str =
    "#define VECTOR_AT(T, at) ((global struct __attribute__((packed, may_alias)) { T lanes; } *)(at))->lanes";

impl Renderer<'_> {
    pub(super) fn times(&mut self, code: &str, factor: isize) -> String {
        if factor == 1 { code.into() } else { format!("{code} * {}", self.signature.size(factor)) }
    }

    /// Of the first lane.
    pub(super) fn index(&mut self, index: &Index, choice: &Choice) -> String {
        let term = |&(var, stride): &(usize, isize)| self.times(&self.replicas[var][choice[var]].index.clone(), stride);
        let mut terms: Vec<_> = index.terms.iter().map(term).collect();
        if index.offset != 0 || terms.is_empty() {
            terms.push(self.signature.size(index.offset));
        }
        terms.join(" + ")
    }

    /// From one lane to the next.
    fn lane_stride(&self, index: &Index) -> isize {
        self.tiling.vectors.iter().map(|var| index.stride(var)).sum()
    }

    pub(super) fn positions(&mut self, index: &Index, choice: &Choice, ty: CType) -> String {
        let (first, stride) = (self.index(index, choice), self.lane_stride(index));
        ty.each_lane(|lane| format!("{first} + {}", self.times(&lane.to_string(), stride)))
    }

    /// The variable whose copies a GPU moves several at a time, and how many. Those lie side by side, and are aligned.
    fn packing(&self, access: &Access) -> Option<(VarId, usize)> {
        let &(var, _) = access.index.terms.iter().find(|(_, stride)| *stride == 1)?;
        let (copies, range) = (&self.replicas[var], &self.kernel.vars[var]);
        let is_run = self.tiling.spreads[var].step == 1 && copies.iter().all(|copy| matches!(copy.guard, Guard::None));
        let strides = access.index.terms.iter().filter(|(other, _)| *other != var).map(|&(_, stride)| stride as usize);
        let span = range.window.as_ref().map_or(0, |(_, span)| *span);
        let multiples =
            strides.chain([access.index.offset as usize, span, copies.len(), PACK_BYTES / access.ty.size()]);
        let width = 1 << multiples.map(usize::trailing_zeros).min()?;
        let is_plain = access.start.is_none() && access.ty.part().is_none();
        (self.target.is_gpu && is_plain && is_run && width > 1).then_some((var, width))
    }

    pub(super) fn load(&mut self, id: ValueId, access: &Access, choice: &Choice) -> String {
        let first = self.index(&access.index, choice);
        let Some((var, lanes)) = self.packing(access) else { return self.load_from(access, &first) };
        let (lane, ty) = (choice[var] % lanes, CType { ty: access.ty, lanes });
        let pack = format!("{}_pack", self.name(id, &self.along(choice, var)[choice[var] - lane]));
        if lane == 0 {
            put!(self, "const {ty} {pack} = *(global const {ty} *)({} + ({first}));", self.signature.pointer(access));
        }
        format!("{pack}.s{lane:x}")
    }

    fn load_from(&mut self, access: &Access, first: &str) -> String {
        let (array, vector) = (self.signature.pointer(access), CType { ty: access.ty, lanes: LANES });
        match self.lane_stride(&access.index) {
            0 => format!("{array}[{first}]"),
            1 => format!("VECTOR_AT({vector}, {array} + ({first}))"),
            stride => vector.each_lane(|lane| format!("{array}[{first} + {}]", self.times(&lane.to_string(), stride))),
        }
    }

    pub(super) fn gather(&mut self, id: ValueId, access: &Access, shape: (usize, usize), choice: &Choice) -> String {
        let (position, (rows, width)) = (self.kernel.values[id].operands[0], shape);
        let (name, position_type) = (self.name(position, choice), self.type_of(position));
        let (within, last, width) = (self.index(&access.index, choice), self.size(rows - 1), self.size(width));
        let int = self.index_type().name();
        let first = |row: &str| format!("({int})min((ulong){row}, (ulong){last}) * {width} + {within}");
        if position_type.lanes == 1 {
            return self.load_from(access, &first(&name));
        }
        let (array, stride) = (self.signature.pointer(access), self.lane_stride(&access.index));
        let stride = self.signature.size(stride);
        self.type_of(id).each_lane(|lane| format!("{array}[{} + {lane} * {stride}]", first(&format!("{name}.s{lane}"))))
    }

    pub(super) fn store(&mut self, store: &Store) {
        let vars = store.access.index.vars();
        let packing = self.packing(&store.access).filter(|_| store.mask.is_none());
        for choice in
            self.choices(vars).into_iter().filter(|at| packing.is_none_or(|(var, lanes)| at[var] % lanes == 0))
        {
            let (mut conditions, mut skip) = (self.conditions.clone(), None);
            for var in vars.iter() {
                match &self.replicas[var][choice[var]].guard {
                    Guard::None => {}
                    Guard::When(condition) => conditions.push(condition.clone()),
                    Guard::Skip(lanes) => skip = Some(lanes.clone()),
                }
            }
            if self.tiling.team > 1 && !vars.meets(self.tiling.shared) {
                conditions.push("member == 0".into());
            }
            let statement = if vars.meets(self.tiling.vectors) {
                self.vector_store(store, &choice, skip)
            } else if let Some(packing) = packing {
                self.packed_store(store, &choice, packing)
            } else {
                conditions.extend(store.mask.map(|mask| self.name(mask, &choice)));
                let (array, place) = (self.signature.pointer(&store.access), self.index(&store.access.index, &choice));
                format!("{array}[{place}] = {};", self.name(store.value, &choice))
            };
            match conditions.is_empty() {
                true => self.put(&statement),
                false => put!(self, "if ({}) {statement}", conditions.join(" && ")),
            }
        }
    }

    fn packed_store(&mut self, store: &Store, choice: &Choice, (var, lanes): (VarId, usize)) -> String {
        let (ty, copies) = (CType { ty: store.access.ty, lanes }, self.along(choice, var));
        let (array, first) = (self.signature.pointer(&store.access), self.index(&store.access.index, choice));
        let pack = ty.each_lane(|lane| self.name(store.value, &copies[choice[var] + lane]));
        format!("*(global {ty} *)({array} + ({first})) = {pack};")
    }

    fn vector_store(&mut self, store: &Store, choice: &Choice, skip: Option<String>) -> String {
        let (access, value) = (&store.access, self.widened(store.value, choice, LANES));
        let (array, first) = (self.signature.pointer(access), self.index(&access.index, choice));
        let (stride, vector) = (self.lane_stride(&access.index), CType { ty: access.ty, lanes: LANES });
        let whole = format!("VECTOR_AT({vector}, {array} + ({first})) = {value};");
        let spill = |ty: CType, name, code| {
            format!("const union {{ {ty} all; {} at[{LANES}]; }} {name} = {{{code}}}; ", ty.scalar())
        };
        let mask = store.mask.map(|mask| spill(vector.of(Type::Bool), "mask", self.widened(mask, choice, LANES)));
        let by_lanes = format!(
            "{{ {}{}for (int lane = {}; lane < {LANES}; lane++) {}{array}[{first} + {}] = lanes.at[lane]; }}",
            spill(vector, "lanes", value),
            mask.as_deref().unwrap_or(""),
            skip.as_deref().unwrap_or("0"),
            if mask.is_some() { "if (mask.at[lane]) " } else { "" },
            self.times("lane", stride),
        );
        match skip {
            _ if stride != 1 || mask.is_some() => by_lanes,
            Some(skip) => format!("{{ if (!{skip}) {whole} else {by_lanes} }}"),
            None => whole,
        }
    }

    /// Each work-item first takes its share of what is only to be copied.
    pub(super) fn copy_views(&mut self) {
        let int = self.index_type().name();
        for (source, target, view) in &self.kernel.copies {
            let to = self.signature.pointer(&Access { buffer: *target, start: None, ..source.clone() });
            let (from, count) = (self.signature.pointer(source), self.size(view.size()));
            let head = if self.target.is_gpu {
                format!("for ({int} at = get_global_id(0); at < {count}; at += get_global_size(0))")
            } else {
                let share = |task| format!("({int})((ulong){count} * {task} / get_global_size(0))");
                let (first, end) = (share("get_global_id(0)"), share("(get_global_id(0) + 1)"));
                format!("for ({int} at = {first}, end = {end}; at < end; at++)")
            };
            self.block(&head, |renderer| {
                let (counts, strides): (Vec<_>, Vec<_>) = view.axes().rev().unzip();
                let digits = renderer.digits("at", &counts);
                let mut terms: Vec<_> = digits.iter().zip(strides).map(|(at, step)| renderer.times(at, step)).collect();
                terms.push(renderer.signature.size(view.offset));
                put!(renderer, "const {int} place = {};", terms.join(" + "));
                put!(renderer, "{to}[place] = {from}[place];");
            });
        }
    }
}
