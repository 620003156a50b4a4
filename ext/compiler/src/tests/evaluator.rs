//! Runs a plan's lowered kernels, and fails at whatever a device would get wrong or leave to chance.

use super::interpreter::{self, interpret, places};
use super::program::{Outcome, Program};
use crate::index::{Index, VarId, VarSet};
use crate::lower::{Access, Expression, Kernel, Multiplication, Store, ValueId, lower};
use crate::schedule::schedule;
use crate::simplify::simplify;
use crate::{Argument, Buffer, Launch, Layout, Plan, Target, compile};
use std::ops::Range;

/// Checks all that must hold of a program's plan, whatever the heuristics choose, and gives the plan.
pub fn check(program: &Program, target: &Target) -> Plan {
    let (expected, simple) = (interpret(&program.graph, program), simplify(&program.graph, target));
    assert!(interpret(&simple.graph, program) == expected, "simplifying has changed the results on {target:?}");

    let (schedule, plan) = (schedule(&simple, target), compile(&program.graph, target));
    assert_eq!(plan.launches.len(), schedule.kernels.len());
    let given = program.buffers.iter().map(|buffer| buffer.iter().copied().map(Some).collect()).collect();
    let mut memory = Memory { given, made: vec![Made::NotYet; plan.buffers.len()], scalars: &program.scalars };
    for (launch, scheduled) in plan.launches.iter().zip(&schedule.kernels) {
        let count = launch.arguments.len();
        assert!(count <= target.most_arguments, "a kernel has {count} arguments on {target:?}");
        memory.run(&lower(&simple.graph, &schedule, scheduled), launch, &plan);
    }
    assert!(memory.finish(&plan) == expected, "the kernels give other results on {target:?}");
    plan
}

/// An element is `None` until it is written.
type Elements = Vec<Option<i64>>;

#[derive(Clone, PartialEq)]
enum Made {
    NotYet,
    Live(Elements),
    Freed,
}

struct Memory<'a> {
    given: Vec<Elements>,
    made: Vec<Made>,
    scalars: &'a [i64],
}

impl Memory<'_> {
    /// Work-items run in any order, so none sees what another writes.
    fn run(&mut self, kernel: &Kernel, launch: &Launch, plan: &Plan) {
        for (access, _) in kernel.accesses() {
            assert!(launch.arguments.contains(&Argument::Buffer(access.buffer)), "{access:?} has no argument");
        }
        let mut writes = Evaluator::new(kernel, self).writes();
        for (source, target, view) in &kernel.copies {
            writes.extend(places(view).into_iter().map(|place| (*target, place, self.read(source, place))));
        }
        for Store { access, .. } in &kernel.stores {
            if let Buffer::Made(buffer) = access.buffer {
                assert!(self.made[buffer] == Made::NotYet, "buffer {buffer} is stored twice");
                self.made[buffer] = Made::Live(vec![None; plan.buffers[buffer] / access.ty.size()]);
            }
        }
        writes.into_iter().for_each(|(buffer, place, value)| self.write(buffer, place, value));
        for &buffer in &launch.frees {
            let old = std::mem::replace(&mut self.made[buffer], Made::Freed);
            assert!(matches!(old, Made::Live(_)), "buffer {buffer} is freed when it is not live");
            assert!(launch.made_buffers().any(|used| used == buffer), "buffer {buffer} is freed late");
        }
    }

    fn start(&self, access: &Access) -> isize {
        access.start.map_or(0, |start| self.scalars[start] as isize)
    }

    fn read(&self, access: &Access, place: isize) -> i64 {
        let elements = match access.buffer {
            Buffer::Given(buffer) => &self.given[buffer],
            Buffer::Made(buffer) => match &self.made[buffer] {
                Made::Live(elements) => elements,
                _ => panic!("buffer {buffer} is read when it is not live"),
            },
        };
        elements[(self.start(access) + place) as usize].expect("what is read has been written")
    }

    fn write(&mut self, buffer: Buffer, place: isize, value: i64) {
        match buffer {
            Buffer::Given(buffer) => self.given[buffer][place as usize] = Some(value),
            Buffer::Made(buffer) => {
                let Made::Live(elements) = &mut self.made[buffer] else { unreachable!("it has just been made") };
                assert!(elements[place as usize].replace(value).is_none(), "an element is written twice");
            }
        }
    }

    fn finish(mut self, plan: &Plan) -> Outcome {
        let whole = |elements: Elements| elements.into_iter().collect::<Option<_>>().expect("an output is all written");
        let output = |&buffer: &usize| match std::mem::replace(&mut self.made[buffer], Made::Freed) {
            Made::Live(elements) => whole(elements),
            _ => panic!("an output has no buffer of its own"),
        };
        let outputs = plan.outputs.iter().map(output).collect();
        assert!(self.made.iter().all(|made| *made == Made::Freed), "a temporary is never freed");
        Outcome { outputs, buffers: self.given.into_iter().map(whole).collect() }
    }
}

/// Computes each value once for each setting of its free variables, as the C does by hoisting it out of other loops.
struct Evaluator<'a> {
    kernel: &'a Kernel,
    memory: &'a Memory<'a>,
    /// Each variable's value, while inside its loop.
    vars: Vec<Option<usize>>,
    /// For each value, its free variables and a table over them.
    known: Vec<(Vec<VarId>, Elements)>,
}

impl<'a> Evaluator<'a> {
    fn new(kernel: &'a Kernel, memory: &'a Memory) -> Self {
        let table = |free: &VarSet| {
            (free.iter().collect(), vec![None; free.iter().map(|var| kernel.vars[var].extent).product()])
        };
        Self { kernel, memory, vars: vec![None; kernel.vars.len()], known: kernel.free.iter().map(table).collect() }
    }

    fn writes(mut self) -> Vec<(Buffer, isize, i64)> {
        let (kernel, mut writes) = (self.kernel, Vec::new());
        for Store { access, value, mask } in &kernel.stores {
            let loops = access.index.vars() - kernel.axes;
            self.nest(&kernel.axes.iter().chain(loops.iter()).collect::<Vec<_>>(), &mut |inside| {
                if mask.is_none_or(|mask| inside.value(mask) != 0) {
                    let place = inside.memory.start(access) + inside.place(&access.index);
                    writes.push((access.buffer, place, inside.value(*value)));
                }
            });
        }
        writes
    }

    fn nest(&mut self, loops: &[VarId], body: &mut dyn FnMut(&mut Self)) {
        let Some((&var, inner)) = loops.split_first() else { return body(self) };
        self.range(var).for_each(|position| self.with(var, position, |inside| inside.nest(inner, body)));
    }

    fn with<T>(&mut self, var: VarId, position: usize, body: impl FnOnce(&mut Self) -> T) -> T {
        let outside = self.vars[var].replace(position);
        let result = body(self);
        self.vars[var] = outside;
        result
    }

    fn range(&self, var: VarId) -> Range<usize> {
        let var = &self.kernel.vars[var];
        let first = var.window.as_ref().map_or(0, |(part, span)| self.place(part) as usize * span);
        first..var.extent.min(first + var.trips())
    }

    fn position(&self, var: VarId) -> usize {
        self.vars[var].expect("a variable is used only inside its loop")
    }

    fn place(&self, index: &Index) -> isize {
        index.terms.iter().fold(index.offset, |place, &(var, stride)| place + self.position(var) as isize * stride)
    }

    fn value(&mut self, id: ValueId) -> i64 {
        let cell =
            self.known[id].0.iter().fold(0, |cell, &var| cell * self.kernel.vars[var].extent + self.position(var));
        let value = self.known[id].1[cell].unwrap_or_else(|| self.compute(id));
        *self.known[id].1[cell].insert(value)
    }

    fn of_operands(&mut self, id: ValueId, function: impl FnOnce(&[i64]) -> i64) -> i64 {
        let (operands, mut values) = (&self.kernel.values[id].operands[..], [0; 3]);
        operands.iter().enumerate().for_each(|(number, &operand)| values[number] = self.value(operand));
        function(&values[..operands.len()])
    }

    fn compute(&mut self, id: ValueId) -> i64 {
        let value = &self.kernel.values[id];
        match value.expression {
            Expression::Load(ref access) => self.memory.read(access, self.place(&access.index)),
            Expression::Gather { ref access, rows, width } => {
                let first = interpreter::row(self.value(value.operands[0]), rows) * width;
                self.memory.read(access, first as isize + self.place(&access.index))
            }
            Expression::Constant(scalar) => self.memory.scalars[scalar],
            Expression::Literal(number) => number,
            Expression::Position(ref index) => self.place(index) as i64,
            Expression::Map(operation) => self.of_operands(id, |operands| interpreter::map(operation, operands)),
            Expression::Call(_) => self.of_operands(id, interpreter::call),
            Expression::Reduce(reduction, var) => {
                let positions = self.range(var);
                let term = |at| (at, self.with(var, at, |inside| inside.of_operands(id, interpreter::product)));
                interpreter::reduce(reduction, positions.map(term))
            }
            Expression::Product(ref work) => {
                let Multiplication { product, sides, factors, coordinates } = &**work;
                let [number, row, column] = coordinates.each_ref().map(|index| self.place(index));
                let (first, matrix) =
                    (number as usize / sides.matrices() * product.span, number as usize % sides.matrices());
                let [left, right] = [(&factors[0], row), (&factors[1], column)].map(|(factor, line)| {
                    let starts = Layout::from_axes(
                        sides.stack.iter().copied().zip(factor.stack.clone()),
                        factor.access.index.offset,
                    );
                    let start = places(&starts)[matrix] + line * factor.pitch;
                    let memory = self.memory;
                    move |at: usize| memory.read(&factor.access, start + at as isize * factor.step)
                });
                let terms = (first..sides.k.min(first + product.span)).map(|at| left(at).wrapping_mul(right(at)));
                terms.fold(0, i64::wrapping_add)
            }
            Expression::Scan(reduction, var) => {
                assert_eq!(self.kernel.row, Some(var), "a scan runs along the row");
                let at = self.position(var);
                let before = (at > self.range(var).start).then(|| self.with(var, at - 1, |inside| inside.value(id)));
                interpreter::reduce(reduction, before.into_iter().chain([self.value(value.operands[0])]).enumerate())
            }
        }
    }
}
