//! A kernel's name and parameters, which are gathered as its body is written.

use super::expression::{CType, width_macros};
use super::memory::VECTOR_AT;
use crate::lower::{Access, Expression, Kernel};
use crate::tiling::Tiling;
use crate::{Argument, Buffer, Launch, Reduction, Source, Target, Type};
use std::collections::BTreeSet;

/// Below this, 32 bits hold an index even where tiles overshoot, and make its arithmetic several times quicker.
const NARROW: f64 = (1 << 30) as f64;
const NAMED_OPERATIONS: usize = 6;

pub struct Signature {
    pub index_type: Type,
    pub helpers: BTreeSet<String>,
    pub definitions: String,
    arguments: Vec<Argument>,
    /// Each pointer that the body uses: its buffer, the scalar that is added to that, and its type.
    pointers: Vec<(Buffer, Option<usize>, Type)>,
    /// Each with whether it stands for all sizes of that value.
    sizes: Vec<(i64, bool)>,
}

impl Signature {
    pub fn new(kernel: &Kernel) -> Self {
        let reach = |index: &crate::index::Index| {
            let (low, high) = index.layout(&kernel.vars).extent();
            low.abs().max(high) as f64
        };
        let values = kernel.values.iter().map(|value| match &value.expression {
            Expression::Gather { rows, width, .. } => (rows * width) as f64,
            Expression::Position(index) => reach(index),
            _ => 0.0,
        });
        let copies = kernel.copies.iter().map(|(_, _, view)| view.extent().1 as f64);
        let factors =
            kernel.factors().map(|factor| factor.layout.extent()).map(|(low, high)| low.abs().max(high) as f64);
        let terms = kernel.product().map(|(_, work)| work.sides.k as f64);
        let counts = kernel.vars.iter().map(|var| var.extent as f64).chain([kernel.axes.trips(&kernel.vars)]);
        let mut all = kernel
            .accesses()
            .map(|(access, _)| reach(&access.index))
            .chain(values)
            .chain(copies)
            .chain(factors)
            .chain(terms)
            .chain(counts);
        let index_type = if all.all(|reach| reach < NARROW) { Type::Int } else { Type::Long };
        Self {
            index_type,
            helpers: BTreeSet::new(),
            definitions: String::new(),
            arguments: vec![],
            pointers: vec![],
            sizes: vec![],
        }
    }

    pub fn size(&mut self, size: isize) -> String {
        if (0..=1).contains(&size) { size.to_string() } else { self.named_size(size) }
    }

    /// A size that has a name even where it is 1, and so has the type of the indices.
    pub fn bound(&mut self, size: usize) -> String {
        self.named_size(size as isize)
    }

    fn named_size(&mut self, size: isize) -> String {
        format!("n{}", place_of(&mut self.sizes, (size as i64, true)))
    }

    /// A size whose name does not depend on which others happen to equal it.
    pub fn own_size(&mut self, size: isize) -> String {
        self.sizes.push((size as i64, false));
        format!("n{}", self.sizes.len() - 1)
    }

    pub fn scalar(&mut self, scalar: usize, ty: Type) -> String {
        format!("a{}", place_of(&mut self.arguments, Argument::Scalar(scalar, ty.stored())))
    }

    pub fn pointer(&mut self, access: &Access) -> String {
        place_of(&mut self.arguments, Argument::Buffer(access.buffer));
        access.start.map(|start| self.scalar(start, Type::Long));
        format!("p{}", place_of(&mut self.pointers, (access.buffer, access.start, access.ty.stored())))
    }

    pub fn finish(mut self, kernel: &Kernel, tiling: &Tiling, target: &Target, body: &str) -> Launch {
        let is_written = |buffer: Buffer| kernel.stores.iter().any(|store| store.access.buffer == buffer);
        let pointee = |buffer, ty: Type| {
            format!("global {}{}", if is_written(buffer) { "" } else { "const " }, CType { ty, lanes: 1 })
        };
        let parameter = |(number, argument): (usize, &Argument)| match *argument {
            Argument::Scalar(_, ty) => format!("const {} a{number}", ty.name()),
            Argument::Buffer(buffer) => {
                let (_, _, ty) = self.pointers.iter().find(|pointer| pointer.0 == buffer).expect("it came with one");
                format!("{} *restrict a{number}", pointee(buffer, *ty))
            }
        };
        let parameters = self.arguments.iter().enumerate().map(parameter).collect();
        let mut text = String::new();
        for (number, (buffer, start, ty)) in self.pointers.clone().into_iter().enumerate() {
            let base = place_of(&mut self.arguments, Argument::Buffer(buffer));
            let skipped = start.map_or(String::new(), |start| format!(" + {}", self.scalar(start, Type::Long)));
            text += &format!("  {} *const p{number} = a{base}{skipped};\n", pointee(buffer, ty));
        }

        let operations = operations(kernel);
        let name = [&operations[..operations.len().min(NAMED_OPERATIONS)], &[kernel.stores[0].access.ty.name()]];
        self.helpers.extend(body.contains("NARROW").then(|| width_macros(target)));
        self.helpers.extend(body.contains("VECTOR_AT").then(|| VECTOR_AT.into()));
        let source = Source {
            name: name.concat().join("_"),
            index_type: self.index_type,
            size_count: self.sizes.len(),
            helpers: self.helpers,
            definitions: self.definitions,
            attributes: format!("__attribute__((reqd_work_group_size({}, 1, 1))) ", tiling.group_size),
            parameters,
            body: text + body,
        };
        Launch {
            source,
            sizes: self.sizes.iter().map(|&(size, _)| size).collect(),
            is_large: tiling.is_large,
            arguments: self.arguments,
            groups: tiling.tiles().div_ceil(tiling.tiles_per_group),
            group_size: tiling.group_size,
            uses_tensor_cores: tiling.product.is_some_and(|product| product.uses_tensor_cores()),
            frees: Vec::new(),
            nodes: BTreeSet::new(),
            operations,
            bytes_read: bytes(kernel, false),
            bytes_written: bytes(kernel, true),
        }
    }
}

fn place_of<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

/// What the kernel does, each once, in the order in which it first does so.
fn operations(kernel: &Kernel) -> Vec<&'static str> {
    let mut names = Vec::new();
    for value in &kernel.values {
        let name = match value.expression {
            Expression::Map(operation) => operation.name(),
            Expression::Call(function) => function.name(),
            Expression::Reduce(reduction, _) => reduction.name(),
            Expression::Scan(Reduction::Prod, _) => "cumprod",
            Expression::Scan(..) => "cumsum",
            Expression::Product(_) => "matmul",
            Expression::Gather { .. } => "take",
            Expression::Position(_) => "arange",
            Expression::Load(_) | Expression::Constant(_) | Expression::Literal(_) => continue,
        };
        place_of(&mut names, name);
    }
    let only_stores = kernel.accesses().count() == kernel.stores.len();
    if names.is_empty() { vec![if only_stores { "fill" } else { "copy" }] } else { names }
}

/// Of each buffer, the largest view that is read, or else that is written.
fn bytes(kernel: &Kernel, are_written: bool) -> usize {
    let loads = kernel.accesses().count() - kernel.stores.len();
    let mut largest = std::collections::HashMap::new();
    for (_, (access, free)) in kernel.accesses().enumerate().filter(|(number, _)| (*number >= loads) == are_written) {
        let bytes = free.iter().map(|var| kernel.vars[var].extent).product::<usize>() * access.ty.size();
        largest.entry(access.buffer).and_modify(|most: &mut usize| *most = bytes.max(*most)).or_insert(bytes);
    }
    let factors =
        kernel.factors().filter(|_| !are_written).map(|factor| factor.layout.size() * factor.access.ty.size());
    largest.into_values().chain(factors).sum()
}
