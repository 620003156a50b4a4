//! TAU's profiles: a file for each location. A process is a node, and its locations are that node's threads.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};

use foldhash::HashMap;
use quick_xml::escape::escape;

use super::{Job, printable};
use crate::mpi::{Sizes, Totals};
use crate::profile::{Location, Region};
use crate::{Process, Result, Role};

const ROOT: &str = ".TAU application";

/// A line of a profile. Times are nanoseconds.
#[derive(Clone, Default)]
struct Timer {
    calls: u128,
    child_calls: u128,
    exclusive: u128,
    inclusive: u128,
    groups: String,
}

impl Timer {
    fn add(&mut self, other: &Self) {
        self.calls += other.calls;
        self.child_calls += other.child_calls;
        self.exclusive += other.exclusive;
        self.inclusive += other.inclusive;
    }
}

pub(super) fn write(job: &Job<'_>) -> Result<()> {
    job.io(fs::create_dir(job.draft))?;
    let names: Vec<_> = job.recording.regions.iter().map(name_of).collect();
    for (node, process) in job.recording.processes.iter().enumerate() {
        for (thread, location) in process.profile.locations.iter().enumerate() {
            let timers = timers(location, process.profile.duration, &job.recording.regions, &names);
            job.write_file(&job.draft.join(format!("profile.{node}.0.{thread}")), |out| {
                job.io(write_profile(out, process, location, &timers))?;
                job.io(write_user_events(out, process.profile.mpi.as_ref().filter(|_| thread == 0)))
            })?;
        }
    }
    Ok(())
}

fn one_line(text: &str) -> String {
    printable(text).replace('\n', "\u{fffd}")
}

/// The format has no escapes. A quote ends a name, `=>` makes a call path of it, `[{` and `[@]` start a place in the
/// source, and spaces around it are padding.
fn name_of(region: &Region) -> String {
    const FULL_WIDTH: [(&str, &str); 4] =
        [("\"", "\u{ff02}"), ("=>", "=\u{ff1e}"), ("[{", "[\u{ff5b}"), ("[@]", "[\u{ff20}]")];

    let name = one_line(region.name.trim_matches(' '));
    let name = FULL_WIDTH.iter().fold(name, |name, (mark, stand_in)| name.replace(mark, stand_in));
    match region.throttled_visits {
        Some(_) => format!("{name} [THROTTLED]"),
        None => name,
    }
}

fn group_of(role: Role) -> String {
    match role {
        Role::MpiCall => "MPI".into(),
        _ => format!("TAU_{}", role.group().to_uppercase()),
    }
}

/// The root, then each region's totals, then each call path after its parent.
fn timers(location: &Location, duration: u64, regions: &[Region], names: &[String]) -> Vec<(String, Timer)> {
    let whole = u128::from(duration);
    let mut root = Timer { calls: 1, child_calls: 0, exclusive: whole, inclusive: whole, groups: "TAU_DEFAULT".into() };
    let mut paths: Vec<(String, Timer)> = Vec::new();
    for node in &location.nodes {
        let (calls, time) = (u128::from(node.visits), u128::from(node.time));
        let (above, parent) = node.parent.map_or((ROOT, &mut root), |parent| {
            let (path, timer) = &mut paths[parent];
            (path, timer)
        });
        (parent.child_calls, parent.exclusive) = (parent.child_calls + calls, parent.exclusive.saturating_sub(time));
        let (path, groups) = (format!("{above} => {}", names[node.region]), group_of(regions[node.region].role));
        paths.push((path, Timer { calls, child_calls: 0, exclusive: time, inclusive: time, groups }));
    }
    let mut flat = BTreeMap::<&String, Timer>::new();
    for (node, (_, own)) in location.nodes.iter().zip(&mut paths) {
        let name = &names[node.region];
        let total = flat.entry(name).or_insert_with(|| Timer { groups: own.groups.clone(), ..Timer::default() });
        let mut callers = std::iter::successors(node.parent, |index| location.nodes[*index].parent);
        let is_recursive = callers.any(|index| names[location.nodes[index].region] == *name);
        total.add(&Timer { inclusive: if is_recursive { 0 } else { own.inclusive }, groups: String::new(), ..*own });
        own.groups.insert_str(0, "TAU_CALLPATH|");
    }
    [(ROOT.into(), root)]
        .into_iter()
        .chain(flat.into_iter().map(|(name, timer)| (name.clone(), timer)))
        .chain(merged(paths))
        .collect()
}

/// Regions that differ only in their roles, or in what their names have lost, must share a line.
fn merged(paths: Vec<(String, Timer)>) -> Vec<(String, Timer)> {
    let (mut lines, mut known) = (Vec::<(String, Timer)>::new(), HashMap::default());
    for (path, timer) in paths {
        let line = *known.entry(path.clone()).or_insert(lines.len());
        match lines.get_mut(line) {
            Some((_, total)) => total.add(&timer),
            None => lines.push((path, timer)),
        }
    }
    lines
}

fn write_profile(
    out: &mut impl Write,
    process: &Process,
    location: &Location,
    timers: &[(String, Timer)],
) -> io::Result<()> {
    let origin = &process.profile.origin;
    writeln!(out, "{} templated_functions_MULTI_TIME", timers.len())?;
    write!(out, "# Name Calls Subrs Excl Incl ProfileCalls # <metadata>")?;
    let (pid, title) = (origin.pid.to_string(), process.title_of(location));
    let facts = [
        ("Metric Name", "TIME"),
        ("Hostname", &origin.host),
        ("Command Line", &origin.command),
        ("pid", &pid),
        ("Process", &process.name),
        ("Location", &title),
    ];
    for (name, value) in facts {
        write!(out, "<attribute><name>{name}</name><value>{}</value></attribute>", escape(one_line(value)))?;
    }
    writeln!(out, "</metadata>")?;
    for (index, (name, Timer { calls, child_calls, exclusive, inclusive, groups })) in timers.iter().enumerate() {
        // Some readers take only whole microseconds on the root's line.
        let digits = if index == 0 { 0 } else { 3 };
        let [exclusive, inclusive] = [exclusive, inclusive].map(|time| *time as f64 / 1e3);
        writeln!(
            out,
            r#""{name}" {calls} {child_calls} {exclusive:.digits$} {inclusive:.digits$} 0 GROUP="{groups}" "#
        )?;
    }
    writeln!(out, "0 aggregates")
}

fn write_user_events(out: &mut impl Write, totals: Option<&Totals>) -> io::Result<()> {
    let events = totals.map(message_sizes).unwrap_or_default();
    writeln!(out, "{} userevents", events.len())?;
    if !events.is_empty() {
        writeln!(out, "# eventname numevents max min mean sumsqr")?;
    }
    events.into_iter().try_for_each(|(name, Sizes { count, bytes, min, max, squares })| {
        writeln!(out, r#""{name}" {count} {max} {min} {} {squares}"#, bytes as f64 / count as f64)
    })
}

/// Those of point-to-point messages have TAU's own names, from which its tools make a communication matrix.
fn message_sizes(Totals { peers, collectives, .. }: &Totals) -> Vec<(String, Sizes)> {
    let sent = peers.iter().map(|(_, traffic)| traffic.sent).fold(Sizes::default(), Sizes::merge);
    let received = peers.iter().map(|(_, traffic)| traffic.received).fold(Sizes::default(), Sizes::merge);
    let mut events = vec![
        ("Message size sent to all nodes".into(), sent),
        ("Message size received from all nodes".into(), received),
    ];
    events.extend(peers.iter().map(|(rank, traffic)| (format!("Message size sent to node {rank}"), traffic.sent)));
    for (operation, traffic) in collectives {
        events.push((format!("Bytes sent in {}", operation.function()), traffic.sent));
        events.push((format!("Bytes received in {}", operation.function()), traffic.received));
    }
    events.retain(|(_, sizes)| sizes.count > 0);
    events
}
