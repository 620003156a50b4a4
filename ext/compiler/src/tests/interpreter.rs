//! What a graph means: each node is computed whole, in turn, with none of the compiler's arithmetic of indices.

use super::program::{Outcome, Program};
use crate::{Graph, Kind, Layout, Line, Operation, Place, Product, Reduction, Sides};

/// Runs a graph on a program's data.
pub fn interpret(graph: &Graph, program: &Program) -> Outcome {
    let mut buffers = program.buffers.clone();
    let at =
        |place: Place, offset: isize| (place.start.map_or(0, |start| program.scalars[start]) + offset as i64) as usize;
    let mut arrays: Vec<Vec<i64>> = Vec::new();
    for node in &graph.nodes {
        let operand = |number: usize| &arrays[node.operands[number]];
        let shapes = || node.operands.iter().map(|&id| &graph.nodes[id].shape);
        let stretched =
            |number: usize, shape: &[usize]| stretch(operand(number), &graph.nodes[node.operands[number]].shape, shape);
        let elementwise = |shape: &[usize], function: &dyn Fn(&[i64]) -> i64| -> Vec<i64> {
            let operands: Vec<_> = (0..node.operands.len()).map(|number| stretched(number, shape)).collect();
            let element = |place: usize| {
                let mut values = [0; 3];
                values.iter_mut().zip(&operands).for_each(|(value, operand)| *value = operand[place]);
                function(&values[..operands.len()])
            };
            (0..operands[0].len()).map(element).collect()
        };
        let array = match &node.kind {
            // Beneath a view it may be longer than what is left of the buffer.
            Kind::Input(place) => buffers[place.buffer][at(*place, 0)..].iter().copied().take(node.size()).collect(),
            Kind::Constant(scalar) => vec![program.scalars[*scalar]; node.size()],
            Kind::Literal(number) => vec![*number; node.size()],
            Kind::Iota => (0..node.size() as i64).collect(),
            Kind::View(layout) => match graph.nodes[node.operands[0]].kind {
                Kind::Input(input) => {
                    places(layout).iter().map(|&place| buffers[input.buffer][at(input, place)]).collect()
                }
                _ => places(layout).iter().map(|&place| operand(0)[place as usize]).collect(),
            },
            Kind::Map(operation) => elementwise(&node.shape, &|values| map(*operation, values)),
            Kind::Call(_) => elementwise(&node.shape, &call),
            Kind::Reduce(reduction, line) => {
                let shape = shapes().fold(crate::Shape::new(), |all, shape| crate::broadcast(&all, shape).unwrap());
                let terms = elementwise(&shape, &product);
                let total =
                    |span: &Span| reduce(*reduction, span.iter().map(|&(position, place)| (position, terms[place])));
                spans(*line, terms.len()).iter().map(total).collect()
            }
            Kind::Scan(reduction, line) => {
                let mut sums = operand(0).clone();
                for (number, span) in spans(*line, node.size()).into_iter().enumerate() {
                    let carry = (node.operands.len() > 1).then(|| (0, operand(1)[number]));
                    let mut sum = reduce(*reduction, carry.into_iter());
                    for (_, place) in span {
                        sum = reduce(*reduction, [sum, sums[place]].into_iter().enumerate());
                        sums[place] = sum;
                    }
                }
                sums
            }
            Kind::Product(Product { span, .. }) => {
                let sides @ Sides { m, n, k, .. } = &Sides::of(shapes().next().unwrap(), shapes().nth(1).unwrap());
                let [left, right] = [(0, [*m, *k]), (1, [*k, *n])]
                    .map(|(number, matrix)| stretched(number, &[&sides.stack[..], &matrix].concat()));
                let element = |place: usize| {
                    let (part, row, column) =
                        (place / (sides.matrices() * m * n), place / n % (sides.matrices() * m), place % n);
                    let term =
                        |at: usize| (at, left[row * k + at].wrapping_mul(right[(row / m * k + at) * n + column]));
                    reduce(Reduction::Sum, (part * span..(*k).min(part * span + span)).map(term))
                };
                (0..node.size()).map(element).collect()
            }
            Kind::Gather { rows } => {
                let width = operand(0).len() / rows;
                operand(1)
                    .iter()
                    .flat_map(|&position| &operand(0)[row(position, *rows) * width..][..width])
                    .copied()
                    .collect()
            }
            Kind::Store(store) => {
                let (target, values) = (&mut buffers[store.place.buffer], stretched(0, &node.shape));
                let mask = (store.rest.is_empty() && node.operands.len() > 1).then(|| stretched(1, &node.shape));
                for (number, place) in places(&store.layout).into_iter().enumerate() {
                    if mask.as_ref().is_none_or(|mask| mask[number] != 0) {
                        target[at(store.place, place)] = values[number];
                    }
                }
                store
                    .rest
                    .iter()
                    .flat_map(places)
                    .for_each(|place| target[place as usize] = operand(1)[place as usize]);
                values
            }
        };
        assert!(array.len() == node.size() || matches!(node.kind, Kind::Input(_)), "{node:?} has the wrong shape");
        arrays.push(array);
    }
    Outcome { outputs: graph.outputs.iter().map(|&id| arrays[id].clone()).collect(), buffers }
}

/// Of each element, in order.
pub fn places(layout: &Layout) -> Vec<isize> {
    layout.axes().fold(vec![layout.offset], |starts, (length, stride)| {
        starts.iter().flat_map(|start| (0..length as isize).map(move |step| start + step * stride)).collect()
    })
}

/// Repeats the elements along each axis that `from` lacks or has only one of.
pub fn stretch<T: Copy>(elements: &[T], from: &[usize], to: &[usize]) -> Vec<T> {
    let (mut elements, mut run) = (elements.to_vec(), 1);
    for (&length, &own) in to.iter().rev().zip(from.iter().rev().chain(std::iter::repeat(&1))) {
        if own != length {
            elements = elements.chunks(run).flat_map(|chunk| chunk.repeat(length)).collect();
        }
        run *= length;
    }
    elements
}

/// Each element's position in its line, and its place in the array.
type Span = Vec<(usize, usize)>;

/// In the order of a reduction's results.
fn spans(line: Line, size: usize) -> Vec<Span> {
    let mut spans = vec![Span::new(); size / line.length * line.parts()];
    for place in 0..size {
        let (outer, position, inner) =
            (place / line.stride / line.length, place / line.stride % line.length, place % line.stride);
        spans[(outer * line.parts() + position / line.span) * line.stride + inner].push((position, place));
    }
    spans
}

pub fn map(operation: Operation, operands: &[i64]) -> i64 {
    use Operation::*;
    match (operation, operands) {
        (Copy | Cast, &[a]) => a,
        (Neg, &[a]) => a.wrapping_neg(),
        (IsNan, _) => 0,
        (Add, &[a, b]) => a.wrapping_add(b),
        (Sub, &[a, b]) => a.wrapping_sub(b),
        (Mul, &[a, b]) => a.wrapping_mul(b),
        (Div, &[a, b]) => a.checked_div(b).unwrap_or(a),
        (Mod, &[a, b]) => a.checked_rem_euclid(b).unwrap_or(a),
        (Or, &[a, b]) => a | b,
        (Eq, &[a, b]) => (a == b).into(),
        (Gt, &[a, b]) => (a > b).into(),
        (Where, &[mask, a, b]) => [b, a][usize::from(mask != 0)],
        _ => unimplemented!("{operation:?} of {operands:?}"),
    }
}

/// Stands for every function of reals. No two elements give the same.
pub fn call(operands: &[i64]) -> i64 {
    operands.iter().fold(1, |mixed, operand| (mixed ^ operand).wrapping_mul(7))
}

/// A reduction's term: the one operand, or the product of a dot's two.
pub fn product(operands: &[i64]) -> i64 {
    operands.iter().fold(1, |product, &operand| product.wrapping_mul(operand))
}

/// Of terms with their positions.
pub fn reduce(reduction: Reduction, terms: impl Iterator<Item = (usize, i64)>) -> i64 {
    let (position, term) = match reduction {
        Reduction::Sum | Reduction::Dot => return terms.fold(0, |sum, (_, term)| sum.wrapping_add(term)),
        Reduction::Prod => return terms.fold(1, |product, (_, term)| product.wrapping_mul(term)),
        Reduction::Min | Reduction::ArgMin => terms.min_by_key(|&(_, term)| term),
        Reduction::Max | Reduction::ArgMax => terms.min_by_key(|&(_, term)| std::cmp::Reverse(term)),
    }
    .expect("a span has elements");
    if reduction.gives_position() { position as i64 } else { term }
}

/// The row that a gather takes: the last, for a position outside the array.
pub fn row(position: i64, rows: usize) -> usize {
    (position as usize).min(rows - 1)
}
