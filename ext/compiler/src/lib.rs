//! The array compiler. A [`Graph`] of operations goes in, and a [`Plan`] of kernels comes out.
//!
//! Data passes through the modules in this order:
//!
//! | Module | What it decides |
//! |---|---|
//! | `simplify` | what is computed twice over, and which long reductions and scans are cut into parts |
//! | `schedule` | which nodes are stored, and in which kernel each of the others is computed |
//! | `lower` | each kernel's loads, arithmetic and stores, in terms of its loop variables |
//! | `tiling` | how the loops are spread over work-items, vector lanes and unrolled copies |
//! | `render` | the OpenCL C |
//!
//! Only speed rests on the estimates that the stages go by. Whatever they choose, the results are the same, but for
//! the grouping of sums of more than [`SHORT`] reals.

#![forbid(unsafe_code)]

mod estimate;
mod graph;
mod index;
mod layout;
mod lower;
mod operation;
mod plan;
mod product;
mod render;
mod schedule;
mod simplify;
mod target;
#[cfg(test)]
mod tests;
mod tiling;
mod types;

pub use graph::{Graph, Kind, Line, Node, NodeId, Place, SHORT, Store};
pub use layout::{Layout, Shape, broadcast};
pub use operation::{Function, Operation, Reduction};
pub use plan::{Argument, Buffer, Launch, Plan, Source};
pub use product::{Product, Sides};
pub use target::{Target, TensorCores};
pub use types::Type;

pub fn compile(graph: &Graph, target: &Target) -> Plan {
    let simple = simplify::simplify(graph, target);
    let schedule = schedule::schedule(&simple, target);
    let launches = schedule.kernels.iter().map(|scheduled| {
        let kernel = lower::lower(&simple.graph, &schedule, scheduled);
        let tiling = tiling::choose(&kernel, target);
        let nodes = scheduled.steps.iter().map(|step| simple.origins[step.node]).collect();
        Launch { nodes, ..render::render(&kernel, &tiling, target) }
    });
    Plan::new(launches.collect(), schedule.buffers, schedule.outputs)
}
