//! Whatever the heuristics choose for a graph, its plan is sound and gives the interpreter's results.

use super::evaluator::check;
use super::generator::Generator;
use super::interpreter::interpret;
use super::program::Program;
use super::random::seeds;
use super::{CPU, TARGETS, TINY_GPU};
use crate::Operation::*;
use crate::{Layout, Reduction};

fn check_on_all_targets(program: &Program) {
    TARGETS.iter().for_each(|target| _ = check(program, target));
}

#[test]
fn the_interpreter_gives_known_results() {
    let mut program = Program::of(|p| {
        let (x, positions) = (p.input(&[2, 3]), p.input(&[2]));
        let (least, turned) =
            (p.reduce(Reduction::Min, 1..2, &[x]), p.view(x, Layout::dense(&[2, 3]).transposed(&[1, 0])));
        let [first, dot] = [p.reduce(Reduction::ArgMin, 1..2, &[x]), p.reduce(Reduction::Dot, 0..1, &[x, least])];
        [p.map(Sub, &[x, least]), first, dot, p.scan(Reduction::Sum, 0, turned), p.gather(turned, positions)]
    });
    program.buffers = vec![vec![3, 1, 1, 2, 5, 9], vec![2, 0]];
    let expected = [&[2, 0, 0, 0, 3, 7][..], &[1, 0], &[7, 11, 19], &[3, 2, 4, 7, 5, 16], &[1, 9, 3, 2]];
    assert_eq!(interpret(&program.graph, &program).outputs, expected);
}

/// A failure shows the smallest graph that fails.
#[test]
fn random_graphs_keep_their_results() {
    let fails = |program: &Program| std::panic::catch_unwind(|| check_on_all_targets(program)).is_err();
    let failures: Vec<_> = seeds(300).map(Generator::program).filter(fails).collect();
    if let Some(smallest) = failures.iter().min_by_key(|program| program.graph.nodes.len()) {
        println!("{} graphs fail, of which the smallest is:\n{smallest}", failures.len());
        check_on_all_targets(smallest);
    }
}

#[test]
fn lines_that_are_cut_into_parts_keep_their_results() {
    for (target, shape, axis) in [(TINY_GPU, [2, 1100], 1), (TINY_GPU, [1100, 2], 0), (CPU, [1, 33_000], 1)] {
        let reductions = [Reduction::Sum, Reduction::ArgMax].map(Some);
        for reduction in reductions.into_iter().chain([None]) {
            let program = Program::of(|p| {
                let x = p.input(&shape);
                [match reduction {
                    Some(reduction) => p.reduce(reduction, axis..axis + 1, &[x]),
                    None => p.scan(Reduction::Sum, axis, x),
                }]
            });
            assert!(check(&program, &target).launches.len() > 1, "this is too short to be cut:\n{program}");
        }
    }
}

#[test]
fn a_sum_of_more_arrays_than_a_kernel_has_arguments_is_split() {
    let program = Program::of(|p| {
        let first = p.input(&[5]);
        [(0..300).fold(first, |sum, number| {
            let (whole, factor) = (p.input(&[6]), p.constant(number, &[]));
            let part = p.block(whole, &[1], &[5]);
            let term = p.map(Mul, &[part, factor]);
            p.map(Add, &[sum, term])
        })]
    });
    check_on_all_targets(&program);
}

#[test]
fn more_outputs_than_a_kernel_has_arguments_are_split() {
    let program = Program::of(|p| {
        let x = p.input(&[5]);
        let output = |number| {
            let constant = p.constant(number, &[]);
            p.map(Add, &[x, constant])
        };
        Vec::from_iter((0..600).map(output))
    });
    check_on_all_targets(&program);
}

#[test]
fn more_equal_outputs_than_a_kernel_has_arguments_are_split() {
    check_on_all_targets(&Program::of(|p| {
        let x = p.input(&[5]);
        Vec::from_iter((0..600).map(|_| p.map(Copy, &[x])))
    }));
}

#[test]
fn uses_that_would_each_unroll_another_axis_keep_both() {
    check_on_all_targets(&Program::of(|p| {
        let [x, y] = [p.input(&[3]), p.input(&[3])];
        let dear = p.map(Div, &[x, y]);
        let column = p.view(dear, Layout::dense(&[3, 1]));
        [p.map(Mul, &[column, dear])]
    }));
}

#[test]
fn a_total_beside_a_scan_in_parts_is_stored_once() {
    check_on_all_targets(&Program::of(|p| {
        let x = p.input(&[280]);
        let (sums, total) = (p.scan(Reduction::Sum, 0, x), p.reduce(Reduction::Sum, 0..1, &[x]));
        [sums, total, p.map(Mul, &[x, total])]
    }));
}
