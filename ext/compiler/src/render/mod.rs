//! Writes a kernel's OpenCL C.
//!
//! A value is written once for each copy of the variables that it depends on, in the outermost place where all of
//! those are known. A copy that would pass the end of its range is moved back inside, so that loads need no test, and
//! only its store or its part in a total is left out.

mod expression;
mod loops;
mod memory;
mod product;
mod reduce;
mod scan;
mod signature;

use crate::index::{VarId, VarSet};
use crate::lower::{Expression, Kernel, Store, ValueId};
use crate::tiling::Tiling;
use crate::{Launch, Target, Type};
use expression::CType;
use loops::Replica;
use signature::Signature;

/// Adds a line of C.
macro_rules! put {
    ($renderer:expr, $($format:tt)+) => {{
        let line = format!($($format)+);
        $renderer.put(&line)
    }};
}
use put;

/// Which copy of each variable is meant.
type Choice = Vec<usize>;

struct Renderer<'a> {
    kernel: &'a Kernel,
    tiling: &'a Tiling,
    target: &'a Target,
    signature: Signature,
    text: String,
    depth: usize,
    /// The copies of each variable, while it is in scope.
    replicas: Vec<Vec<Replica>>,
    /// Whether each value is in scope.
    is_ready: Vec<bool>,
    /// For each value, how many long reductions must end one after another before it is known.
    stages: Vec<usize>,
    /// What must hold for the work-item to store anything.
    conditions: Vec<String>,
}

pub fn render(kernel: &Kernel, tiling: &Tiling, target: &Target) -> Launch {
    let mut renderer = Renderer {
        kernel,
        tiling,
        target,
        signature: Signature::new(kernel),
        text: String::new(),
        depth: 1,
        replicas: vec![Vec::new(); kernel.vars.len()],
        is_ready: vec![false; kernel.values.len()],
        stages: Vec::new(),
        conditions: Vec::new(),
    };
    for (id, value) in kernel.values.iter().enumerate() {
        let latest = value.operands.iter().map(|&operand| renderer.stages[operand]).max().unwrap_or(0);
        renderer.stages.push(latest + usize::from(renderer.long_loop(id).is_some()));
    }
    if let Some(((id, work), tiling)) = kernel.product().zip(tiling.product) {
        renderer.product(id, work, &tiling);
    } else {
        renderer.copy_views();
        renderer.each_tile(Renderer::results);
    }
    renderer.signature.finish(kernel, tiling, target, &renderer.text)
}

impl<'a> Renderer<'a> {
    fn put(&mut self, line: &str) {
        self.depth -= usize::from(line.starts_with('}'));
        self.text += &format!("{:indent$}{line}\n", "", indent = 2 * self.depth);
        self.depth += usize::from(line.ends_with('{'));
    }

    /// What `inside` defines goes out of scope at the block's end.
    fn block(&mut self, head: &str, inside: impl FnOnce(&mut Self)) {
        let outside = (self.is_ready.clone(), self.replicas.clone());
        self.put(format!("{head} {{").trim_start());
        inside(self);
        self.put("}");
        (self.is_ready, self.replicas) = outside;
    }

    fn results(&mut self) {
        let kernel = self.kernel;
        let results: Vec<_> = kernel.results().collect();
        self.compute(&results);
        let looped = kernel.row.filter(|&row| !self.tiling.spreads[row].is_unrolled);
        let scope = self.scope();
        let outside = kernel.stores.iter().filter(|store| (store.access.index.vars() - scope).is_empty());
        outside.for_each(|store| self.store(store));
        if let Some(row) = looped {
            let inside: Vec<_> = kernel.stores.iter().filter(|store| store.access.index.vars().has(row)).collect();
            self.begin_scans();
            self.sweep(row, &[], &|renderer, _| {
                renderer.compute(&results);
                inside.iter().for_each(|store| renderer.store(store));
            });
        }
    }

    /// What is stored in the loop of a long reduction: all along its variable that no earlier such loop could store.
    fn stores_within(&self, reduction: ValueId) -> Vec<&'a Store> {
        let kernel = self.kernel;
        let is_own_loop = |var: &VarId| kernel.row != Some(*var) && !self.tiling.spreads[*var].is_unrolled;
        let Some(var) = self.long_loop(reduction).filter(is_own_loop) else { return Vec::new() };
        let stages =
            || (0..kernel.values.len()).filter(|&id| self.long_loop(id) == Some(var)).map(|id| self.stages[id]);
        let first_after = |value: ValueId| stages().filter(|&stage| stage > self.stages[value]).min();
        let along = kernel.stores.iter().filter(|store| store.access.index.vars().has(var));
        along.filter(|store| first_after(store.value) == Some(self.stages[reduction])).collect()
    }

    /// Writes all that these values need, as far as the variables in scope allow.
    fn compute(&mut self, wanted: &[ValueId]) {
        let kernel = self.kernel;
        let mut is_needed = vec![false; kernel.values.len()];
        wanted.iter().for_each(|&id| is_needed[id] = true);
        for id in (0..kernel.values.len()).rev() {
            if is_needed[id] && !self.is_ready[id] {
                kernel.values[id].operands.iter().for_each(|&operand| is_needed[operand] = true);
            }
        }
        let is_due = |&id: &ValueId| is_needed[id] && !self.is_ready[id] && (kernel.free[id] - self.scope()).is_empty();
        let mut due: Vec<_> = (0..kernel.values.len()).filter(is_due).collect();
        // Long reductions that do not depend on each other come together, and share a loop.
        let turn = |id: ValueId| (self.stages[id], self.long_loop(id).map_or(usize::MAX, |var| var));
        due.sort_by_key(|&id| turn(id));
        let batches: Vec<_> = due.chunk_by(|&a, &b| self.long_loop(a).is_some() && turn(a) == turn(b)).collect();
        for batch in batches {
            match kernel.values[batch[0]].expression {
                Expression::Reduce(_, var) => self.reduce(batch, var),
                Expression::Scan(_, var) => self.scan(batch[0], var),
                _ => self.choices(kernel.free[batch[0]]).iter().for_each(|choice| self.define(batch[0], choice)),
            }
            batch.iter().for_each(|&id| self.is_ready[id] = true);
        }
    }

    fn define(&mut self, id: ValueId, choice: &Choice) {
        let (value, ty) = (&self.kernel.values[id], self.type_of(id));
        let operands: Vec<_> = value.operands.iter().map(|&operand| self.widened(operand, choice, ty.lanes)).collect();
        let code = match &value.expression {
            Expression::Load(access) => self.load(id, access, choice),
            Expression::Gather { access, rows, width } => self.gather(id, access, (*rows, *width), choice),
            Expression::Constant(scalar) => self.signature.scalar(*scalar, value.ty),
            Expression::Literal(number) => format!("{number}"),
            Expression::Position(index) => self.positions(index, choice, ty),
            Expression::Map(operation) => {
                let from = ty.of(self.kernel.values[value.operands[operands.len() - 1]].ty);
                self.signature.helpers.extend(expression::helper(*operation, from, ty));
                expression::map(*operation, from, ty, &operands)
            }
            Expression::Call(function) => {
                self.signature.helpers.extend(expression::call_helper(*function, ty));
                expression::call(*function, ty, &operands, self.target)
            }
            Expression::Reduce(..) | Expression::Scan(..) | Expression::Product(_) => unreachable!("it takes loops"),
        };
        put!(self, "const {ty} {} = {code};", self.name(id, choice));
    }

    fn scope(&self) -> VarSet {
        VarSet::of((0..self.replicas.len()).filter(|&var| !self.replicas[var].is_empty()))
    }

    fn long_loop(&self, id: ValueId) -> Option<VarId> {
        match self.kernel.values[id].expression {
            Expression::Reduce(_, var) if self.tiling.shared.has(var) => Some(var),
            _ => None,
        }
    }

    /// Every combination of these variables' copies.
    fn choices(&self, vars: VarSet) -> Vec<Choice> {
        let first = vec![vec![0; self.replicas.len()]];
        vars.iter().fold(first, |choices, var| choices.iter().flat_map(|choice| self.along(choice, var)).collect())
    }

    /// The choice with each copy of one variable in turn.
    fn along(&self, choice: &Choice, var: VarId) -> Vec<Choice> {
        let with = |copy| [&choice[..var], &[copy], &choice[var + 1..]].concat();
        (0..self.replicas[var].len()).map(with).collect()
    }

    fn name(&self, id: ValueId, choice: &Choice) -> String {
        let copied = self.kernel.free[id].iter().filter(|&var| self.tiling.spreads[var].copies > 1);
        copied.fold(format!("v{id}"), |name, var| format!("{name}_{}", choice[var]))
    }

    fn type_of(&self, id: ValueId) -> CType {
        CType { ty: self.kernel.values[id].ty, lanes: self.tiling.lanes(self.kernel.free[id]) }
    }

    /// A value's name, made a vector if that is needed.
    fn widened(&self, id: ValueId, choice: &Choice, lanes: usize) -> String {
        let (name, ty) = (self.name(id, choice), self.type_of(id));
        if ty.lanes == lanes { name } else { CType { lanes, ..ty }.splat(&name) }
    }

    fn index_type(&self) -> Type {
        self.signature.index_type
    }

    fn size(&mut self, size: usize) -> String {
        self.signature.size(size as isize)
    }
}
