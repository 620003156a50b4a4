//! Turns a scheduled kernel's nodes into scalar values, each of which knows the loops that it must be inside.

mod product;

use crate::index::{Index, Var, VarId, VarSet};
use crate::schedule::{self, Schedule, Step};
use crate::{Buffer, Function, Graph, Kind, Layout, NodeId, Operation, Reduction, SHORT, Type};
pub use product::{Factor, Multiplication};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub type ValueId = usize;

#[derive(Debug)]
pub struct Kernel {
    pub vars: Vec<Var>,
    /// The variables whose every value is computed apart.
    pub axes: VarSet,
    /// The variable of the results that is looped over.
    pub row: Option<VarId>,
    /// Each comes after its operands.
    pub values: Vec<Value>,
    /// For each value, the variables that it depends on.
    pub free: Vec<VarSet>,
    pub stores: Vec<Store>,
    /// Views that are only copied from one buffer to another.
    pub copies: Vec<(Access, Buffer, Layout)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    pub expression: Expression,
    pub ty: Type,
    pub operands: SmallVec<[ValueId; 3]>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expression {
    Load(Access),
    /// A load from the row that the operand names. One outside the array is taken for its last.
    Gather {
        access: Access,
        rows: usize,
        width: usize,
    },
    Constant(usize),
    Literal(i64),
    Position(Index),
    Map(Operation),
    Call(Function),
    Reduce(Reduction, VarId),
    Scan(Reduction, VarId),
    Product(Box<Multiplication>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Access {
    pub buffer: Buffer,
    /// The scalar that is added to the index.
    pub start: Option<usize>,
    pub index: Index,
    pub ty: Type,
}

#[derive(Debug)]
pub struct Store {
    pub access: Access,
    pub value: ValueId,
    /// Nothing is stored where this is 0.
    pub mask: Option<ValueId>,
}

pub fn lower(graph: &Graph, schedule: &Schedule, scheduled: &schedule::Kernel) -> Kernel {
    let schedule::Kernel { vars, axes, row, .. } = scheduled;
    let kernel = Kernel {
        vars: vars.clone(),
        axes: *axes,
        row: *row,
        values: vec![],
        free: vec![],
        stores: vec![],
        copies: vec![],
    };
    let (known, computed) = (FxHashMap::default(), FxHashMap::default());
    let mut lowering = Lowering { graph, schedule, kernel, aliases: aliases(scheduled), known, computed };
    scheduled.steps.iter().rev().for_each(|step| lowering.compute(step));
    scheduled.stores.iter().rev().for_each(|(node, index)| lowering.store(*node, index));

    let mut kernel = lowering.kernel;
    kernel.merge_axes();
    kernel.find_free_vars();
    kernel
}

/// For each variable, the first that runs over the same long range. Reductions that so share one also share their
/// loads and their loop.
fn aliases(kernel: &schedule::Kernel) -> Vec<VarId> {
    let alias = |(id, var): (VarId, &Var)| {
        let is_looped = |other: VarId| !kernel.axes.has(other) && var.extent > SHORT;
        (0..id).find(|&other| is_looped(id) && is_looped(other) && kernel.vars[other] == *var).unwrap_or(id)
    };
    kernel.vars.iter().enumerate().map(alias).collect()
}

struct Lowering<'a> {
    graph: &'a Graph,
    schedule: &'a Schedule,
    kernel: Kernel,
    aliases: Vec<VarId>,
    known: FxHashMap<Value, ValueId>,
    computed: FxHashMap<(NodeId, &'a Index), ValueId>,
}

impl<'a> Lowering<'a> {
    fn add(&mut self, expression: Expression, ty: Type, operands: &[ValueId]) -> ValueId {
        *self.known.entry(Value { expression, ty, operands: operands.into() }).or_insert_with_key(|value| {
            self.kernel.values.push(value.clone());
            self.kernel.values.len() - 1
        })
    }

    fn aliased(&self, index: &Index) -> Index {
        let start = Index { offset: index.offset, ..Index::default() };
        index.terms.iter().fold(start, |sum, &(var, stride)| sum.plus_var(self.aliases[var], stride))
    }

    /// Of a node that is an input, or that an earlier kernel has stored.
    fn access(&self, id: NodeId, index: &Index) -> Access {
        let node = &self.graph.nodes[id];
        let (buffer, start) = match node.kind {
            Kind::Input(place) => (Buffer::Given(place.buffer), place.start),
            _ => (Buffer::Made(self.schedule.homes[id].expect("it has been stored")), None),
        };
        Access { buffer, start, index: self.aliased(index), ty: node.ty }
    }

    fn value(&mut self, id: NodeId, index: &'a Index) -> ValueId {
        if let Some(&value) = self.computed.get(&(id, index)) {
            return value;
        }
        let expression = match self.graph.nodes[id].kind {
            Kind::Constant(scalar) => Expression::Constant(scalar),
            Kind::Literal(number) => Expression::Literal(number),
            Kind::Iota => Expression::Position(self.aliased(index)),
            _ => Expression::Load(self.access(id, index)),
        };
        self.add(expression, self.graph.nodes[id].ty, &[])
    }

    fn compute(&mut self, step: &'a Step) {
        let node = &self.graph.nodes[step.node];
        let skipped = match node.kind {
            Kind::Gather { .. } => 1,
            Kind::Product(_) => 2,
            _ => 0,
        };
        let reads = node.operands.iter().zip(&step.operands).skip(skipped);
        let operands: Vec<_> = reads.map(|(&operand, index)| self.value(operand, index)).collect();
        let var = || self.aliases[step.var.expect("a line has a variable")];
        let value = match node.kind {
            Kind::Input(_) | Kind::Constant(_) | Kind::Literal(_) | Kind::Iota => self.value(step.node, &step.index),
            Kind::View(_) | Kind::Store(_) => operands[0],
            Kind::Map(operation) => self.add(Expression::Map(operation), node.ty, &operands),
            Kind::Call(function) => self.add(Expression::Call(function), node.ty, &operands),
            Kind::Reduce(reduction, _) => self.add(Expression::Reduce(reduction, var()), node.ty, &operands),
            Kind::Scan(reduction, _) => {
                let totals = self.add(Expression::Scan(reduction, var()), node.ty, &operands[..1]);
                let join = Expression::Map(reduction.arithmetic().expect("a scan is of sums or products"));
                operands.get(1).map_or(totals, |&carry| self.add(join, node.ty, &[carry, totals]))
            }
            Kind::Product(product) => {
                self.add(Expression::Product(self.multiplication(product, step).into()), node.ty, &[])
            }
            Kind::Gather { rows } => {
                let access = self.access(node.operands[0], &step.operands[0]);
                let width = node.size() / self.graph.nodes[node.operands[1]].size();
                self.add(Expression::Gather { access, rows, width }, node.ty, &operands)
            }
        };
        self.computed.insert((step.node, &step.index), value);
    }

    fn store(&mut self, id: NodeId, index: &'a Index) {
        let (node, value) = (&self.graph.nodes[id], self.value(id, index));
        let access = |buffer, start, index| Access { buffer, start, index, ty: node.ty };
        if let Some(home) = self.schedule.homes[id] {
            let access = access(Buffer::Made(home), None, self.aliased(index));
            self.kernel.stores.push(Store { access, value, mask: None });
        }
        let Kind::Store(store) = &node.kind else { return };
        let mask = node.operands.get(1).filter(|_| store.rest.is_empty()).map(|&mask| self.value(mask, index));
        let place = index.through(&store.layout, &self.kernel.vars).expect("a store has its own axes");
        let target = Buffer::Given(store.place.buffer);
        self.kernel.stores.push(Store { access: access(target, store.place.start, place), value, mask });
        for gap in &store.rest {
            self.kernel.copies.push((self.access(node.operands[1], &Index::default()), target, gap.clone()));
        }
    }
}

impl Kernel {
    /// Every load and store, with the variables that it depends on.
    pub fn accesses(&self) -> impl Iterator<Item = (&Access, VarSet)> {
        let loads = self.values.iter().zip(&self.free).filter_map(|(value, free)| match &value.expression {
            Expression::Load(access) | Expression::Gather { access, .. } => Some((access, *free)),
            _ => None,
        });
        loads.chain(self.stores.iter().map(|store| (&store.access, store.access.index.vars())))
    }

    /// The values that its stores need.
    pub fn results(&self) -> impl Iterator<Item = ValueId> {
        self.stores.iter().flat_map(|store| store.mask.into_iter().chain([store.value]))
    }

    /// Its matrix product, of which there is at most one.
    pub fn product(&self) -> Option<(ValueId, &Multiplication)> {
        self.values.iter().enumerate().find_map(|(id, value)| match &value.expression {
            Expression::Product(work) => Some((id, &**work)),
            _ => None,
        })
    }

    pub fn factors(&self) -> impl Iterator<Item = &Factor> {
        self.product().into_iter().flat_map(|(_, work)| &work.factors)
    }

    /// The variables that it loops over.
    pub fn loops(&self) -> VarSet {
        let reduced = self.values.iter().filter_map(|value| match value.expression {
            Expression::Reduce(_, var) => Some(var),
            _ => None,
        });
        VarSet::of(reduced.chain(self.row))
    }

    fn indices(&mut self) -> impl Iterator<Item = &mut Index> {
        let loads = self.values.iter_mut().flat_map(|value| match &mut value.expression {
            Expression::Load(access) | Expression::Gather { access, .. } => std::slice::from_mut(&mut access.index),
            Expression::Position(index) => std::slice::from_mut(index),
            Expression::Product(work) => &mut work.coordinates,
            _ => &mut [],
        });
        let parts = self.vars.iter_mut().filter_map(|var| var.window.as_mut().map(|(part, _)| part));
        loads.chain(parts).chain(self.stores.iter_mut().map(|store| &mut store.access.index))
    }

    /// Two axes become one where every index walks them as one.
    fn merge_axes(&mut self) {
        let axes: Vec<_> = self.axes.iter().collect();
        for (&outer, &inner) in axes.iter().zip(axes.iter().skip(1)) {
            let extent = self.vars[inner].extent as isize;
            if self.indices().all(|index| index.stride(outer) == index.stride(inner) * extent) {
                self.indices().for_each(|index| index.terms.retain(|(var, _)| *var != outer));
                self.vars[inner].extent *= self.vars[outer].extent;
                self.axes = self.axes - VarSet::of([outer]);
            }
        }
    }

    fn find_free_vars(&mut self) {
        for value in &self.values {
            let inherited = value.operands.iter().fold(VarSet::NONE, |all, &operand| all | self.free[operand]);
            self.free.push(match &value.expression {
                Expression::Load(access) | Expression::Gather { access, .. } => inherited | access.index.vars(),
                Expression::Position(index) => index.vars(),
                Expression::Product(_) => self.axes,
                Expression::Reduce(_, var) => (inherited - VarSet::of([*var])) | self.vars[*var].part_vars(),
                Expression::Scan(_, var) => inherited | VarSet::of([*var]),
                _ => inherited,
            });
        }
    }
}

impl Value {
    /// Roughly, in additions.
    pub fn work(&self) -> f64 {
        match self.expression {
            Expression::Constant(_) | Expression::Literal(_) => 0.0,
            Expression::Map(operation) => operation.work(self.ty),
            Expression::Call(function) => function.work(),
            _ => 1.0,
        }
    }
}
