//! Decides which nodes are stored, and in which kernels the others are computed.
//!
//! It goes from the outputs down, so that on reaching a node it knows every use of it: a kernel, and an index there.
//! The node is then either computed at each of those, or stored by a kernel that runs before them all. Kernels are
//! so begun in the reverse of the order in which they run.

mod fusion;

use crate::index::{Index, Var, VarId, VarSet};
use crate::simplify::Simplified;
use crate::{Kind, Layout, Node, NodeId, SHORT, Shape, Target};
use fusion::Fusion;
pub use fusion::TINY_ROW;
use rustc_hash::FxHashSet;

/// These bound the size of a kernel, and the work of planning each node.
const MOST_USES: usize = 12;
const MOST_STEPS: usize = 600;
const SIBLINGS_TRIED: usize = 4;
/// The arguments that are left for a kernel's sizes.
const SPARE_ARGUMENTS: usize = 16;

pub struct Schedule {
    /// In the order in which they run.
    pub kernels: Vec<Kernel>,
    /// The bytes of each buffer that the plan makes.
    pub buffers: Vec<usize>,
    /// The buffer of each of the graph's outputs.
    pub outputs: Vec<usize>,
    /// The buffer that each node is stored in, if any.
    pub homes: Vec<Option<usize>>,
}

#[derive(Debug, Default)]
pub struct Kernel {
    shape: Shape,
    pub vars: Vec<Var>,
    /// For each variable, those whose loops are around its own.
    outer: Vec<VarSet>,
    /// The variables whose every value is computed apart.
    pub axes: VarSet,
    /// The axis of the results that is instead looped over, once what it has in common has been computed.
    pub row: Option<VarId>,
    /// From the last to run.
    pub steps: Vec<Step>,
    pub stores: Vec<(NodeId, Index)>,
    lines: fusion::Lines,
    arguments: usize,
}

/// One node computed at one index.
#[derive(Debug)]
pub struct Step {
    pub node: NodeId,
    pub index: Index,
    /// Where it reads each of its operands.
    pub operands: Vec<Index>,
    /// What a reduction or a scan runs along.
    pub var: Option<VarId>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Use {
    kernel: usize,
    index: Index,
}

pub fn schedule(simple: &Simplified, target: &Target) -> Schedule {
    let count = simple.graph.nodes.len();
    let mut scheduler = Scheduler {
        simple,
        target,
        made: Schedule { kernels: vec![], buffers: vec![], outputs: vec![], homes: vec![None; count] },
        uses: vec![Vec::new(); count],
        known_uses: FxHashSet::default(),
        arguments: FxHashSet::default(),
        needs_memory: vec![false; count],
    };
    scheduler.made.outputs = simple.graph.outputs.iter().map(|&output| scheduler.add_home(output)).collect();
    (0..count).rev().for_each(|id| scheduler.place(id));
    scheduler.made.kernels.reverse();
    scheduler.made
}

struct Scheduler<'a> {
    simple: &'a Simplified,
    target: &'a Target,
    made: Schedule,
    uses: Vec<Vec<Use>>,
    known_uses: FxHashSet<(NodeId, Use)>,
    /// Each node that a kernel reads, and would need arguments for.
    arguments: FxHashSet<(NodeId, usize)>,
    /// Whether it must be stored before the kernels that read it.
    needs_memory: Vec<bool>,
}

impl<'a> Scheduler<'a> {
    fn node(&self, id: NodeId) -> &'a Node {
        &self.simple.graph.nodes[id]
    }

    fn add_home(&mut self, id: NodeId) -> usize {
        let buffer = self.made.buffers.len();
        self.made.buffers.push(self.node(id).bytes());
        self.made.homes[id] = Some(buffer);
        buffer
    }

    fn place(&mut self, id: NodeId) {
        let (node, uses) = (self.node(id), std::mem::take(&mut self.uses[id]));
        let is_input = matches!(node.kind, Kind::Input(_));
        let is_homed = self.made.homes[id].is_some() || matches!(node.kind, Kind::Store(_));
        if !is_homed {
            let needs_memory = self.needs_memory[id] && !is_input;
            if !needs_memory && (node.operands.is_empty() || self.recompute(id, &uses)) {
                return;
            }
            self.add_home(id);
        }
        let (kernel, fusion) = self.beside_user(id, &uses).unwrap_or_else(|| self.before_users(id, &uses));
        self.made.kernels[kernel].stores.push((id, fusion.step.index.clone()));
        self.made.kernels[kernel].arguments += 3;
        self.fuse(kernel, fusion);
    }

    /// Computes the node at each of its uses, if that is possible and cheaper than storing it.
    fn recompute(&mut self, id: NodeId, uses: &[Use]) -> bool {
        if !uses.is_empty() && !self.is_worth_recomputing(id, uses) {
            return false;
        }
        let fusions = uses.iter().map(|at| Some((at.kernel, self.fusion(id, at)?))).collect::<Option<Vec<_>>>();
        fusions.map(|all| all.into_iter().for_each(|(kernel, fusion)| self.fuse(kernel, fusion))).is_some()
    }

    fn is_worth_recomputing(&self, id: NodeId, uses: &[Use]) -> bool {
        let (node, estimate) = (self.node(id), &self.simple.estimates[id]);
        match node.kind {
            Kind::View(_) => return true,
            Kind::Reduce(..) | Kind::Scan(..) | Kind::Product(_) => return uses.len() == 1,
            _ if uses.len() > MOST_USES => return false,
            _ => {}
        }
        let each = |at: &Use| self.made.kernels[at.kernel].times(&at.index, estimate.has_reduction, self.target);
        let times: f64 = uses.iter().map(each).sum();
        let kernels = uses.iter().map(|at| at.kernel).collect::<FxHashSet<_>>().len() as f64;
        let moving = |bytes: usize, times: f64| bytes as f64 * times * self.target.byte_cost();
        let recomputing =
            (times - node.size() as f64) * (estimate.work - 1.0) + moving(estimate.bytes(), kernels - 1.0);
        // A reduction beneath a node that is computed twice would need the launch instead.
        let launch = if estimate.has_reduction { 0.0 } else { self.target.launch_cost() };
        recomputing <= moving(node.bytes(), kernels + 1.0) + launch
    }

    /// Storing the node in the first kernel that uses it, if that computes each of its elements once: among its results,
    /// or in the loop of a long reduction.
    fn beside_user(&self, id: NodeId, uses: &[Use]) -> Option<(usize, Fusion)> {
        let first = uses.iter().max_by_key(|at| at.kernel).filter(|_| !self.needs_memory[id])?;
        let (kernel, vars) = (&self.made.kernels[first.kernel], first.index.vars());
        let is_only_use = uses.iter().filter(|at| at.kernel == first.kernel).count() == 1;
        let is_unnested = (vars - kernel.result_vars()).iter().all(|var| kernel.vars[var].extent > SHORT);
        let is_whole = is_unnested && first.index.covers(self.node(id).size(), &kernel.vars);
        let fusion = self.fusion(id, first).filter(|_| is_only_use && is_whole)?;
        (kernel.axes - kernel.with_parts(vars) - VarSet::of(fusion.row)).is_empty().then_some((first.kernel, fusion))
    }

    /// Storing the node in a kernel of its shape that runs before all its users, which is begun if there is none.
    fn before_users(&mut self, id: NodeId, uses: &[Use]) -> (usize, Fusion) {
        let (shape, kernels) = (&self.node(id).shape, &self.made.kernels);
        let earliest = uses.iter().map(|at| at.kernel + 1).max().unwrap_or(0);
        let (fresh, index) = Kernel::over(shape);
        let siblings =
            (earliest..kernels.len()).rev().take(SIBLINGS_TRIED).filter(|&k| kernels[k].shape == fresh.shape);
        let at = |kernel| Use { kernel, index: index.clone() };
        if let Some(found) = siblings.into_iter().find_map(|kernel| Some((kernel, self.fusion(id, &at(kernel))?))) {
            return found;
        }
        let fusion = fresh.fusion(id, &index, self.simple, self.target).expect("a node fits a kernel of its own");
        self.made.kernels.push(fresh);
        (self.made.kernels.len() - 1, fusion)
    }

    /// How the node would be computed at a use, if the kernel has room and can.
    fn fusion(&self, id: NodeId, at: &Use) -> Option<Fusion> {
        let (kernel, node) = (&self.made.kernels[at.kernel], self.node(id));
        let unread = node.operands.iter().filter(|&&operand| !self.arguments.contains(&(operand, at.kernel)));
        let more = unread.map(|&operand| self.argument_count(operand)).sum::<usize>() + 1;
        let has_room = kernel.steps.len() < MOST_STEPS
            && kernel.vars.len() + 2 <= VarSet::CAPACITY
            && kernel.arguments + more + SPARE_ARGUMENTS <= self.target.most_arguments;
        let is_free = matches!(node.kind, Kind::View(_)) && self.made.homes[id].is_none();
        kernel.fusion(id, &at.index, self.simple, self.target).filter(|_| has_room || is_free)
    }

    fn argument_count(&self, id: NodeId) -> usize {
        if matches!(self.node(id).kind, Kind::Constant(_)) { 1 } else { 2 }
    }

    fn fuse(&mut self, kernel: usize, fusion: Fusion) {
        let node = self.node(fusion.step.node);
        if self.arguments.remove(&(fusion.step.node, kernel)) {
            self.made.kernels[kernel].arguments -= self.argument_count(fusion.step.node);
        }
        let mut operands = node.operands.clone();
        match node.kind {
            Kind::Gather { .. } => self.needs_memory[operands[0]] = true,
            Kind::Product(_) => operands.iter_mut().for_each(|view| {
                *view = self.node(*view).operands[0];
                self.needs_memory[*view] = true;
            }),
            // A kernel has one product. Each other gets its own, so that a long sum of them needs few buffers.
            Kind::Map(_) | Kind::Call(_) => {
                let product = |id: NodeId| self.simple.estimates[id].product;
                let others =
                    operands.iter().filter(|&&id| product(id).is_some() && product(id) != product(fusion.step.node));
                others.for_each(|&other| self.needs_memory[other] = true);
            }
            _ => {}
        }
        for (&operand, index) in operands.iter().zip(&fusion.step.operands) {
            let at = Use { kernel, index: index.clone() };
            if self.known_uses.insert((operand, at.clone())) {
                self.uses[operand].push(at);
            }
            if self.arguments.insert((operand, kernel)) {
                self.made.kernels[kernel].arguments += self.argument_count(operand);
            }
        }
        self.made.kernels[kernel].accept(fusion);
    }
}

impl Kernel {
    /// A kernel with a variable for each axis, and the index that takes the elements in order.
    fn over(shape: &[usize]) -> (Self, Index) {
        let shape: Shape = shape.iter().copied().filter(|&length| length > 1).collect();
        let index = Index { offset: 0, terms: Layout::dense(&shape).strides.into_iter().enumerate().collect() };
        let vars = shape.iter().copied().map(Var::new).collect();
        (Self { vars, outer: vec![VarSet::NONE; shape.len()], axes: index.vars(), shape, ..Self::default() }, index)
    }

    fn result_vars(&self) -> VarSet {
        self.axes | VarSet::of(self.row)
    }

    /// With the variables that choose the parts which these run over.
    fn with_parts(&self, vars: VarSet) -> VarSet {
        vars.iter().fold(vars, |all, var| all | self.vars[var].part_vars())
    }
}
