//! Indices, against their places for every setting of the variables.

use super::interpreter::places;
use super::random::{Random, seeds};
use crate::Layout;
use crate::index::{Index, Var};

const LENGTHS: [usize; 5] = [1, 2, 3, 4, 6];

/// An index that walks a layout, with a variable for each axis of more than one element, as in a kernel.
fn walking(layout: &Layout) -> (Index, Vec<Var>) {
    let (vars, strides): (Vec<_>, Vec<_>) =
        layout.axes().filter(|&(length, _)| length > 1).map(|(length, stride)| (Var::new(length), stride)).unzip();
    let start = Index { offset: layout.offset, ..Index::default() };
    (strides.into_iter().enumerate().fold(start, |index, (var, stride)| index.plus_var(var, stride)), vars)
}

/// Into an array of this shape, though it may walk the elements as if they had another.
fn index_into(shape: &[usize], random: &mut Random) -> (Index, Vec<Var>) {
    let other = random.reshaped(shape);
    walking(&random.slice(&other))
}

fn values(index: &Index, vars: &[Var]) -> Vec<isize> {
    places(&Layout::from_axes(vars.iter().enumerate().map(|(id, var)| (var.extent, index.stride(id))), index.offset))
}

fn coordinate(place: isize, shape: &[usize], axis: usize) -> isize {
    place / shape[axis + 1..].iter().product::<usize>() as isize % shape[axis] as isize
}

#[test]
fn coordinates_are_the_digits_of_each_place() {
    for mut random in seeds(3000) {
        let shape = random.shape(&LENGTHS);
        let (index, vars) = index_into(&shape, &mut random);
        for (axis, found) in index.coordinates(&shape, &vars).iter().flatten().enumerate() {
            let digits: Vec<_> =
                values(&index, &vars).into_iter().map(|place| coordinate(place, &shape, axis)).collect();
            assert_eq!(values(found, &vars), digits, "{index:?} over {vars:?} in {shape:?}");
        }
    }
}

#[test]
fn a_slice_of_an_array_always_has_coordinates_in_it() {
    for mut random in seeds(3000) {
        let shape = random.shape(&LENGTHS);
        let (index, vars) = walking(&random.slice(&shape));
        assert_eq!(
            index.coordinates(&shape, &vars).map(|all| all.len()),
            Some(shape.len()),
            "{index:?} over {vars:?} in {shape:?}"
        );
    }
}

#[test]
fn an_index_through_a_view_finds_what_the_view_shows_there() {
    for mut random in seeds(3000) {
        let view = random.layout();
        let is_aligned = random.one_in(2);
        let (index, vars) =
            if is_aligned { walking(&random.slice(&view.shape)) } else { index_into(&view.shape, &mut random) };
        let shown = places(&view);
        let expected: Vec<_> = values(&index, &vars).into_iter().map(|place| shown[place as usize]).collect();
        let found = index.through(&view, &vars).map(|found| values(&found, &vars));
        assert!(found.map_or(!is_aligned, |found| found == expected), "{index:?} over {vars:?} through {view:?}");
    }
}

#[test]
fn an_index_covers_an_array_if_it_takes_each_place_once() {
    for mut random in seeds(3000) {
        let shape = random.shape(&LENGTHS);
        for (index, vars) in [index_into(&shape, &mut random), walking(&random.layout())] {
            let mut all = places(&index.layout(&vars));
            all.sort();
            for size in [all.len(), shape.iter().product()] {
                assert_eq!(
                    index.covers(size, &vars),
                    all.iter().copied().eq(0..size as isize),
                    "{index:?} over {vars:?}"
                );
            }
        }
    }
}
