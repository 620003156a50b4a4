//! Counters of the thread that makes a visit: perf's generic events, and whatever libpapi knows.

mod papi;
mod perf;
mod thread;

use std::cell::OnceCell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{Error, Result, units};

/// The reader refuses a recording with a larger count, and some of PAPI's components give any bits at all.
const LARGEST_COUNT: u64 = (1 << 62) - 1;

/// A failure is the reason for it, as a note gives it.
type Attempt<T> = std::result::Result<T, String>;

enum Source {
    Perf(perf::Event),
    Papi(papi::Event),
}

#[derive(Default)]
pub(super) struct Counters {
    names: Vec<String>,
    sources: Vec<Source>,
    /// Tells a thread whether the counters that it has open are these.
    choice: u64,
    /// Why some thread could not read them.
    failure: OnceCell<String>,
}

impl Counters {
    /// Those that work here, and a note about each that does not. A name that means nothing is an error.
    pub fn choose(names: &[String]) -> Result<(Self, Vec<String>)> {
        let (mut counters, mut notes) = (Self::default(), Vec::new());
        for name in names {
            match counters.add(name)? {
                Ok(()) => counters.names.push(name.clone()),
                Err(reason) => notes.push(format!("The counter {name} is not available: {reason}.")),
            }
        }
        counters.reopen();
        Ok((counters, notes))
    }

    fn add(&mut self, name: &str) -> Result<Attempt<()>> {
        if let Some(event) = perf::Event::named(name) {
            return Ok(self.try_source(Source::Perf(event)));
        }
        let added = match papi::Event::named(name) {
            Err(reason) if !is_spelt_like_papi(name) => return Err(unknown(name, &reason)),
            found => found.and_then(|event| self.try_source(Source::Papi(event))),
        };
        Ok(match perf::Event::standing_in_for(name) {
            Some(event) if added.is_err() => self.try_source(Source::Perf(event)),
            _ => added,
        })
    }

    /// Opens it along with the others, so that one which the processor has no register left for fails here.
    fn try_source(&mut self, source: Source) -> Attempt<()> {
        self.sources.push(source);
        self.reopen();
        let reading = thread::read(self.choice, &self.sources);
        reading.map(drop).inspect_err(|_| drop(self.sources.pop()))
    }

    /// Has each thread open them anew, as a forked child must: it has inherited those of its parent's thread.
    pub fn reopen(&mut self) {
        static CHOICES: AtomicU64 = AtomicU64::new(0);

        (self.choice, self.failure) = (CHOICES.fetch_add(1, Relaxed), OnceCell::new());
    }

    pub fn names(&self) -> Vec<String> {
        self.names.clone()
    }

    pub fn units(&self) -> Vec<String> {
        let unit = |(name, source): (&String, &Source)| match source {
            Source::Papi(papi::Event { unit: Some(unit), .. }) => unit.clone(),
            _ => units::by_name(name),
        };
        self.names.iter().zip(&self.sources).map(unit).collect()
    }

    /// A note, if some visits went uncounted.
    pub fn failure(&self) -> Option<String> {
        self.failure.get().map(|reason| format!("Some visits have no counters: {reason}."))
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.sources.len()
    }

    #[inline]
    pub fn read(&self) -> Option<Box<[u64]>> {
        if self.sources.is_empty() { None } else { self.read_all() }
    }

    #[inline]
    pub fn add_since(&self, before: &Option<Box<[u64]>>, totals: &mut [u64]) {
        if let Some((before, now)) = before.as_ref().and_then(|before| Some((before, self.read_all()?))) {
            for (index, total) in totals.iter_mut().enumerate() {
                *total = total.saturating_add(now[index].saturating_sub(before[index])).min(LARGEST_COUNT);
            }
        }
    }

    #[cold]
    fn read_all(&self) -> Option<Box<[u64]>> {
        thread::read(self.choice, &self.sources).map_err(|reason| self.failure.set(reason)).ok()
    }
}

/// While our event set runs, libpapi refuses the script one of its own.
impl Drop for Counters {
    fn drop(&mut self) {
        thread::close();
    }
}

/// A preset, or an event with its PMU or component. Another machine may have it, so lacking it is no error.
fn is_spelt_like_papi(name: &str) -> bool {
    name.to_ascii_uppercase().starts_with("PAPI_") || name.contains("::")
}

fn unknown(name: &str, reason: &str) -> Error {
    let known = perf::Event::names().join(", ");
    Error::Refused(format!(
        "unknown counter {name:?}; known are: {known}, and PAPI's events, such as PAPI_TOT_CYC. Of this one, {reason}"
    ))
}
