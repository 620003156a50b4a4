//! Streaming a process's events, a chunk at a time.

use std::fs::File;
use std::io::{ErrorKind, Read};

use super::Process;
use crate::event::{CHUNK, HEADER};
use crate::mpi::{Collective, Message};
use crate::profile::MAX_DEPTH;
use crate::{Error, Event, EventKind, Result};

/// A location's latest time, and the regions that are open on it.
#[derive(Clone, Default)]
struct Track(u64, Vec<usize>);

pub(super) fn read(process: &Process, mut visit: impl FnMut(Event) -> Result<()>) -> Result<()> {
    let mut left = process.profile.event_bytes.unwrap_or(0);
    let path = process.path.with_extension("events");
    let damaged = |reason: &str| Error::damaged(&path, reason);
    // Opening a pipe would wait for a writer.
    if !path.metadata().map_err(Error::at(&path))?.is_file() {
        return Err(damaged("it is not a plain file"));
    }
    let mut file = File::open(&path).map_err(Error::at(&path))?;
    let mut fill = |place: &mut [u8]| {
        file.read_exact(place).map_err(|cause| match cause.kind() {
            ErrorKind::UnexpectedEof => damaged("it is shorter than its profile says"),
            _ => Error::at(&path)(cause),
        })
    };
    let (mut tracks, mut payload) = (vec![Track::default(); process.profile.locations.len()], Vec::new());
    while left > 0 {
        let mut header = [[0; 4]; 2];
        fill(header.as_flattened_mut())?;
        let [length, checksum] = header.map(u32::from_le_bytes);
        let rest = left.checked_sub(HEADER as u64 + u64::from(length)).filter(|_| length as usize <= 2 * CHUNK);
        left = rest.ok_or_else(|| damaged("a chunk is too long"))?;
        payload.resize(length as usize, 0);
        fill(&mut payload)?;
        if crc32fast::hash(&payload) != checksum {
            return Err(damaged("a chunk does not match its checksum"));
        }
        let (mut bytes, mut time) = (&payload[..], 0);
        while !bytes.is_empty() {
            let event = Event::decode(time, &mut bytes).ok_or_else(|| damaged("an event cannot be read"))?;
            time = event.time;
            translate(process, &mut tracks, event).map_err(damaged)?.map(&mut visit).transpose()?;
        }
    }
    let time = process.offset + process.profile.duration;
    for (location, Track(_, open)) in tracks.into_iter().enumerate() {
        open.into_iter()
            .rev()
            .try_for_each(|region| visit(Event { location, time, what: EventKind::Leave { region, bytes: 0 } }))?;
    }
    Ok(())
}

/// None for an event on a location that has no visits.
fn translate(
    process: &Process,
    tracks: &mut [Track],
    event: Event,
) -> std::result::Result<Option<Event>, &'static str> {
    let Event { location, time, mut what } = event;
    let Some(location) = *process.location_numbers.get(location).ok_or("an event has no location")? else {
        return Ok(None);
    };
    let Track(latest, open) = &mut tracks[location];
    if !(std::mem::replace(latest, time)..=process.profile.duration).contains(&time) {
        return Err("an event's time is out of order");
    }
    if let EventKind::Enter { region } | EventKind::Leave { region, .. } = &mut what {
        *region = *process.region_numbers.get(*region).ok_or("an event has no region")?;
    }
    match &mut what {
        EventKind::Send(Message { communicator, peer, .. })
        | EventKind::Receive(Message { communicator, peer, .. }) => {
            *communicator = translate_communicator(process, *communicator, Some(*peer))?;
        }
        EventKind::Collective(Collective { communicator, root, .. }) => {
            *communicator = translate_communicator(process, *communicator, *root)?;
        }
        _ => {}
    }
    match what {
        EventKind::Enter { .. } if open.len() == MAX_DEPTH => return Err("visits nest too deeply"),
        EventKind::Enter { region } => open.push(region),
        EventKind::Leave { region, .. } if open.pop() != Some(region) => return Err("visits do not nest"),
        _ => {}
    }
    Ok(Some(Event { location, time: process.offset + time, what }))
}

fn translate_communicator(
    process: &Process,
    own: usize,
    rank: Option<u32>,
) -> std::result::Result<usize, &'static str> {
    let (number, size) = *process.communicator_numbers.get(own).ok_or("an event has no communicator")?;
    if rank.is_some_and(|rank| rank as usize >= size) {
        return Err("an event names a rank that its communicator lacks");
    }
    Ok(number)
}
