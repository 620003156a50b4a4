//! The counters that are open on each thread.

use std::cell::RefCell;
use std::collections::BTreeMap;

use clverbs_system::fork::Owner;

use super::papi::{self, EventSet};
use super::{Attempt, Source, perf};
use crate::recorder::RUNNING;

thread_local! {
    static OWN: RefCell<Thread> = const { RefCell::new(Thread { open: None, registration: None }) };
}

struct Thread {
    /// With the number of the choice that they are for. A failure is kept too, so that not every visit tries again.
    open: Option<(u64, Attempt<Open>)>,
    /// The process in which libpapi has come to know this thread, if it has.
    registration: Option<Owner>,
}

/// Each with the places of its values in a reading.
struct Open {
    perf: Vec<(usize, perf::Counter)>,
    papi: Vec<(Vec<usize>, EventSet)>,
}

/// The calling thread's values. Its counters are opened anew if it last read those of another `choice`.
pub(super) fn read(choice: u64, sources: &[Source]) -> Attempt<Box<[u64]>> {
    OWN.with_borrow_mut(|thread| {
        // The former ones must first give up their registers.
        thread.open.take_if(|(former, _)| *former != choice);
        let (_, open) = thread.open.get_or_insert_with(|| {
            if sources.iter().any(|source| matches!(source, Source::Papi(_))) {
                thread.registration.insert(Owner::new()).claim();
            }
            (choice, Open::new(sources))
        });
        open.as_mut().map_err(|reason| reason.clone())?.read(sources.len())
    })
}

/// Closes the calling thread's counters. Another's stay open until it ends, or reads others.
pub(super) fn close() {
    let _ = OWN.try_with(|thread| thread.borrow_mut().open = None);
}

impl Drop for Thread {
    fn drop(&mut self) {
        if self.registration.as_ref().is_some_and(|owner| !owner.has_forked()) {
            // A fork waits for this lock, so no child starts with one of libpapi's held by a thread that it lacks.
            let _recorder = RUNNING.lock();
            self.open = None;
            papi::unregister_thread();
        }
    }
}

impl Open {
    fn new(sources: &[Source]) -> Attempt<Self> {
        let (mut perf, mut components) = (Vec::new(), BTreeMap::<_, (Vec<_>, Vec<_>)>::new());
        for (place, source) in sources.iter().enumerate() {
            match source {
                Source::Perf(event) => perf.push((place, event.open()?)),
                Source::Papi(event) => components.entry(event.component).or_default().extend([(place, event)]),
            }
        }
        let sets = components.into_values().map(|(places, events)| Ok((places, EventSet::start(events.into_iter())?)));
        Ok(Self { perf, papi: sets.collect::<Attempt<_>>()? })
    }

    fn read(&mut self, count: usize) -> Attempt<Box<[u64]>> {
        let mut values = vec![0; count];
        for (place, counter) in &mut self.perf {
            values[*place] = counter.read()?;
        }
        for (places, set) in &mut self.papi {
            places.iter().zip(set.read()?).for_each(|(place, value)| values[*place] = value);
        }
        Ok(values.into())
    }
}
