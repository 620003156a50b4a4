//! Large blocking transfers of ordinary memory, at the speed of pinned memory.
//!
//! A driver copies ordinary memory into pinned memory on one core, which is several times slower than the bus. Here
//! several threads do that. Each has two pinned slots, and copies through one while the other is in transit.

use super::HostMemory;
use super::transfer::{Direction, Transfer};
use crate::device::{DeviceTraits, tuning};
use crate::{Event, Interpreter, Queue, Result, WaitOptions, lock};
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
        // This count honours the process's CPU affinity and its control group's quota.
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let threads = cores.min(MAX_THREADS).min(size.div_ceil(CHUNK));
        let spare = lock(&internal_queue.staging.spare).take().filter(|slots| slots.size() >= threads * 2 * CHUNK);
        let slots = match spare.map_or_else(|| internal_queue.queue.pin(vm, threads * 2 * CHUNK), Ok) {
            Err(error) if error.is_shortage() => return Ok(None),
            slots => slots?,
        };

        let prelude =
            (self.is_profiling || !after.is_empty() || !self.is_idle()).then(|| self.marker(vm, after)).transpose()?;
        prelude.iter().try_for_each(|marker| marker.wait(vm))?;
        let (body, measured) = (size - LAST, transfer.command().measure());
        let job = Job { queue: &internal_queue.queue, whole: transfer, body, next: AtomicUsize::new(0) };
        while job.next.load(Relaxed) < body {
            vm.unlocked(|| job.run_a_slice(&slots, threads))?;
        }
        *lock(&internal_queue.staging.spare) = Some(slots);

        let last = Transfer { offset: transfer.offset + body, host: transfer.host.slice(body, LAST)?, ..*transfer };
        let sides = last.direction.sides(&last.host);
        let event =
            self.run_with_host(vm, last.command().piece(), sides, WaitOptions::BLOCKING, |args| last.enqueue(args))?;
        measured.into_iter().for_each(|whole| whole.report_now(self));
        prelude.map(|marker| event.prelude.get_or_init(|| marker));
        Ok(Some(event))
    }
}

struct Job<'a> {
    queue: &'a Arc<Queue>,
    whole: &'a Transfer<'a>,
    body: usize,
    /// Where the next unclaimed chunk starts.
    next: AtomicUsize,
}

/// A chunk on its way between a slot and the device.
struct PendingChunk {
    event: Arc<Event>,
    slot: HostMemory,
    host: HostMemory,
}

impl Job<'_> {
    /// Every chunk that it claims has arrived when it returns.
    fn run_a_slice(&self, slots: &HostMemory, threads: usize) -> Result<()> {
        let deadline = Instant::now() + SLICE;
        let work = |index: usize| self.work(&slots.slice(index * 2 * CHUNK, 2 * CHUNK)?, deadline);
        std::thread::scope(|scope| {
            // A thread that cannot be started only leaves more chunks for the others.
            let spawn = |index| std::thread::Builder::new().spawn_scoped(scope, move || work(index)).ok();
            let helpers: Vec<_> = (1..threads).filter_map(spawn).collect();
            let own = work(0);
            helpers.into_iter().map(|helper| helper.join().expect("a copying thread panicked")).fold(own, Result::and)
        })
    }

    fn work(&self, slots: &HostMemory, deadline: Instant) -> Result<()> {
        let mut pending = None;
        for half in [0, CHUNK].into_iter().cycle() {
            let start = self.next.fetch_add(CHUNK, Relaxed);
            if start >= self.body {
                break;
            }
            let size = CHUNK.min(self.body - start);
            let sent = self.send(start, slots.slice(half, size)?)?;
            pending.replace(sent).map_or(Ok(()), |earlier| self.receive(earlier))?;
            if Instant::now() > deadline {
                break;
            }
        }
        pending.map_or(Ok(()), |last| self.receive(last))
    }

    fn send(&self, start: usize, slot: HostMemory) -> Result<PendingChunk> {
        let host = self.whole.host.slice(start, slot.size())?;
        if self.whole.direction == Direction::Write {
            copy(&host, &slot)?;
        }
        let piece = Transfer { offset: self.whole.offset + start, host: slot, ..*self.whole };
        let event = self.queue.submit(piece.command().piece(), &[], |args| piece.enqueue(args))?;
        self.queue.flush_pending()?;
        Ok(PendingChunk { event, slot: piece.host, host })
    }

    fn receive(&self, PendingChunk { event, slot, host }: PendingChunk) -> Result<()> {
        if let Some(handle) = event.handle() {
            // SAFETY: the event is alive. Nothing on the internal queue waits for the script, so this returns soon.
            unsafe { call!(clWaitForEvents(1, &handle.raw())) }?;
        }
        match self.whole.direction {
            Direction::Read => copy(&slot, &host),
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
    let args = head + (size - head) / LINE * LINE;
    // SAFETY: the three parts are within the caller's ranges, and the middle one is aligned on the storing side.
    unsafe {
        std::ptr::copy_nonoverlapping(from, to, head);
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::x86_64::{_mm_loadu_si128, _mm_sfence, _mm_stream_si128};
            for line in (head..args).step_by(LINE) {
                for at in [line, line + 16, line + 32, line + 48] {
                    _mm_stream_si128(to.add(at).cast(), _mm_loadu_si128(from.add(at).cast()));
                }
            }
            _mm_sfence();
        }
        std::ptr::copy_nonoverlapping(from.add(args), to.add(args), size - args);
    }
}
