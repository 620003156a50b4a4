//! Large blocking transfers of ordinary memory, at the speed of pinned memory.
//!
//! A driver copies ordinary memory into pinned memory on one core, which is several times slower than the bus. Here
//! several threads do that. Each has two pinned slots, and copies through one while the other is in transit.
//! A stream, such as a file, passes through the same slots.

use super::transfer::{Direction, Transfer};
use super::{HostMemory, Memory};
use crate::device::{DeviceTraits, tuning};
use crate::queue::Command;
use crate::resource::holds;
use crate::{Error, Event, Interpreter, Queue, Result, WaitOptions, lock};
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// Below this, starting threads costs more than they save.
const THRESHOLD: usize = 8 << 20;
/// A slot's size. Smaller ones spend their time in the driver's lock, larger ones waiting for the first to fill.
const CHUNK: usize = 2 << 20;
/// Enough to fill PCIe 5.
const MAX_THREADS: usize = 12;
/// How long the interpreter goes without a chance to interrupt.
const SLICE: Duration = Duration::from_millis(30);
/// The last bytes go as an ordinary command, which gives the caller an event of its own queue and the right type.
const LAST: usize = 4096;

pub(crate) struct Staging {
    /// The least size that is staged.
    threshold: usize,
    /// Kept between transfers, since pinning is slow. A transfer takes it out, so no two share it.
    spare: Mutex<Option<HostMemory>>,
}

impl Staging {
    pub fn new(device: DeviceTraits) -> Result<Self> {
        let threshold = match tuning("CLVERBS_STAGING")? {
            Some(true) => 0,
            None if device.is_discrete => THRESHOLD,
            _ => usize::MAX,
        };
        Ok(Self { threshold, spare: Mutex::new(None) })
    }

    fn take_slots(&self, vm: &dyn Interpreter, queue: &Arc<Queue>, threads: usize) -> Result<HostMemory> {
        let spare = lock(&self.spare).take().filter(|slots| slots.size() >= threads * 2 * CHUNK);
        spare.map_or_else(|| queue.pin(vm, threads * 2 * CHUNK), Ok)
    }

    fn keep_slots(&self, slots: HostMemory) {
        *lock(&self.spare) = Some(slots);
    }
}

impl Queue {
    /// Makes a blocking transfer through pinned memory, or answers `None` if that would not help.
    pub(super) fn stage(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        transfer: &Transfer<'_>,
        after: &[Arc<Event>],
    ) -> Result<Option<Arc<Event>>> {
        let size = transfer.host.size();
        if size <= LAST || transfer.host.is_drivers() {
            return Ok(None);
        }
        let internal_queue = self.context().internal_queue(self.device())?;
        if size < internal_queue.staging.threshold {
            return Ok(None);
        }
        let threads = threads_for(size);
        let slots = match internal_queue.staging.take_slots(vm, &internal_queue.queue, threads) {
            Err(error) if error.is_shortage() => return Ok(None),
            slots => slots?,
        };

        let prelude =
            (self.is_profiling || !after.is_empty() || !self.is_idle()).then(|| self.marker(vm, after)).transpose()?;
        prelude.iter().try_for_each(|marker| marker.wait(vm))?;
        let (body, measured) = (size - LAST, transfer.command().measure());
        let &Transfer { direction, buffer, offset, .. } = transfer;
        let exchange = |start, slot: &HostMemory| {
            let host = transfer.host.slice(start, slot.size())?;
            copy(direction.choose(slot, &host), direction.choose(&host, slot))
        };
        Job { queue: &internal_queue.queue, direction, buffer, offset, size: body, exchange: &exchange }
            .run(vm, &slots, threads)?;
        internal_queue.staging.keep_slots(slots);

        let last = Transfer { offset: transfer.offset + body, host: transfer.host.slice(body, LAST)?, ..*transfer };
        let sides = last.direction.sides(&last.host);
        let event = self
            .run_with_host(vm, last.command().unmeasured(), sides, WaitOptions::BLOCKING, |args| last.enqueue(args))?;
        measured.and_then(|whole| whole.report_now(self)).map(|duration| event.duration.get_or_init(|| duration));
        prelude.map(|marker| event.prelude.get_or_init(|| marker));
        Ok(Some(event))
    }
}

impl Memory {
    /// Moves `size` bytes from `offset` on, which the host never has all at once, after all work enqueued on the buffer.
    ///
    /// `exchange` gets each chunk and where that starts, to fill it for a write or to use it after a read. It runs
    /// without the interpreter's lock, and unless `is_sequential`, on many threads and in any order.
    pub fn stream<E: From<Error> + Send>(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        direction: Direction,
        (offset, size): (usize, usize),
        is_sequential: bool,
        exchange: impl Fn(usize, &mut [u8]) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        self.check_range(self.context(), offset, size)?;
        if size == 0 {
            return Ok(());
        }
        let queue = self.context().idle_queue(vm, &**self)?;
        let staging = &self.context().internal_queue(queue.device())?.staging;
        let threads = if is_sequential || size < staging.threshold { 1 } else { threads_for(size) };
        let slots = staging.take_slots(vm, &queue, threads)?;
        let measured = Command::new(direction.command_type(), holds![self]).moving(size).measure();
        let exchange = |start, slot: &HostMemory| {
            // SAFETY: the slot is held, and no other thread or command is using it.
            exchange(start, unsafe { std::slice::from_raw_parts_mut(slot.target()?, slot.size()) })
        };
        Job { queue: &queue, direction, buffer: self, offset, size, exchange: &exchange }.run(vm, &slots, threads)?;
        staging.keep_slots(slots);
        measured.and_then(|whole| whole.report_now(&queue));
        Ok(())
    }
}

fn threads_for(size: usize) -> usize {
    // This count honours the process's CPU affinity and its control group's quota.
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    cores.min(MAX_THREADS).min(size.div_ceil(CHUNK))
}

/// Moves a checked range of a buffer through slots.
struct Job<'a, E> {
    queue: &'a Arc<Queue>,
    direction: Direction,
    buffer: &'a Arc<Memory>,
    offset: usize,
    size: usize,
    /// The host's part: it fills the slot of the chunk that starts here before a write, or empties it after a read.
    exchange: &'a (dyn Fn(usize, &HostMemory) -> Result<(), E> + Sync),
}

/// A chunk on its way between a slot and the device.
struct PendingChunk {
    event: Arc<Event>,
    start: usize,
    slot: HostMemory,
}

impl<E: From<Error> + Send> Job<'_, E> {
    fn run(&self, vm: &dyn Interpreter, slots: &HostMemory, threads: usize) -> Result<(), E> {
        let unclaimed = AtomicUsize::new(0);
        while unclaimed.load(Relaxed) < self.size {
            vm.unlocked(|| Ok(self.run_a_slice(slots, threads, &unclaimed)))??;
        }
        Ok(())
    }

    /// Every chunk that it claims has arrived when it returns.
    fn run_a_slice(&self, slots: &HostMemory, threads: usize, unclaimed: &AtomicUsize) -> Result<(), E> {
        let deadline = Instant::now() + SLICE;
        let work = |index: usize| self.work(&slots.slice(index * 2 * CHUNK, 2 * CHUNK)?, unclaimed, deadline);
        std::thread::scope(|scope| {
            // A thread that cannot be started only leaves more chunks for the others.
            let spawn = |index| std::thread::Builder::new().spawn_scoped(scope, move || work(index)).ok();
            let helpers: Vec<_> = (1..threads).filter_map(spawn).collect();
            let own = work(0);
            helpers.into_iter().map(|helper| helper.join().expect("a copying thread panicked")).fold(own, Result::and)
        })
    }

    fn work(&self, slots: &HostMemory, unclaimed: &AtomicUsize, deadline: Instant) -> Result<(), E> {
        let mut pending = None;
        for half in [0, CHUNK].into_iter().cycle() {
            let start = unclaimed.fetch_add(CHUNK, Relaxed);
            if start >= self.size {
                break;
            }
            let size = CHUNK.min(self.size - start);
            let sent = self.send(start, slots.slice(half, size)?)?;
            pending.replace(sent).map_or(Ok(()), |earlier| self.receive(earlier))?;
            if Instant::now() > deadline {
                break;
            }
        }
        pending.map_or(Ok(()), |last| self.receive(last))
    }

    fn send(&self, start: usize, slot: HostMemory) -> Result<PendingChunk, E> {
        if self.direction == Direction::Write {
            (self.exchange)(start, &slot)?;
        }
        let piece =
            Transfer { direction: self.direction, buffer: self.buffer, offset: self.offset + start, host: slot };
        let event = self.queue.submit(piece.command().unmeasured(), &[], |args| piece.enqueue(args))?;
        self.queue.flush_pending()?;
        Ok(PendingChunk { event, start, slot: piece.host })
    }

    fn receive(&self, PendingChunk { event, start, slot }: PendingChunk) -> Result<(), E> {
        if let Some(handle) = event.handle() {
            // SAFETY: the event is alive. Nothing on the internal queue waits for the script, so this returns soon.
            unsafe { call!(clWaitForEvents(1, &handle.raw())) }?;
        }
        match self.direction {
            Direction::Read => (self.exchange)(start, &slot),
            Direction::Write => Ok(()),
        }
    }
}

fn copy(from: &HostMemory, to: &HostMemory) -> Result<()> {
    assert_eq!(from.size(), to.size());
    // SAFETY: both ranges are held and equally long. One is a slot, which no other thread or command is using.
    unsafe { copy_past_cache(from.source()?, to.target()?, from.size()) };
    Ok(())
}

/// An ordinary store first reads the line that it overwrites, and this core will not look at these again.
///
/// # Safety
/// As for [`std::ptr::copy_nonoverlapping`].
unsafe fn copy_past_cache(from: *const u8, to: *mut u8, size: usize) {
    const LINE: usize = 64;
    let head = if cfg!(target_arch = "x86_64") { to.align_offset(LINE).min(size) } else { size };
    let tail = head + (size - head) / LINE * LINE;
    // SAFETY: the three parts are within the caller's ranges, and the middle one is aligned on the storing side.
    unsafe {
        std::ptr::copy_nonoverlapping(from, to, head);
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::x86_64::{_mm_loadu_si128, _mm_sfence, _mm_stream_si128};
            for line in (head..tail).step_by(LINE) {
                for at in [line, line + 16, line + 32, line + 48] {
                    _mm_stream_si128(to.add(at).cast(), _mm_loadu_si128(from.add(at).cast()));
                }
            }
            _mm_sfence();
        }
        std::ptr::copy_nonoverlapping(from.add(tail), to.add(tail), size - tail);
    }
}
