//! Visits on the host.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::state::Recorder;
use super::timeline::{Frame, METHOD, Timeline, Timing};
use super::{Label, ThreadId, stack, with};
use crate::profile::{MAX_DEPTH, Node, Place};
use crate::{EventKind, Role};

/// A [`Visit`] has this many bits for its location.
const LOCATION_BITS: u32 = 16;

/// Goes on from one recording to the next, so that a visit of an earlier one matches no frame. Only changed under the
/// recorder's lock.
static SERIAL: AtomicU64 = AtomicU64::new(METHOD);

/// A thread's or a fiber's timeline. One that has been released goes to the next that needs one.
#[derive(Clone, Copy)]
pub struct LocationId {
    recording: u64,
    index: usize,
}

/// An open visit, as a number that fits 62 bits.
#[derive(Clone, Copy)]
pub struct Visit(pub u64);

impl LocationId {
    /// For the thread or the fiber that calls.
    pub fn acquire(thread: ThreadId) -> Option<Self> {
        let place = if stack::is_the_threads() { Place::Thread } else { Place::Fiber };
        with(|recorder| recorder.acquire(place, thread)).flatten()
    }

    /// Whether it belongs to the recording that is running.
    #[inline(always)]
    pub fn is_current(self) -> bool {
        super::state::is_latest(self.recording)
    }

    /// Its owner is gone. Visits that it left open end at its last event.
    pub fn release(self) {
        self.with(|recorder, index| {
            recorder.abandon(index, recorder.timelines[index].latest);
            (recorder.timelines[index].is_free, recorder.timelines[index].owner) = (true, None);
        });
    }

    /// The name is taken to be UTF-8. None if the region is filtered out.
    #[inline(always)]
    pub fn enter(self, name: &[u8], role: Role) -> Option<Visit> {
        self.with(|recorder, index| recorder.enter(index, Label { name, role, source: None }))?
    }

    /// The number to enter a method under, unless the filter excludes it. It holds for this recording.
    pub fn define_method(name: &str, file: &str, line: u32) -> Option<usize> {
        with(|recorder| {
            recorder.regions.find(Label { name: name.as_bytes(), role: Role::Method, source: Some((file, line)) })
        })?
    }

    /// Every call must be told, measured or not, since every return is.
    #[inline(always)]
    pub fn enter_method(self, region: Option<usize>) {
        self.with(|recorder, index| {
            recorder.push(index, region.filter(|own| *own < recorder.regions.table.len()), METHOD)
        });
    }

    /// The return of a method that was called before the recording started is ignored.
    #[inline(always)]
    pub fn leave_method(self) {
        self.with(|recorder, index| recorder.leave(index, METHOD));
    }

    #[inline(always)]
    fn with<T>(self, work: impl FnOnce(&mut Recorder, usize) -> T) -> Option<T> {
        with(|recorder| recorder.index_of(self).map(|index| work(recorder, index)))?
    }
}

impl Visit {
    /// Visits inside it that are still open end too.
    #[inline(always)]
    pub fn leave(self) {
        with(|recorder| recorder.leave_visit(self));
    }

    pub fn moved(self, bytes: u64) {
        with(|recorder| recorder.timing_of(self).map(|(timing, _)| timing.bytes += bytes));
    }

    #[inline(always)]
    fn location(self) -> usize {
        (self.0 % (1 << LOCATION_BITS)) as usize
    }

    #[inline(always)]
    fn serial(self) -> u64 {
        self.0 >> LOCATION_BITS
    }
}

impl Recorder {
    #[inline(always)]
    pub(super) fn index_of(&self, id: LocationId) -> Option<usize> {
        (id.recording == self.number).then_some(id.index)
    }

    /// Gives when it was, on the host's monotonic clock.
    pub(crate) fn mark(&mut self, id: Option<LocationId>, what: EventKind) -> u64 {
        let time = self.clock.time();
        if let Some(index) = id.and_then(|id| self.index_of(id)) {
            self.emit(index, time, what);
        }
        self.clock.start + time
    }

    fn acquire(&mut self, place: Place, thread: ThreadId) -> Option<LocationId> {
        let noun = if place == Place::Fiber { "fiber" } else { "thread" };
        let index = self.claim(place, self.threads.row_of(thread), noun)?;
        self.timelines[index].owner = Some(thread);
        Some(LocationId { recording: self.number, index })
    }

    /// A free timeline for that place and thread, or else a new one, named by the `noun` and a number.
    pub(super) fn claim(&mut self, place: Place, thread: Option<usize>, noun: &str) -> Option<usize> {
        let alike = || self.timelines.iter().enumerate().filter(|(_, timeline)| timeline.location.place == place);
        if let Some((index, _)) = alike().find(|(_, timeline)| timeline.is_free && timeline.location.thread == thread) {
            self.timelines[index].is_free = false;
            return Some(index);
        }
        if self.timelines.len() == 1 << LOCATION_BITS {
            self.note("More than 65,536 threads, fibers and queues were alive at once. The others were not recorded.");
            return None;
        }
        let mut timeline = Timeline::new(format!("{noun} {}", alike().count()), place);
        timeline.location.thread = thread;
        self.timelines.push(timeline);
        Some(self.timelines.len() - 1)
    }

    #[inline(always)]
    pub(super) fn next_serial(&mut self) -> u64 {
        let serial = SERIAL.load(Relaxed) % (1 << (62 - LOCATION_BITS)) + 1;
        SERIAL.store(serial, Relaxed);
        serial
    }

    #[inline(always)]
    pub(super) fn enter(&mut self, index: usize, label: Label<'_>) -> Option<Visit> {
        let region = self.regions.find(label)?;
        let serial = self.next_serial();
        self.push(index, Some(region), serial);
        Some(Visit((serial << LOCATION_BITS) | index as u64))
    }

    #[inline(always)]
    pub(super) fn leave_visit(&mut self, visit: Visit) {
        self.leave(visit.location(), visit.serial());
    }

    /// With its location's nodes. None if the visit has ended, or is not timed.
    pub(super) fn timing_of(&mut self, visit: Visit) -> Option<(&mut Timing, &mut [Node])> {
        let Timeline { stack, location, .. } = self.timelines.get_mut(visit.location())?;
        let frame = stack.iter_mut().rfind(|frame| frame.serial == visit.serial())?;
        Some((frame.timing.as_mut()?, &mut location.nodes))
    }

    #[inline(always)]
    pub(super) fn push(&mut self, index: usize, region: Option<usize>, serial: u64) {
        let timing = match region {
            Some(region) => self.begin(index, region),
            None => None,
        };
        self.timelines[index].stack.push(Frame { serial, timing });
    }

    #[inline(always)]
    fn begin(&mut self, index: usize, region: usize) -> Option<Timing> {
        self.settle_wait(index);
        let node = self.descend(index, region)?;
        let (counters, start) = (self.counters.read(), self.clock.time());
        if self.regions.is_throttled(region) {
            self.timelines[index].deferred.push((region, start));
            self.timelines[index].latest = start;
        } else {
            self.emit(index, start, EventKind::Enter { region });
        }
        Some(Timing { node, start, bytes: 0, counters })
    }

    #[inline(always)]
    pub(super) fn descend(&mut self, index: usize, region: usize) -> Option<usize> {
        let timeline = &mut self.timelines[index];
        let fits = timeline.depth < MAX_DEPTH;
        let Some(node) = fits.then(|| timeline.child(region, &mut self.node_room, self.counters.len())).flatten()
        else {
            self.note("Calls more than 128 deep, or past 262,144 call paths, were counted as their caller's time.");
            return None;
        };
        timeline.location.nodes[node].visits += 1;
        (timeline.node, timeline.depth) = (Some(node), timeline.depth + 1);
        Some(node)
    }

    #[inline(always)]
    fn leave(&mut self, index: usize, serial: u64) {
        let Some(timeline) = self.timelines.get_mut(index) else { return };
        let Some(depth) = timeline.stack.iter().rposition(|frame| frame.serial == serial) else { return };
        self.settle_wait(index);
        while self.timelines[index].stack.len() > depth {
            if let Some(timing) = self.timelines[index].stack.pop().and_then(|frame| frame.timing) {
                let time = self.clock.time();
                self.counters
                    .add_since(&timing.counters, &mut self.timelines[index].location.nodes[timing.node].counters);
                self.ascend(index, &timing, time);
            }
        }
    }

    #[inline(always)]
    fn settle_wait(&mut self, index: usize) {
        if self.timelines[index].wait.is_some() {
            self.visit_wait(index);
        }
    }

    /// Ends all its visits at `time`, from whichever thread, and so without their counters.
    pub(super) fn abandon(&mut self, index: usize, time: u64) {
        self.settle_wait(index);
        let time = time.max(self.timelines[index].latest);
        while let Some(frame) = self.timelines[index].stack.pop() {
            frame.timing.inspect(|timing| self.ascend(index, timing, time));
        }
    }

    #[inline(always)]
    pub(super) fn ascend(&mut self, index: usize, &Timing { node, start, bytes, .. }: &Timing, time: u64) {
        let timeline = &mut self.timelines[index];
        timeline.latest_left = node;
        let node = &mut timeline.location.nodes[node];
        (node.time, node.bytes) = (node.time + time - start, node.bytes + bytes);
        let region = node.region;
        (timeline.node, timeline.depth) = (node.parent, timeline.depth - 1);
        self.regions.count_visit(region, time - start);
        if !timeline.deferred.is_empty() && self.regions.leaves_out(region, time - start) {
            timeline.deferred.pop();
            timeline.latest = time;
        } else {
            self.emit(index, time, EventKind::Leave { region, bytes });
        }
    }
}
