//! The kernels that compute a graph's outputs, and the buffers between them.

use crate::{NodeId, Type};
use std::collections::BTreeSet;

#[derive(Debug)]
pub struct Plan {
    pub launches: Vec<Launch>,
    /// The bytes of each buffer that a run makes.
    pub buffers: Vec<usize>,
    /// Which of those has each of the graph's outputs.
    pub outputs: Vec<usize>,
}

#[derive(Debug)]
pub struct Launch {
    pub source: Source,
    /// The lengths and strides that the source calls `n0`, `n1` and so on.
    pub sizes: Vec<i64>,
    /// Whether there is enough work for it to pay to compile those in.
    pub is_large: bool,
    pub arguments: Vec<Argument>,
    pub groups: usize,
    pub group_size: usize,
    pub uses_tensor_cores: bool,
    /// The buffers that no later launch needs.
    pub frees: Vec<usize>,
    /// The nodes that it computes.
    pub nodes: BTreeSet<NodeId>,
    pub operations: Vec<&'static str>,
    pub bytes_read: usize,
    pub bytes_written: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Buffer {
    /// One of those that the graph names.
    Given(usize),
    Made(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    Buffer(Buffer),
    Scalar(usize, Type),
}

/// A kernel's C without its sizes, each of which may be compiled in or be an argument after the others.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Source {
    pub name: String,
    /// The type of its sizes and indices.
    pub index_type: Type,
    /// How many sizes it has, of which the body need not use all.
    pub(crate) size_count: usize,
    pub(crate) helpers: BTreeSet<String>,
    /// The macros and functions of a matrix product, which cannot share a program with another.
    pub(crate) definitions: String,
    pub(crate) attributes: String,
    pub(crate) parameters: Vec<String>,
    pub(crate) body: String,
}

impl Plan {
    pub(crate) fn new(mut launches: Vec<Launch>, buffers: Vec<usize>, outputs: Vec<usize>) -> Self {
        let mut needed: BTreeSet<_> = outputs.iter().copied().collect();
        for launch in launches.iter_mut().rev() {
            launch.frees = launch.made_buffers().filter(|&buffer| needed.insert(buffer)).collect();
        }
        Self { launches, buffers, outputs }
    }

    pub fn uses_tensor_cores(&self) -> bool {
        self.launches.iter().any(|launch| launch.uses_tensor_cores)
    }
}

impl Launch {
    pub fn made_buffers(&self) -> impl Iterator<Item = usize> {
        self.arguments.iter().filter_map(|argument| match argument {
            Argument::Buffer(Buffer::Made(buffer)) => Some(*buffer),
            _ => None,
        })
    }
}

impl std::fmt::Display for Launch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (name, operations) = (&self.source.name, self.operations.join(", "));
        let units = if self.uses_tensor_cores { ", on tensor cores" } else { "" };
        write!(f, "{name}: {operations}{units}; reads {} bytes, writes {}", self.bytes_read, self.bytes_written)
    }
}

impl Source {
    /// The functions that these kernels call.
    pub fn preamble<'a>(sources: impl IntoIterator<Item = &'a Self>) -> String {
        let helpers: BTreeSet<_> = sources.into_iter().flat_map(|source| &source.helpers).collect();
        let macros =
            helpers.iter().any(|helper| helper.starts_with("DEFINE_")).then_some(include_str!("render/operations.cl"));
        macros.into_iter().chain(helpers.into_iter().map(String::as_str)).flat_map(|text| [text, "\n"]).collect()
    }

    /// The kernel under some name, with those sizes compiled in that are given.
    pub fn text(&self, name: &str, sizes: &[Option<i64>]) -> String {
        let (mut parameters, mut constants) = (self.parameters.clone(), String::new());
        for (number, size) in sizes.iter().enumerate() {
            let declaration = format!("const {} n{number}", self.index_type.name());
            match size {
                Some(size) => constants += &format!("  {declaration} = {size};\n"),
                None => parameters.push(declaration),
            }
        }
        let Self { definitions, attributes, body, .. } = self;
        format!("{definitions}kernel {attributes}void {name}({}) {{\n{constants}{body}}}\n", parameters.join(", "))
    }

    pub fn needs_own_program(&self) -> bool {
        !self.definitions.is_empty()
    }
}
