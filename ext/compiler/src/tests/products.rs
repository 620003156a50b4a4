//! What joins a matrix product's kernel, and which kernel that is.

use super::evaluator::check;
use super::program::Program;
use super::{CPU, GPU};
use crate::Operation::*;
use crate::{Function, Kind, Layout, NodeId, Product, Reduction, Sides, Target, TensorCores, Type, compile};

fn kernels<const N: usize>(target: &Target, build: impl FnOnce(&mut Program) -> [NodeId; N]) -> Vec<String> {
    check(&Program::of(build), target).launches.into_iter().map(|launch| launch.source.name).collect()
}

fn product(p: &mut Program) -> NodeId {
    let (x, weights) = (p.input(&[3, 20, 18]), p.input(&[18, 24]));
    p.product(x, weights, 18)
}

#[test]
fn a_bias_and_an_activation_join_the_product_but_for_a_cpus_functions() {
    let layer = |p: &mut Program| {
        let (sums, bias) = (product(p), p.input(&[24]));
        let biased = p.map(Add, &[sums, bias]);
        [p.push(Kind::Call(Function::Tanh), Type::Float, &[3, 20, 24], &[biased])]
    };
    assert_eq!(kernels(&GPU, layer), ["matmul_add_tanh_float"]);
    assert_eq!(kernels(&CPU, layer), ["matmul_float", "add_tanh_float"]);
}

#[test]
fn a_reduction_or_another_product_does_not() {
    let total = |p: &mut Program| {
        let sums = product(p);
        [p.reduce(Reduction::Sum, 2..3, &[sums])]
    };
    let difference = |p: &mut Program| {
        let both = [product(p), product(p)];
        [p.map(Sub, &both)]
    };
    assert_eq!(kernels(&GPU, total), ["matmul_float", "sum_float"]);
    assert_eq!(kernels(&GPU, difference), ["matmul_float", "matmul_sub_float"]);
}

#[test]
fn a_running_sum_of_products_is_the_epilogue_of_each() {
    for order in [[0, 1], [1, 0]] {
        let names = kernels(&GPU, |p| {
            let mut terms = [product(p), product(p), product(p), product(p), product(p)].into_iter();
            let first = terms.next().unwrap();
            [terms.fold(first, |sum, term| p.map(Add, &order.map(|side| [sum, term][side])))]
        });
        assert_eq!(names, [&["matmul_float"][..], &["matmul_add_float"; 4]].concat());
    }
}

#[test]
fn a_part_of_a_broadcast_is_stored_alone() {
    let program = Program::of(|p| {
        let (column, row, other) = (p.input(&[80, 1]), p.input(&[18]), p.input(&[18, 24]));
        let table = p.map(Add, &[column, row]);
        let part = p.block(table, &[20, 0], &[20, 18]);
        [p.product(part, other, 18)]
    });
    assert_eq!(check(&program, &GPU).buffers, [20 * 24 * 4, 20 * 18 * 4]);
}

#[test]
fn halves_become_floats_once_groups_are_too_small_for_tensor_cores() {
    let mut program = Program::new(Type::Half);
    let sums = product(&mut program);
    (program.graph.nodes[sums].ty, program.graph.outputs) = (Type::Float, vec![sums]);
    let first = |target: &Target| compile(&program.graph, target).launches.remove(0).source.name;
    let smaller = GPU.with_smaller_groups();
    assert_eq!([first(&smaller), first(&smaller.with_smaller_groups())], ["matmul_float", "cast_float"]);
}

#[test]
fn views_are_read_where_they_lie_unless_they_are_scattered() {
    let of_view = |strides: [isize; 2]| {
        kernels(&GPU, |p| {
            let (whole, other) = (p.input(&[4000]), p.input(&[18, 24]));
            let view = p.view(whole, Layout::from_axes([20, 18].into_iter().zip(strides), 2001));
            [p.product(view, other, 18)]
        })
    };
    for strides in [[1, 20], [-50, 1], [40, -2], [0, 1]] {
        assert_eq!(of_view(strides), ["matmul_float"], "{strides:?}");
    }
    assert_eq!(of_view([90, 5]), ["copy_float", "matmul_float"]);
}

#[test]
fn tensor_cores_take_floats_only_as_doubles_or_where_tf32_is_allowed() {
    let uses = |tensor_cores, allows_tf32| {
        let mut program = Program::of(|p| [product(p)]);
        if let Kind::Product(product) = &mut program.graph.nodes[2].kind {
            product.allows_tf32 = allows_tf32;
        }
        compile(&program.graph, &Target { tensor_cores, ..GPU }).uses_tensor_cores()
    };
    let kinds = [TensorCores::None, TensorCores::Narrow, TensorCores::WithDoubles];
    assert_eq!(kinds.map(|kind| [uses(kind, false), uses(kind, true)]), [[false, false], [false, true], [true, true]]);
}

#[test]
fn only_aligned_runs_are_copied_in_packs() {
    let left_slab = |pitch, offset, is_start_aligned| {
        let mut program = Program::of(|p| {
            let (whole, other) = (p.input(&[4000]), p.input(&[18, 24]));
            let view = p.view(whole, Layout::from_axes([(20, pitch), (18, 1)], offset));
            [p.product(view, other, 18)]
        });
        if let Some(Kind::Product(product)) = program.graph.nodes.last_mut().map(|node| &mut node.kind) {
            product.aligned_starts[0] = is_start_aligned;
        }
        let source = compile(&program.graph, &GPU).launches.remove(0).source;
        source.definitions.contains("LEFT ((Slab){64, 4, true})")
    };
    assert_eq!([left_slab(20, 0, false), left_slab(20, 4, true)], [true; 2]);
    assert_eq!([left_slab(18, 0, false), left_slab(20, 1, false)], [false; 2]);
}

#[test]
fn long_sums_are_cut_where_a_gpu_would_be_idle_or_drift() {
    let parts = |m, k, n| {
        let sides = Sides::of(&[m, k], &[k, n]);
        Product::suiting(&sides, Type::Float, &GPU).map(|product| product.parts(&sides))
    };
    assert_eq!([parts(4096, 4096, 4096), parts(64, 65_536, 64), parts(4096, 100_000, 4096)], [1, 128, 4].map(Some));
    assert_eq!([parts(64, 64, 64), parts(8, 4096, 65_536)], [None; 2]);
}
