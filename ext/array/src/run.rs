//! Running plans. No node changes until the last launch has been enqueued, so a run that fails halfway loses nothing.

use crate::capture::Capture;
use crate::engine::{LAUNCHES, Session};
use crate::forms::Form;
use crate::kernels::{program_text, programs};
use crate::node::Node;
use crate::{Error, Result};
use clverbs_compiler::{Argument, Buffer, Graph, Launch, NodeId, Plan, TensorCores, compile};
use clverbs_opencl::{self as cl, Bytes, Checked, Extent, Grid, Kernel, Lease};
use clverbs_trace::probe::{self, Blame};
use smallvec::SmallVec;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

pub struct Compiled {
    plan: Plan,
    /// The node of each of the plan's outputs.
    outputs: Vec<NodeId>,
    /// For each launch, its kernel and the sizes that are arguments.
    kernels: Vec<(Arc<Kernel>, Vec<i64>)>,
}

impl Session<'_> {
    /// Enqueues what stores these nodes.
    pub(crate) fn evaluate(&self, nodes: &[Rc<Node>]) -> Result<()> {
        for empty in nodes.iter().filter(|node| node.size() == 0 && !node.is_stored()) {
            empty.store(self.allocate(0)?);
        }
        let capture = Capture::of(nodes);
        if capture.nodes.is_empty() { Ok(()) } else { self.run(capture) }
    }

    pub(crate) fn allocate(&self, bytes: usize) -> Result<Arc<Lease>> {
        Ok(Arc::new(self.engine.memory.allocate(self.host, bytes)?))
    }

    pub(crate) fn run(&self, capture: Capture) -> Result<()> {
        self.run_keeping(capture, Capture::recomputes_chain)
    }

    /// Where `keeps_current` holds, a form that is yet to be compiled also stores the nodes that the script still has. A
    /// collection tells which those are, and takes little time beside a build.
    pub(crate) fn run_keeping(&self, mut capture: Capture, keeps_current: impl Fn(&Capture) -> bool) -> Result<()> {
        let form = self.engine.forms.of(&mut capture, &self.engine.settings);
        if form.compiled.borrow().is_none() && keeps_current(&capture) {
            self.host.collect_garbage(false)?;
            capture.keep_current(&form);
        }
        self.run_as(&form, &capture)
    }

    fn run_as(&self, form: &Rc<Form>, capture: &Capture) -> Result<()> {
        let known = form.compiled.borrow().clone();
        let compiled = known.map_or_else(|| self.compile(&capture.graph, form), Ok)?;

        let plan = &compiled.plan;
        let mut made: SmallVec<[Option<Arc<Lease>>; 8]> = SmallVec::from_elem(None, plan.buffers.len());
        for (number, (launch, kernel)) in plan.launches.iter().zip(&compiled.kernels).enumerate() {
            for buffer in launch.made_buffers() {
                if made[buffer].is_none() {
                    made[buffer] = Some(self.allocate(plan.buffers[buffer])?);
                }
            }
            self.launch(launch, kernel, capture, &made, number + 1 < plan.launches.len())?;
            launch.frees.iter().for_each(|&buffer| made[buffer] = None);
        }

        for (&id, &buffer) in compiled.outputs.iter().zip(&plan.outputs) {
            capture.nodes[id].iter().zip(made[buffer].take()).for_each(|(node, lease)| node.store(lease));
        }
        for (id, node) in capture.nodes.iter().enumerate() {
            if let Some(node) = node.as_ref().filter(|node| node.is_pending()) {
                node.computed_by.replace(Some((Rc::downgrade(form), id)));
                node.repeats.set(node.repeats.get().saturating_add(1));
                node.update_reach();
            }
        }
        Ok(())
    }

    /// A plan with a kernel that the device cannot run, as it was built, is made again for smaller groups. One whose
    /// PTX the driver refuses is made again without.
    #[cold]
    fn compile(&self, graph: &Graph, form: &Form) -> Result<Rc<Compiled>> {
        let (graph, mut target) = (with_kept(graph, form), self.engine.target());
        let mut was_refused = false;
        let (plan, kernels) = loop {
            let plan = compile(&graph, &target);
            let kernels = match self.kernels(&plan.launches) {
                Err(Error::Device(cl::Error::Build { .. })) if plan.uses_tensor_cores() => {
                    was_refused = true;
                    target.tensor_cores = TensorCores::None;
                    continue;
                }
                kernels => kernels?,
            };
            let fits =
                |(launch, (_, kernel)): (&Launch, &(_, Arc<Kernel>))| kernel.runs_in(&self.queue, launch.group_size);
            if target.group_size == 1 || plan.launches.iter().zip(&kernels).all(fits) {
                break (plan, kernels);
            }
            target = target.with_smaller_groups();
        };
        self.engine.tensor_cores_failed.set(self.engine.tensor_cores_failed.get() || was_refused);
        let kernels = plan.launches.iter().zip(kernels).map(|(launch, (fixed, kernel))| {
            (
                kernel,
                launch.sizes.iter().zip(fixed).filter(|(_, fixed)| fixed.is_none()).map(|(size, _)| *size).collect(),
            )
        });
        let compiled = Rc::new(Compiled { kernels: kernels.collect(), outputs: graph.outputs, plan });
        form.compiled.replace(Some(compiled.clone()));
        Ok(compiled)
    }

    fn launch(
        &self,
        launch: &Launch,
        (kernel, sizes): &(Arc<Kernel>, Vec<i64>),
        capture: &Capture,
        made: &[Option<Arc<Lease>>],
        is_followed: bool,
    ) -> Result<()> {
        let vm = self.host.vm();
        let memory = |lease: &Lease| cl::Argument::Memory(lease.memory.clone(), None);
        let number = |bits: u64, size: usize| cl::Argument::Value(Bytes::from_slice(&bits.to_le_bytes()[..size]), None);
        let own = launch.arguments.iter().map(|argument| match *argument {
            Argument::Buffer(Buffer::Given(buffer)) => memory(&capture.buffers[buffer]),
            Argument::Buffer(Buffer::Made(buffer)) => memory(made[buffer].as_ref().expect("it was allocated")),
            Argument::Scalar(scalar, ty) => number(capture.scalars[scalar], ty.size()),
        });
        let sizes = sizes.iter().map(|&size| number(size as u64, launch.source.index_type.size()));
        let mut arguments = SmallVec::<[Checked; 12]>::new();
        for (index, argument) in own.chain(sizes).enumerate() {
            arguments.push(kernel.check(vm, index, argument)?);
        }

        let [global, local] =
            [launch.groups * launch.group_size, launch.group_size].map(|size| Extent::from_slice(&[size]));
        let (grid, blame) = (Grid { global, local, ..Grid::default() }, blame(launch, capture));
        let label = blame.as_ref().map(|blame| format!("{} ({})", launch.source.name, blame.lines));
        let role = (label.as_deref().unwrap_or(kernel.name()), is_followed);
        self.host
            .attempt(&mut || kernel.launch_as(role, vm, &self.queue, &grid, (&arguments, false), &[]).map(drop))?;
        LAUNCHES.fetch_add(1, Relaxed);
        Ok(())
    }

    pub(crate) fn explain(&self, node: &Rc<Node>, with_source: bool) -> String {
        if node.is_stored() || node.size() == 0 {
            return String::new();
        }
        let mut capture = Capture::of(std::slice::from_ref(node));
        capture.keep_recomputed(&self.engine.settings);
        let form = self.engine.forms.find(&capture.graph).unwrap_or_default();
        let launches = compile(&with_kept(&capture.graph, &form), &self.engine.target()).launches;
        let summary: String = launches.iter().map(|launch| launch.to_string() + "\n").collect();
        let sizes = |launch| self.engine.kernels.sizes_to_fix(launch, self.room_for_sizes(launch));
        let sources: Vec<_> = launches.iter().map(|launch| (&launch.source, sizes(launch))).collect();
        let text = |numbers: Vec<usize>| program_text(numbers.iter().map(|&number| &sources[number])).1;
        let texts = programs(&sources).filter(|_| with_source).map(text);
        texts.fold(summary, |all, text| format!("{all}\n{}", text.trim_start()))
    }
}

fn with_kept(graph: &Graph, form: &Form) -> Graph {
    Graph { nodes: graph.nodes.clone(), outputs: [&graph.outputs[..], &form.kept.borrow()].concat() }
}

/// In a recording, shares a kernel's time among the lines that wrote its operations, by the work of those.
fn blame(launch: &Launch, capture: &Capture) -> Option<Blame> {
    let sites = launch.nodes.iter().filter_map(|&id| Some((capture.site(id)?, capture.graph.work(id).max(1.0))));
    probe::is_on().then(|| Blame::on(sites))?
}
