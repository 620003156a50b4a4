//! All that has been recorded so far.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::charges::Charges;
use super::clock::Clock;
use super::counters::Counters;
use super::devices::Devices;
use super::mpi::Mpi;
use super::output::{Output, Snapshot};
use super::regions::Regions;
use super::resources::Resources;
use super::stacks::Stacks;
use super::threads::Threads;
use super::timeline::Timeline;
use super::{Interpreter, LocationId, Settings, host_clock};
use crate::profile::{FORMAT, Location, Origin, Place, Profile, VERSION};
use crate::{Event, EventKind, Result};

/// Past this many call paths, new ones are not timed.
const MAX_NODES: usize = 1 << 18;
const MAX_FAILURES: usize = 20;

static RECORDINGS: AtomicU64 = AtomicU64::new(0);
/// Goes on from one recording to the next, since a command may end during a later one than it was enqueued in.
static COMMANDS: AtomicU64 = AtomicU64::new(0);

pub(crate) struct Recorder {
    /// Tells this recording's locations from those of an earlier one.
    pub(super) number: u64,
    origin: Origin,
    pub(crate) clock: Clock,
    /// The time of day at which it started.
    epoch: u64,
    pub(super) regions: Regions,
    pub(super) timelines: Vec<Timeline>,
    pub(super) node_room: usize,
    pub(super) devices: Devices,
    pub(super) counters: Counters,
    pub(super) mpi: Mpi,
    pub(super) output: Output,
    pub(crate) stacks: Stacks,
    pub(crate) threads: Threads,
    pub(super) charges: Charges,
    pub(crate) resources: Resources,
    pub(super) interpreter: Option<&'static dyn Interpreter>,
    notes: Vec<String>,
    failures: Vec<String>,
    /// Commands up to this number are those of earlier recordings.
    pub(super) earlier_commands: u64,
}

impl Recorder {
    pub(super) fn new(settings: Settings) -> Result<Self> {
        let Settings { stem, origin, trace, throttle, filter, counters, sources, interpreter } = settings;
        let number = RECORDINGS.fetch_add(1, Relaxed) + 1;
        let (counters, notes) = Counters::choose(&counters)?;
        let (output, regions) = (Output::create(stem, trace)?, Regions::new(filter, throttle));
        let (clock, epoch) = (Clock::start(), host_clock(libc::CLOCK_REALTIME));
        let (timelines, node_room, devices) = (Vec::new(), MAX_NODES, Devices::default());
        Ok(Self {
            number,
            origin,
            clock,
            epoch,
            regions,
            timelines,
            node_room,
            devices,
            counters,
            mpi: Mpi::default(),
            output,
            stacks: Stacks::new(sources),
            threads: Threads::default(),
            charges: Charges::default(),
            resources: Resources::start(),
            interpreter,
            notes,
            failures: Vec::new(),
            earlier_commands: COMMANDS.load(Relaxed),
        })
    }

    /// The forking fiber's location keeps its index and its frames, so that its visits can still be left.
    pub(super) fn forked(mut self, stem: PathBuf, id: Option<LocationId>) -> Result<Self> {
        self.output = Output::create(stem, self.output.has_trace())?;
        (self.origin.parent_pid, self.origin.pid) = (Some(self.origin.pid), std::process::id());
        (self.clock, self.epoch) = (Clock::start(), host_clock(libc::CLOCK_REALTIME));
        (self.node_room, self.devices, self.mpi) = (MAX_NODES, Devices::default(), Mpi::default());
        (self.threads, self.charges, self.failures) = Default::default();
        self.resources = Resources::start();
        self.regions.forget_visits();
        self.counters.reopen();
        let kept = id.and_then(|id| self.index_of(id));
        let former = std::mem::take(&mut self.timelines);
        for (index, timeline) in former.into_iter().enumerate() {
            // Other fibers still hold their locations, so these stay taken. Those that stay empty are dropped on reading.
            let place = if timeline.location.place == Place::Fiber { Place::Fiber } else { Place::Thread };
            self.timelines.push(Timeline::new(timeline.location.name.clone(), place));
            self.timelines[index].owner = timeline.owner.filter(|_| kept == Some(index));
            for frame in timeline.stack.iter().filter(|_| kept == Some(index)) {
                let region = frame.timing.as_ref().map(|timing| timeline.location.nodes[timing.node].region);
                self.push(index, region, frame.serial);
            }
        }
        Ok(self)
    }

    #[inline(always)]
    pub(super) fn emit(&mut self, location: usize, time: u64, what: EventKind) {
        if !self.timelines[location].deferred.is_empty() {
            self.emit_deferred(location);
        }
        self.timelines[location].latest = time;
        self.output.add(Event { location, time, what });
    }

    #[cold]
    fn emit_deferred(&mut self, location: usize) {
        for (region, time) in self.timelines[location].deferred.drain(..) {
            self.output.add(Event { location, time, what: EventKind::Enter { region } });
        }
    }

    pub(crate) fn next_command(&self) -> u64 {
        COMMANDS.fetch_add(1, Relaxed) + 1
    }

    #[cold]
    pub(crate) fn note(&mut self, text: &str) {
        if !self.notes.iter().any(|known| known == text) {
            self.notes.push(text.into());
        }
    }

    pub(crate) fn fail(&mut self, text: &str) {
        if self.failures.len() < MAX_FAILURES && !self.failures.iter().any(|known| known == text) {
            self.failures.push(text.into());
        }
    }

    pub(super) fn finish(&mut self) -> Snapshot {
        let time = self.clock.time();
        (0..self.timelines.len()).for_each(|index| self.abandon(index, time));
        let mut snapshot = self.snapshot();
        snapshot.profile.complete = self.output.failure().is_none();
        snapshot
    }

    /// Writes the events out, and gives the profile that matches them.
    pub(super) fn snapshot(&mut self) -> Snapshot {
        (0..self.timelines.len()).for_each(|index| self.emit_deferred(index));
        let (event_bytes, time) = (self.output.flush(), self.clock.time());
        let named =
            |location: Location| Location { name: self.name_of(&location).unwrap_or(location.name), ..location };
        self.output.snapshot(Profile {
            format: FORMAT.into(),
            version: VERSION,
            complete: false,
            origin: self.origin.clone(),
            epoch: self.epoch,
            duration: self.timelines.iter().map(|timeline| timeline.latest).fold(time, u64::max),
            event_bytes,
            counters: self.counters.names(),
            counter_units: self.counters.units(),
            notes: self.notes.iter().cloned().chain(self.counters.failure()).chain(self.output.failure()).collect(),
            regions: self.regions.table.clone(),
            devices: self.devices.snapshot(),
            locations: self.timelines.iter().map(|timeline| named(timeline.snapshot(time))).collect(),
            communicators: self.mpi.communicators.clone(),
            mpi: self.mpi.snapshot(time),
            failures: self.failures.clone(),
            frames: self.stacks.frames.clone(),
            stacks: self.stacks.table.clone(),
            threads: self.threads.snapshot(),
            charges: self.charges.snapshot(),
            files: self.resources.files(),
            memory: Some(self.resources.memory()),
        })
    }
}

#[inline(always)]
pub(super) fn is_latest(recording: u64) -> bool {
    RECORDINGS.load(Relaxed) == recording
}
