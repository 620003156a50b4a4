//! The one call tree that Cube wants: all the locations' paths, under a root of its own.

use foldhash::HashMap;

use crate::profile::Location;

pub(super) struct Path {
    /// None for the root, which is path 0.
    pub region: Option<usize>,
    pub children: Vec<usize>,
}

pub(super) struct Tree {
    pub paths: Vec<Path>,
    /// The path that leads from a path into a region.
    steps: HashMap<(usize, usize), usize>,
}

impl Tree {
    pub fn merge<'a>(locations: impl Iterator<Item = &'a Location>) -> Self {
        let (mut paths, mut steps) = (vec![Path { region: None, children: Vec::new() }], HashMap::default());
        for location in locations {
            follow(location, |parent, region| {
                *steps.entry((parent, region)).or_insert_with(|| {
                    let path = paths.len();
                    paths.push(Path { region: Some(region), children: Vec::new() });
                    paths[parent].children.push(path);
                    path
                })
            });
        }
        Self { paths, steps }
    }

    pub fn len(&self) -> usize {
        self.paths.len()
    }

    /// The path of each node of one of the locations that were merged.
    pub fn paths_of(&self, location: &Location) -> Vec<usize> {
        follow(location, |parent, region| self.steps[&(parent, region)])
    }

    /// Each path's row in an exclusive metric.
    pub fn rows_depth_first(&self) -> Vec<usize> {
        rows(self.depth_first())
    }

    /// Each path's row in an inclusive metric: all of a path's children are numbered before any of theirs.
    pub fn rows_by_family(&self) -> Vec<usize> {
        let families = self.depth_first().into_iter().flat_map(|path| self.paths[path].children.iter().copied());
        rows([0].into_iter().chain(families).collect())
    }

    fn depth_first(&self) -> Vec<usize> {
        let (mut order, mut waiting) = (Vec::new(), vec![0]);
        while let Some(path) = waiting.pop() {
            order.push(path);
            waiting.extend(self.paths[path].children.iter().rev());
        }
        order
    }
}

/// Each node's path, which `step` makes of its parent's path and its region.
fn follow(location: &Location, mut step: impl FnMut(usize, usize) -> usize) -> Vec<usize> {
    let mut paths = Vec::new();
    for node in &location.nodes {
        paths.push(step(node.parent.map_or(0, |parent| paths[parent]), node.region));
    }
    paths
}

fn rows(order: Vec<usize>) -> Vec<usize> {
    let mut rows = vec![0; order.len()];
    order.into_iter().enumerate().for_each(|(row, path)| rows[path] = row);
    rows
}
