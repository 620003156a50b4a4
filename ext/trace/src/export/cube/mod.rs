//! Cube4: an archive with a description in XML, and an index and a table of values for each metric.

mod anchor;
mod system;
mod tree;

use std::io::{self, Write};

use self::system::{Column, Group};
use self::tree::Tree;
use super::Job;
use crate::profile::Node;
use crate::{Process, Recording, Result, units};

/// A table has a value for every call path on every location, visited or not. Past so many values for each node of the
/// recording, locations share columns: fibers with a region each would otherwise take room by the square of their number.
const MAX_VALUES_PER_NODE: usize = 128;

struct Metric<'a> {
    name: &'a str,
    title: &'a str,
    unit: &'a str,
    source: Source,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Time,
    Visits,
    Bytes,
    BytesSent,
    BytesReceived,
    Counter,
}

pub(super) fn write(job: &Job<'_>) -> Result<()> {
    let recording = job.recording;
    let (metrics, mut groups) = (metrics(recording), system::groups(recording));
    let locations: Vec<_> = recording.processes.iter().flat_map(|process| &process.profile.locations).collect();
    let tree = Tree::merge(locations.iter().copied());
    let nodes: usize = locations.iter().map(|location| location.nodes.len()).sum();
    if tree.len() * locations.len() > MAX_VALUES_PER_NODE * nodes {
        groups.iter_mut().for_each(Group::merge_columns);
    }
    let columns: Vec<_> =
        groups.iter().flat_map(|group| group.columns.iter().map(|column| (group.process, column))).collect();
    job.write_file(job.draft, |out| {
        let mut archive = tar::Builder::new(out);
        let anchor = job.io(anchor::write(recording, &metrics, &tree, &groups))?;
        job.io(append(&mut archive, "anchor.xml", &anchor, recording))?;
        for (id, metric) in metrics.iter().enumerate() {
            job.io(append(&mut archive, &format!("{id}.index"), &index(tree.len()), recording))?;
            job.io(append(&mut archive, &format!("{id}.data"), &metric.data(&tree, &columns), recording))?;
        }
        job.io(archive.finish())
    })
}

fn metrics(recording: &Recording) -> Vec<Metric<'_>> {
    let mut all = vec![
        Metric { name: "visits", title: "Visits", unit: "occ", source: Source::Visits },
        Metric { name: "time", title: "Time", unit: "sec", source: Source::Time },
        Metric { name: "bytes", title: "Bytes moved", unit: "bytes", source: Source::Bytes },
    ];
    if recording.processes.iter().any(|process| process.profile.mpi.is_some()) {
        all.extend([
            Metric { name: "bytes_sent", title: "Bytes sent", unit: "bytes", source: Source::BytesSent },
            Metric { name: "bytes_received", title: "Bytes received", unit: "bytes", source: Source::BytesReceived },
        ]);
    }
    // One that some process lacks would show as zero there.
    let is_everywhere = |name| recording.processes.iter().all(|process| process.profile.counters.contains(name));
    let first = &recording.processes[0].profile;
    for (name, unit) in first.counters.iter().zip(&first.counter_units).filter(|(name, _)| is_everywhere(name)) {
        let unit = if unit == units::COUNT { "occ" } else { unit };
        all.push(Metric { name, title: name, unit, source: Source::Counter });
    }
    all
}

impl Metric<'_> {
    fn is_inclusive(&self) -> bool {
        matches!(self.source, Source::Time | Source::Counter)
    }

    fn value(&self, process: &Process, node: &Node) -> u64 {
        match self.source {
            Source::Time => node.time,
            Source::Visits => node.visits,
            Source::Bytes => node.bytes,
            Source::BytesSent => node.bytes_sent,
            Source::BytesReceived => node.bytes_received,
            Source::Counter => process
                .profile
                .counters
                .iter()
                .position(|name| name == self.name)
                .map_or(0, |index| node.counters[index]),
        }
    }

    /// A row for each call path, with a value for each column.
    fn data(&self, tree: &Tree, columns: &[(&Process, &Column<'_>)]) -> Vec<u8> {
        let rows = if self.is_inclusive() { tree.rows_by_family() } else { tree.rows_depth_first() };
        let mut values = vec![0u64; tree.len() * columns.len()];
        for (column, (process, Column { locations, .. })) in columns.iter().enumerate() {
            for (node, path) in locations.iter().flat_map(|own| own.nodes.iter().zip(tree.paths_of(own))) {
                let is_in_root = self.is_inclusive() && node.parent.is_none();
                for row in [rows[path]].into_iter().chain(is_in_root.then_some(0)) {
                    let cell = &mut values[row * columns.len() + column];
                    *cell = cell.saturating_add(self.value(process, node));
                }
            }
        }
        let bytes = |value: u64| {
            if self.source == Source::Time { (value as f64 / 1e9).to_le_bytes() } else { value.to_le_bytes() }
        };
        b"CUBEX.DATA".iter().copied().chain(values.into_iter().flat_map(bytes)).collect()
    }
}

/// The byte order's mark, the version, "sparse", and every row.
fn index(rows: usize) -> Vec<u8> {
    let numbers = [rows].into_iter().chain(0..rows).flat_map(|number| (number as u32).to_le_bytes());
    b"CUBEX.INDEX\x01\0\0\0\0\0\x01".iter().copied().chain(numbers).collect()
}

fn append(archive: &mut tar::Builder<impl Write>, name: &str, bytes: &[u8], recording: &Recording) -> io::Result<()> {
    let mut header = tar::Header::new_ustar();
    header.set_size(bytes.len() as u64);
    header.set_mode(0o644);
    header.set_mtime(recording.epoch / 1_000_000_000);
    header.set_uid(0);
    header.set_gid(0);
    archive.append_data(&mut header, name, bytes)
}
