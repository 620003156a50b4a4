//! Tests of the compiler that need no device.
//!
//! `interpreter` says what a graph means, and `evaluator` what its lowered kernels do. Elements are wrapping `i64`s
//! whatever their type is called, so the two must agree exactly, however sums are grouped.
//!
//! `CLVERBS_SEEDS=50000 cargo test --release -p clverbs-compiler` tries more random cases than usual.

mod evaluator;
mod generator;
mod graphs;
mod growth;
mod indices;
mod interpreter;
mod layouts;
mod products;
mod program;
mod random;
mod schedules;

use crate::{Target, TensorCores};

const CPU: Target = Target {
    is_gpu: false,
    compute_units: 8,
    group_size: 1,
    local_memory: 32 << 10,
    most_arguments: 128,
    tensor_cores: TensorCores::None,
};
const GPU: Target = Target {
    is_gpu: true,
    compute_units: 132,
    group_size: 256,
    local_memory: 48 << 10,
    most_arguments: 512,
    tensor_cores: TensorCores::WithDoubles,
};
/// These have the fewest arguments that OpenCL allows, and the GPU cuts even modest lines into parts.
const TINY_CPU: Target = Target { compute_units: 1, most_arguments: 32, ..CPU };
const TINY_GPU: Target = Target { compute_units: 1, group_size: 2, local_memory: 1 << 10, most_arguments: 32, ..GPU };
const TARGETS: [Target; 4] = [CPU, GPU, TINY_CPU, TINY_GPU];
