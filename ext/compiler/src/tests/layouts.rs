//! Layouts, against lists of their elements' places.

use super::interpreter::{places, stretch};
use super::random::seeds;
use crate::{Layout, broadcast};

fn layouts() -> impl Iterator<Item = Layout> {
    seeds(2000).map(|mut random| random.layout())
}

#[test]
fn a_dense_layout_counts_from_zero() {
    for Layout { shape, .. } in layouts() {
        let dense = Layout::dense(&shape);
        assert!(places(&dense).into_iter().eq(0..dense.size() as isize) && dense.is_plain(), "{shape:?}");
    }
}

#[test]
fn merging_keeps_the_order_and_leaves_nothing_to_merge() {
    for layout in layouts() {
        let merged = layout.merged();
        assert_eq!(places(&merged), places(&layout), "{layout:?}");
        assert!(!merged.shape.contains(&1), "{layout:?}");
        for pair in merged.axes().collect::<Vec<_>>().windows(2) {
            let both = places(&Layout::from_axes(pair.to_vec(), 0));
            assert!(both.windows(2).any(|next| next[1] - next[0] != both[1]), "{layout:?}");
        }
    }
}

#[test]
fn the_extent_is_the_least_and_the_greatest_place() {
    for layout in layouts() {
        let mut all = places(&layout);
        all.sort();
        assert_eq!(layout.extent(), (all[0], all[all.len() - 1]), "{layout:?}");
    }
}

#[test]
fn a_layout_is_contiguous_if_each_place_follows_the_last() {
    for layout in layouts() {
        assert_eq!(layout.is_contiguous(), places(&layout).windows(2).all(|next| next[1] == next[0] + 1), "{layout:?}");
    }
}

#[test]
fn layouts_overlap_if_they_share_a_place() {
    for mut random in seeds(2000) {
        let shape = random.shape(&[2, 3, 5, 8]);
        for (one, other) in [(random.layout(), random.layout()), (random.slice(&shape), random.slice(&shape))] {
            let own = places(&one);
            assert_eq!(
                one.overlaps(&other),
                places(&other).iter().any(|place| own.contains(place)),
                "{one:?}, {other:?}"
            );
        }
    }
}

#[test]
fn an_empty_layout_is_contiguous_and_overlaps_nothing() {
    let empty = Layout::from_axes([(3, 5), (0, 2)], 1);
    assert!(empty.is_contiguous());
    assert!(layouts().all(|layout| !layout.overlaps(&empty) && !empty.overlaps(&layout)));
}

#[test]
fn a_slice_and_its_complement_have_each_place_once() {
    for mut random in seeds(2000) {
        let shape = random.shape(&[1, 2, 3, 5, 8]);
        let (slice, size) = (random.slice(&shape), shape.iter().product());
        let mut all: Vec<_> = slice.complement(size).iter().chain([&slice]).flat_map(places).collect();
        all.sort();
        assert!(all.into_iter().eq(0..size as isize), "{slice:?} of {shape:?}");
    }
}

#[test]
fn shapes_broadcast_to_the_smallest_that_both_stretch_to() {
    let stretches = |from: &[usize], to: &[usize]| {
        from.len() <= to.len() && from.iter().rev().zip(to.iter().rev()).all(|(own, length)| *own == 1 || own == length)
    };
    let mut shapes = vec![vec![]];
    for shorter in 0..13 {
        shapes.extend([1, 2, 3].map(|length| [&shapes[shorter][..], &[length]].concat()));
    }
    for (one, other) in shapes.iter().flat_map(|one| shapes.iter().map(move |other| (one, other))) {
        let smallest = shapes.iter().find(|shape| stretches(one, shape) && stretches(other, shape));
        assert_eq!(broadcast(one, other).as_deref(), smallest.map(Vec::as_slice), "{one:?}, {other:?}");
    }
}

#[test]
fn broadcasting_a_layout_repeats_its_places() {
    for mut random in seeds(2000) {
        let shape = random.shape(&[1, 2, 3, 5]);
        let narrow = random.narrowed(&shape);
        let layout = Layout::from_axes(narrow.iter().map(|&length| (length, random.within(-7..8))), 3);
        assert_eq!(
            places(&layout.broadcast_to(&shape)),
            stretch(&places(&layout), &narrow, &shape),
            "{layout:?} to {shape:?}"
        );
    }
}
