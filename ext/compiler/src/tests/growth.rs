//! Plans grow no faster than their graphs, though the ways from an output to an input double with each round.

use super::program::Program;
use super::{CPU, GPU};
use crate::Operation::*;
use crate::{NodeId, Reduction, compile};

const USUAL_NODES: usize = 120;
/// How much more than its share a long graph may take. Even a quadratic term would give 10.
const SLACK: usize = 2;

/// `round` makes the next two arrays from the last two.
#[track_caller]
fn assert_linear(shape: &[usize], round: impl Fn(&mut Program, [NodeId; 2]) -> [NodeId; 2]) {
    let programs = [USUAL_NODES, 10 * USUAL_NODES].map(|nodes| {
        Program::of(|p| {
            let mut arrays = [p.input(shape), p.input(shape)];
            while p.graph.nodes.len() < nodes {
                arrays = round(p, arrays);
            }
            arrays
        })
    });
    for target in [CPU, GPU] {
        let [usual, long] = programs.each_ref().map(|program| {
            let launches = compile(&program.graph, &target).launches;
            (launches.len(), launches.iter().map(|launch| launch.source.text("k", &[]).len()).sum::<usize>())
        });
        let is_linear = long.0 <= SLACK * 10 * usual.0 && long.1 <= SLACK * 10 * usual.1;
        assert!(is_linear, "kernels and bytes of text go from {usual:?} to {long:?} on {target:?}");
    }
}

#[test]
fn a_ladder_whose_rungs_use_both_sides() {
    assert_linear(&[4096], |p, [x, y]| [p.map(Add, &[x, y]), p.map(Sub, &[x, y])]);
}

#[test]
fn a_chain_of_stencils() {
    assert_linear(&[4096], |p, [x, y]| {
        let length = p.shape(x)[0] - 1;
        let neighbours = [0, 1].map(|first| p.block(x, &[first], &[length]));
        [p.map(Add, &neighbours), y]
    });
}

#[test]
fn a_ladder_of_short_reductions() {
    assert_linear(&[500, 3], |p, [x, y]| {
        let total = p.reduce(Reduction::Dot, 1..2, &[x, y]);
        [p.map(Sub, &[y, total]), x]
    });
}

#[test]
fn a_chain_of_long_reductions_along_rows_and_columns() {
    assert_linear(&[64, 64], |p, [x, y]| {
        let normalize = |x, axis| {
            let total = p.reduce(Reduction::Sum, axis..axis + 1, &[x]);
            p.map(Div, &[x, total])
        };
        [[0, 1].into_iter().fold(x, normalize), y]
    });
}
