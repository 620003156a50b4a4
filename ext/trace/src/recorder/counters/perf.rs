//! perf's generic events, which need no library.

use std::io;

use perf_event::Builder;
use perf_event::events::{Cache, CacheId, CacheOp, CacheResult, Hardware, Software};

use super::Attempt;

#[derive(Clone, Copy)]
pub(super) enum Event {
    Hardware(Hardware),
    Software(Software),
    Misses(CacheId),
    /// A perf event that leaves out the kernel would always give 0.
    ContextSwitches,
}

/// perf's names for each, and the preset of PAPI's that it stands in for where libpapi cannot count that.
const EVENTS: &[(&[&str], Option<&str>, Event)] = &[
    (&["cycles", "cpu-cycles"], Some("PAPI_TOT_CYC"), Event::Hardware(Hardware::CPU_CYCLES)),
    (&["ref-cycles"], Some("PAPI_REF_CYC"), Event::Hardware(Hardware::REF_CPU_CYCLES)),
    (&["instructions"], Some("PAPI_TOT_INS"), Event::Hardware(Hardware::INSTRUCTIONS)),
    (&["branches", "branch-instructions"], Some("PAPI_BR_INS"), Event::Hardware(Hardware::BRANCH_INSTRUCTIONS)),
    (&["branch-misses"], Some("PAPI_BR_MSP"), Event::Hardware(Hardware::BRANCH_MISSES)),
    (&["cache-references"], Some("PAPI_L3_TCA"), Event::Hardware(Hardware::CACHE_REFERENCES)),
    (&["cache-misses"], Some("PAPI_L3_TCM"), Event::Hardware(Hardware::CACHE_MISSES)),
    (&["stalled-cycles-backend"], Some("PAPI_RES_STL"), Event::Hardware(Hardware::STALLED_CYCLES_BACKEND)),
    (&["L1-dcache-load-misses"], Some("PAPI_L1_DCM"), Event::Misses(CacheId::L1D)),
    (&["L1-icache-load-misses"], Some("PAPI_L1_ICM"), Event::Misses(CacheId::L1I)),
    (&["dTLB-load-misses"], Some("PAPI_TLB_DM"), Event::Misses(CacheId::DTLB)),
    (&["iTLB-load-misses"], Some("PAPI_TLB_IM"), Event::Misses(CacheId::ITLB)),
    (&["task-clock"], None, Event::Software(Software::TASK_CLOCK)),
    (&["page-faults"], None, Event::Software(Software::PAGE_FAULTS)),
    (&["minor-faults"], None, Event::Software(Software::PAGE_FAULTS_MIN)),
    (&["major-faults"], None, Event::Software(Software::PAGE_FAULTS_MAJ)),
    (&["context-switches"], None, Event::ContextSwitches),
];

/// An event that is being counted, for the thread that opened it.
pub(super) enum Counter {
    Perf(perf_event::Counter),
    ContextSwitches,
}

impl Event {
    pub fn named(name: &str) -> Option<Self> {
        let found = EVENTS.iter().find(|(names, ..)| names.iter().any(|known| known.eq_ignore_ascii_case(name)));
        found.map(|(.., event)| *event)
    }

    pub fn standing_in_for(preset: &str) -> Option<Self> {
        let found = EVENTS.iter().find(|(_, known, _)| known.is_some_and(|known| known.eq_ignore_ascii_case(preset)));
        found.map(|(.., event)| *event)
    }

    pub fn names() -> Vec<&'static str> {
        EVENTS.iter().flat_map(|(names, ..)| *names).copied().collect()
    }

    /// Pinned, so that it counts all the time or fails, and is never scaled.
    pub fn open(self) -> Attempt<Counter> {
        let mut builder = match self {
            Self::Hardware(event) => Builder::new(event),
            Self::Software(event) => Builder::new(event),
            Self::Misses(which) => Builder::new(Cache { which, operation: CacheOp::READ, result: CacheResult::MISS }),
            Self::ContextSwitches => return Ok(Counter::ContextSwitches),
        };
        builder.pinned(true).enabled(true).build().map(Counter::Perf).map_err(explain)
    }
}

impl Counter {
    pub fn read(&mut self) -> Attempt<u64> {
        match self {
            Self::Perf(counter) => counter.read().map_err(explain),
            Self::ContextSwitches => Ok(context_switches()),
        }
    }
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

fn explain(cause: io::Error) -> String {
    match cause.raw_os_error() {
        Some(libc::ENOENT | libc::EOPNOTSUPP | libc::ENODEV) => {
            "this processor, or its hypervisor, does not offer it".into()
        }
        Some(libc::EACCES | libc::EPERM) => "perf events are not allowed; lower kernel.perf_event_paranoid to 2".into(),
        _ => cause.to_string(),
    }
}
