//! Chrome's trace JSON, which the Perfetto UI opens.

use std::fmt;
use std::io::{self, Write};

use serde_json::json;

use super::Job;
use super::messages::Messages;
use crate::mpi::{Collective, Communicator, Message};
use crate::{Event, EventKind, Process, Result};

/// Nanoseconds, shown as microseconds.
struct Micros(u64);

impl fmt::Display for Micros {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}.{:03}", self.0 / 1000, self.0 % 1000)
    }
}

struct Writer<'a, W> {
    out: &'a mut W,
    /// Each region's name and category, as JSON.
    labels: &'a [String],
    communicators: &'a [Communicator],
    /// For each send or receive that is yet to come, its message's number.
    matches: &'a mut dyn Iterator<Item = Option<usize>>,
    /// The process's number is its `pid`, and the numbers after it are its locations' `tid`s.
    pid: usize,
    /// When each location's open visits began.
    starts: Vec<Vec<u64>>,
}

pub(super) fn write(job: &Job<'_>) -> Result<()> {
    let recording = job.recording;
    recording.require_trace()?;
    let label =
        |region: &crate::profile::Region| format!(r#""name":{},"cat":"{}""#, json!(region.name), region.role.group());
    let labels: Vec<_> = recording.regions.iter().map(label).collect();
    let Messages { matches, delays } = Messages::find(job)?;
    let (communicators, matches) = (&recording.communicators[..], &mut matches.into_iter());
    job.write_file(job.draft, |out| {
        job.io(write!(out, r#"{{"traceEvents":["#))?;
        let mut pid = 1;
        for (process, delay) in recording.processes.iter().zip(delays) {
            let starts = vec![Vec::new(); process.profile.locations.len()];
            let mut writer = Writer { out, labels: &labels, communicators, matches, pid, starts };
            job.io(writer.introduce(process))?;
            job.each_event(process, |event| job.io(writer.add(Event { time: event.time + delay, ..event })))?;
            pid += 1 + process.profile.locations.len();
        }
        job.io(writeln!(out, "\n]}}"))
    })
}

impl<W: Write> Writer<'_, W> {
    fn introduce(&mut self, process: &Process) -> io::Result<()> {
        let (pid, origin) = (self.pid, &process.profile.origin);
        let name = format!("{} on {}: {}", process.name, origin.host, origin.command);
        let comma = if pid == 1 { "" } else { "," };
        write!(
            self.out,
            "{comma}\n{}",
            json!({"ph": "M", "name": "process_name", "pid": pid, "tid": pid, "args": {"name": name}})
        )?;
        for (tid, location) in (pid + 1..).zip(&process.profile.locations) {
            let args = json!({"name": process.title_of(location)});
            write!(self.out, ",\n{}", json!({"ph": "M", "name": "thread_name", "pid": pid, "tid": tid, "args": args}))?;
        }
        Ok(())
    }

    fn add(&mut self, Event { location, time, what }: Event) -> io::Result<()> {
        let (pid, tid) = (self.pid, self.pid + 1 + location);
        let mut put = |time, fields: fmt::Arguments<'_>| {
            write!(self.out, ",\n{{\"pid\":{pid},\"tid\":{tid},\"ts\":{},{fields}}}", Micros(time))
        };
        let arrow = r#""name":"enqueue","cat":"flow""#;
        // Unique across processes, and still exact as a double.
        let id = |command: u64| ((pid as u64) << 36).wrapping_add(command);
        match what {
            EventKind::Enter { .. } => {
                self.starts[location].push(time);
                Ok(())
            }
            EventKind::Leave { region, bytes } => {
                let start = self.starts[location].pop().expect("the reader has checked the nesting");
                let (label, duration) = (&self.labels[region], Micros(time - start));
                match bytes {
                    0 => put(start, format_args!(r#""ph":"X","dur":{duration},{label}"#)),
                    _ => put(start, format_args!(r#""ph":"X","dur":{duration},{label},"args":{{"bytes":{bytes}}}"#)),
                }
            }
            EventKind::Enqueue { command } => put(time, format_args!(r#""ph":"s",{arrow},"id":{}"#, id(command))),
            EventKind::Start { command } => {
                put(time, format_args!(r#""ph":"f","bp":"e",{arrow},"id":{}"#, id(command)))
            }
            EventKind::Post { verb, bytes, request } => {
                let (name, args) = (verb.name(), format!(r#"{{"bytes":{bytes},"request":"{request:x}"}}"#));
                put(time, format_args!(r#""ph":"i","s":"t","name":"post {name}","cat":"rdma","args":{args}"#))
            }
            EventKind::Completion { verb, bytes, request, status } => {
                let (name, args) =
                    (verb.name(), format!(r#"{{"bytes":{bytes},"request":"{request:x}","status":{status}}}"#));
                put(time, format_args!(r#""ph":"i","s":"t","name":"complete {name}","cat":"rdma","args":{args}"#))
            }
            EventKind::Send(message) | EventKind::Receive(message) => {
                let Message { communicator, peer, tag, bytes } = message;
                let Communicator { name: on, members } = &self.communicators[communicator];
                let args = json!({"communicator": on, "peer": members[peer as usize], "tag": tag, "bytes": bytes});
                let (name, phase) = match what {
                    EventKind::Send(_) => ("send", r#""ph":"s""#),
                    _ => ("receive", r#""ph":"f","bp":"e""#),
                };
                // The arrow comes first, so that it is bound to the call and not to the instant.
                if let Some(id) = self.matches.next().flatten() {
                    put(time, format_args!(r#"{phase},"name":"message","cat":"mpi","id":{id}"#))?;
                }
                put(time, format_args!(r#""ph":"i","s":"t","name":"{name}","cat":"mpi","args":{args}"#))
            }
            EventKind::Collective(Collective { communicator, root, sent, received, .. }) => {
                let Communicator { name: on, members } = &self.communicators[communicator];
                let root = root.map(|root| members[root as usize]);
                let args = json!({"communicator": on, "root": root, "sent": sent, "received": received});
                put(time, format_args!(r#""ph":"i","s":"t","name":"collective","cat":"mpi","args":{args}"#))
            }
        }
    }
}
