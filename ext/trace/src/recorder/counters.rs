//! Counters of the thread that makes a visit, through perf events.

use std::cell::RefCell;
use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use perf_event::events::{Cache, CacheId, CacheOp, CacheResult, Hardware, Software};
use perf_event::{Builder, Counter};

use crate::{Error, Result};

#[derive(Clone, Copy)]
enum Source {
    Hardware(Hardware),
    Software(Software),
    Misses(CacheId),
    /// A perf event that leaves out the kernel would always give 0.
    ContextSwitches,
}

/// The names that perf and PAPI have for each.
const KNOWN: &[(&[&str], Source)] = &[
    (&["cycles", "cpu-cycles", "PAPI_TOT_CYC"], Source::Hardware(Hardware::CPU_CYCLES)),
    (&["ref-cycles", "PAPI_REF_CYC"], Source::Hardware(Hardware::REF_CPU_CYCLES)),
    (&["instructions", "PAPI_TOT_INS"], Source::Hardware(Hardware::INSTRUCTIONS)),
    (&["branches", "branch-instructions", "PAPI_BR_INS"], Source::Hardware(Hardware::BRANCH_INSTRUCTIONS)),
    (&["branch-misses", "PAPI_BR_MSP"], Source::Hardware(Hardware::BRANCH_MISSES)),
    (&["cache-references", "PAPI_L3_TCA"], Source::Hardware(Hardware::CACHE_REFERENCES)),
    (&["cache-misses", "PAPI_L3_TCM"], Source::Hardware(Hardware::CACHE_MISSES)),
    (&["stalled-cycles-backend", "PAPI_RES_STL"], Source::Hardware(Hardware::STALLED_CYCLES_BACKEND)),
    (&["L1-dcache-load-misses", "PAPI_L1_DCM"], Source::Misses(CacheId::L1D)),
    (&["L1-icache-load-misses", "PAPI_L1_ICM"], Source::Misses(CacheId::L1I)),
    (&["dTLB-load-misses", "PAPI_TLB_DM"], Source::Misses(CacheId::DTLB)),
    (&["iTLB-load-misses", "PAPI_TLB_IM"], Source::Misses(CacheId::ITLB)),
    (&["task-clock"], Source::Software(Software::TASK_CLOCK)),
    (&["page-faults"], Source::Software(Software::PAGE_FAULTS)),
    (&["minor-faults"], Source::Software(Software::PAGE_FAULTS_MIN)),
    (&["major-faults"], Source::Software(Software::PAGE_FAULTS_MAJ)),
    (&["context-switches"], Source::ContextSwitches),
];

static SETS: AtomicU64 = AtomicU64::new(0);

thread_local! {
    /// This thread's counters, and the number of the set that they are for.
    static OPEN: RefCell<(u64, Vec<io::Result<Option<Counter>>>)> = const { RefCell::new((0, Vec::new())) };
}

pub(super) struct Counters {
    chosen: Vec<(String, Source)>,
    set: u64,
}

impl Counters {
    /// Those that work here, and a note about each that does not. A name that means nothing is an error.
    pub fn choose(names: &[String]) -> Result<(Self, Vec<String>)> {
        let (mut chosen, mut notes, mut held) = (Vec::new(), Vec::new(), Vec::new());
        for name in names {
            // All stay open meanwhile, so that one which the processor has no register left for fails here.
            match find(name)?
                .map(|source| (source, source.open().and_then(|mut counter| read(&mut counter).map(|_| counter))))
            {
                Some((source, Ok(counter))) => {
                    chosen.push((name.clone(), source));
                    held.push(counter);
                }
                Some((_, Err(cause))) => {
                    notes.push(format!("The counter {name} is not available: {}.", explain(&cause)))
                }
                None => notes.push(format!("The counter {name} is not available: perf has no generic event for it.")),
            }
        }
        Ok((Self { chosen, set: SETS.fetch_add(1, Relaxed) + 1 }, notes))
    }

    /// A forked child has inherited the counters of its parent's thread.
    pub fn reopen(&mut self) {
        self.set = SETS.fetch_add(1, Relaxed) + 1;
    }

    pub fn names(&self) -> Vec<String> {
        self.chosen.iter().map(|(name, _)| name.clone()).collect()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.chosen.len()
    }

    #[inline]
    pub fn read(&self) -> Option<Box<[u64]>> {
        if self.chosen.is_empty() { None } else { self.read_all() }
    }

    #[inline]
    pub fn add_since(&self, before: &Option<Box<[u64]>>, totals: &mut [u64]) {
        if let Some((before, now)) = before.as_ref().and_then(|before| Some((before, self.read_all()?))) {
            (0..totals.len()).for_each(|index| totals[index] += now[index].saturating_sub(before[index]));
        }
    }

    #[cold]
    fn read_all(&self) -> Option<Box<[u64]>> {
        OPEN.with_borrow_mut(|(set, open)| {
            if std::mem::replace(set, self.set) != self.set {
                open.clear();
                open.extend(self.chosen.iter().map(|(_, source)| source.open()));
            }
            open.iter_mut().map(|counter| read(counter.as_mut().ok()?).ok()).collect()
        })
    }
}

impl Source {
    /// Pinned, so that it counts all the time or fails, and is never scaled.
    fn open(self) -> io::Result<Option<Counter>> {
        let mut builder = match self {
            Self::Hardware(event) => Builder::new(event),
            Self::Software(event) => Builder::new(event),
            Self::Misses(which) => Builder::new(Cache { which, operation: CacheOp::READ, result: CacheResult::MISS }),
            Self::ContextSwitches => return Ok(None),
        };
        builder.pinned(true).enabled(true).build().map(Some)
    }
}

fn read(counter: &mut Option<Counter>) -> io::Result<u64> {
    counter.as_mut().map_or_else(|| Ok(context_switches()), Counter::read)
}

fn context_switches() -> u64 {
    // SAFETY: all zeroes is an `rusage`, and a valid place for one.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_THREAD, &mut usage);
        usage
    };
    (usage.ru_nvcsw + usage.ru_nivcsw) as u64
}

/// None for one of PAPI's other presets.
fn find(name: &str) -> Result<Option<Source>> {
    let found = KNOWN.iter().find(|(names, _)| names.iter().any(|known| known.eq_ignore_ascii_case(name)));
    if found.is_none() && !name.to_ascii_uppercase().starts_with("PAPI_") {
        let known: Vec<_> = KNOWN.iter().flat_map(|(names, _)| *names).copied().collect();
        return Err(Error::Refused(format!("unknown counter {name:?}; known are: {}", known.join(", "))));
    }
    Ok(found.map(|(_, source)| *source))
}

fn explain(cause: &io::Error) -> String {
    match cause.raw_os_error() {
        Some(libc::ENOENT | libc::EOPNOTSUPP | libc::ENODEV) => {
            "this processor, or its hypervisor, does not offer it".into()
        }
        Some(libc::EACCES | libc::EPERM) => "perf events are not allowed; lower kernel.perf_event_paranoid to 2".into(),
        _ => cause.to_string(),
    }
}
