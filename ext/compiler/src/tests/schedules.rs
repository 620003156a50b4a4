//! How many kernels the usual programs take, and what they store on the way.

use super::evaluator::check;
use super::program::{Program, block};
use super::{CPU, GPU};
use crate::Operation::*;
use crate::Reduction::{Max, Sum};
use crate::{Function, Kind, NodeId, Type, compile};

/// Checks the count of kernels and the bytes of each temporary, for a small side and a large one. The small program is
/// also run.
#[track_caller]
fn assert_plan<const N: usize>(
    kernels: usize,
    temporaries: impl Fn(usize) -> Vec<usize>,
    build: impl Fn(&mut Program, usize) -> [NodeId; N],
) {
    for side in [24, 512] {
        let program = Program::of(|p| build(p, side));
        for target in [CPU, GPU] {
            let plan = if side < 100 { check(&program, &target) } else { compile(&program.graph, &target) };
            let freed = plan.launches.iter().flat_map(|launch| &launch.frees).map(|&buffer| plan.buffers[buffer]);
            assert_eq!(
                (plan.launches.len(), freed.collect()),
                (kernels, temporaries(side)),
                "a side of {side} on {target:?}"
            );
        }
    }
}

#[track_caller]
fn assert_one_kernel<const N: usize>(build: impl Fn(&mut Program, usize) -> [NodeId; N]) {
    assert_plan(1, |_| Vec::new(), build);
}

fn exp(p: &mut Program, x: NodeId) -> NodeId {
    p.push(Kind::Call(Function::Exp), Type::Float, &p.shape(x), &[x])
}

#[test]
fn softmax_is_one_kernel() {
    assert_one_kernel(|p, side| {
        let x = p.input(&[side, side]);
        let greatest = p.reduce(Max, 1..2, &[x]);
        let shifted = p.map(Sub, &[x, greatest]);
        let powers = exp(p, shifted);
        let total = p.reduce(Sum, 1..2, &[powers]);
        [p.map(Div, &[powers, total])]
    });
}

#[test]
fn several_outputs_are_one_kernel() {
    assert_one_kernel(|p, side| {
        let [x, y] = [p.input(&[side, side]), p.input(&[side, side])];
        let sum = p.map(Add, &[x, y]);
        [sum, p.map(Mul, &[sum, x]), p.map(Sub, &[x, y])]
    });
}

#[test]
fn reductions_of_the_same_rows_are_one_kernel() {
    assert_one_kernel(|p, side| {
        let x = p.input(&[side, side]);
        [p.reduce(Sum, 1..2, &[x]), p.reduce(Max, 1..2, &[x])]
    });
}

#[test]
fn an_output_is_stored_by_the_kernel_that_reduces_it() {
    assert_one_kernel(|p, side| {
        let [x, y] = [p.input(&[side, side]), p.input(&[side, side])];
        let differences = p.map(Sub, &[x, y]);
        [differences, p.reduce(Max, 1..2, &[differences])]
    });
}

#[test]
fn a_broadcast_is_not_stored_for_its_reduction() {
    assert_one_kernel(|p, side| {
        let [column, row] = [p.input(&[side, 1]), p.input(&[side])];
        let differences = p.map(Sub, &[column, row]);
        let weights = exp(p, differences);
        [p.reduce(Sum, 1..2, &[weights])]
    });
}

#[test]
fn a_broadcast_is_not_stored_even_for_two_kernels() {
    assert_plan(
        2,
        |_| Vec::new(),
        |p, side| {
            let [column, row] = [p.input(&[side, 1]), p.input(&[side + 1])];
            let differences = p.map(Sub, &[column, row]);
            [p.reduce(Max, 1..2, &[differences]), p.reduce(Max, 0..1, &[differences])]
        },
    );
}

#[test]
fn a_stencil_and_the_copy_of_its_border_are_one_kernel() {
    assert_one_kernel(|p, side| {
        let (grid, inner) = (p.input(&[side, side]), [side - 2; 2]);
        let neighbours = [[0, 1], [2, 1], [1, 0], [1, 2]].map(|corner| p.block(grid, &corner, &inner));
        let sum = neighbours.into_iter().reduce(|sum, next| p.map(Add, &[sum, next])).unwrap();
        let interior = block(&[side, side], &[1, 1], &inner);
        p.store(side * side, interior.clone(), interior.complement(side * side), &[sum, grid]);
        []
    });
}

#[test]
fn a_scan_is_one_kernel_with_what_comes_before_and_after() {
    assert_one_kernel(|p, side| {
        let [x, y] = [p.input(&[side, side]), p.input(&[side, side])];
        let products = p.map(Mul, &[x, y]);
        let sums = p.scan(Sum, 1, products);
        [p.map(Sub, &[sums, x])]
    });
}

#[test]
fn what_is_gathered_from_is_all_that_is_stored() {
    assert_plan(
        2,
        |side| vec![4 * side],
        |p, side| {
            let (x, positions) = (p.input(&[side]), p.push(Kind::Iota, Type::Long, &[3 * side], &[]));
            let table = exp(p, x);
            let taken = p.gather(table, positions);
            [p.map(Neg, &[taken])]
        },
    );
}
