//! Sampling: what each of the script's threads is doing, and where.
//!
//! A *tick* adds the time since the one before to each thread's present state. That needs no help from the thread, but
//! only the interpreter can read a stack. So the time waits until the interpreter *places* it, which it does at its next
//! chance: for a thread that is blocked, before the blocking method returns.

use std::mem::take;

use foldhash::HashMap;

use crate::samples::{Sample, Thread, Times};

/// Past this many names, threads share one. Past this many samples, new ones have no stack.
const MAX_NAMES: usize = 1024;
const MAX_SAMPLES: usize = 1 << 18;
const OTHERS: &str = "(other threads)";
/// Nanoseconds. To take a GVL that is free takes far less.
const SHORTEST_WAIT: u64 = 50_000;

/// The interpreter's number for a thread.
pub type ThreadId = usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    /// It has the GVL.
    Running,
    /// It waits for the GVL.
    Ready,
    /// It needs no GVL for now.
    Blocked,
    Ended,
}

/// What the recorder's own thread asks at each tick.
pub trait Interpreter: Sync {
    fn is_collecting(&self) -> bool;
    /// Of a thread that was last told to be running. Not every interpreter can tell of each change.
    fn state_of(&self, thread: ThreadId) -> State;
    /// Has the running thread place its time soon.
    fn request_sample(&self);
}

struct Live {
    /// Its row of the table.
    name: usize,
    state: State,
    since: u64,
    unplaced: Times,
    /// Its latest wait for the GVL, until that is in its timeline.
    wait: Option<(u64, u64)>,
}

#[derive(Default)]
pub(crate) struct Threads {
    /// With no samples. Each is marked if the script chose its name.
    table: Vec<(Thread, bool)>,
    by_name: HashMap<String, usize>,
    live: HashMap<ThreadId, Live>,
    samples: HashMap<(usize, Option<usize>), Times>,
    behind: HashMap<(usize, usize), u64>,
    /// The row of the thread that was last known to have the GVL.
    holder: usize,
    last_tick: u64,
}

impl Threads {
    /// Begins to follow a thread, or renames one. Gives its row.
    pub fn watch(&mut self, id: ThreadId, name: &str, is_chosen: bool, state: State) -> usize {
        let is_full = self.table.len() >= MAX_NAMES && !self.by_name.contains_key(name);
        let (name, is_chosen) = if is_full { (OTHERS, false) } else { (name, is_chosen) };
        let row = *self.by_name.entry(name.into()).or_insert_with(|| {
            self.table.push((Thread { name: name.into(), ..Thread::default() }, is_chosen));
            self.table.len() - 1
        });
        self.table[row].0.count += 1;
        if let Some(live) = self.live.get_mut(&id) {
            self.table[std::mem::replace(&mut live.name, row)].0.count -= 1;
        } else {
            self.live.insert(id, Live { name: row, state, since: 0, unplaced: Times::default(), wait: None });
        }
        row
    }

    pub fn forget(&mut self, id: ThreadId) {
        self.place(id, None, |_| ());
        self.live.remove(&id);
    }

    pub fn row_of(&self, id: ThreadId) -> Option<usize> {
        self.live.get(&id).map(|live| live.name)
    }

    pub fn chosen_name(&self, row: usize) -> Option<&str> {
        self.table.get(row).filter(|(_, is_chosen)| *is_chosen).map(|(thread, _)| thread.name.as_str())
    }

    /// Gives whether the thread has anything to place. None if it is not followed.
    pub fn tell(&mut self, id: ThreadId, state: State, time: u64) -> Option<bool> {
        let live = self.live.get_mut(&id).filter(|live| live.state != State::Ended)?;
        if live.state != state {
            if live.state == State::Ready && state == State::Running && time - live.since >= SHORTEST_WAIT {
                live.wait = Some((live.since, time));
            }
            (live.state, live.since) = (state, time);
        }
        if state == State::Running {
            self.holder = live.name;
        }
        Some(live.unplaced != Times::default() || live.wait.is_some())
    }

    pub fn take_wait(&mut self, id: ThreadId) -> Option<(u64, u64)> {
        self.live.get_mut(&id)?.wait.take()
    }

    /// Whether it has time to place, and will not do that itself.
    pub fn needs_help(&self, id: ThreadId) -> bool {
        self.live.get(&id).is_some_and(|live| live.state == State::Running && live.unplaced != Times::default())
    }

    /// Gives the time of the tick before, and the threads that were found to wait for the GVL though they had not told.
    pub fn tick(&mut self, time: u64, interpreter: &dyn Interpreter) -> (u64, Vec<ThreadId>) {
        let (before, is_collecting) = (std::mem::replace(&mut self.last_tick, time), interpreter.is_collecting());
        let (passed, mut waiting, mut untold) = (time - before, Vec::new(), Vec::new());
        for (&id, live) in &mut self.live {
            match if live.state == State::Running { interpreter.state_of(id) } else { live.state } {
                State::Running => {
                    *(if is_collecting { &mut live.unplaced.gc } else { &mut live.unplaced.running }) += passed;
                    self.holder = live.name;
                }
                State::Blocked => live.unplaced.blocked += passed,
                State::Ready => {
                    live.unplaced.gvl_wait += passed;
                    waiting.push(live.name);
                    untold.extend((live.state == State::Running).then_some(id));
                }
                State::Ended => {}
            }
        }
        // While the GVL changes hands, the one that had it last may be waiting for it again.
        for name in waiting.into_iter().filter(|name| *name != self.holder || self.table[*name].0.count > 1) {
            *self.behind.entry((name, self.holder)).or_default() += passed;
        }
        (before, untold)
    }

    /// `correct` may move time between the states.
    pub fn place(&mut self, id: ThreadId, stack: Option<usize>, correct: impl FnOnce(&mut Times)) {
        let Some(live) = self.live.get_mut(&id) else { return };
        let (name, mut times) = (live.name, take(&mut live.unplaced));
        correct(&mut times);
        self.add(name, stack, times);
    }

    /// For a thread that has gone on from where it was blocked.
    pub fn lose_blocked_place(&mut self, id: ThreadId) {
        let Some(live) = self.live.get_mut(&id) else { return };
        let (name, blocked) = (live.name, take(&mut live.unplaced.blocked));
        self.add(name, None, Times { blocked, ..Times::default() });
    }

    fn add(&mut self, name: usize, stack: Option<usize>, times: Times) {
        if times != Times::default() {
            let has_room = self.samples.len() < MAX_SAMPLES || self.samples.contains_key(&(name, stack));
            *self.samples.entry((name, stack.filter(|_| has_room))).or_default() += times;
        }
    }

    pub fn snapshot(&self) -> Vec<Thread> {
        let mut threads: Vec<_> = self.table.iter().map(|(thread, _)| thread.clone()).collect();
        let unplaced = self.live.values().map(|live| ((live.name, None), live.unplaced));
        for ((name, stack), times) in self.samples.iter().map(|(key, times)| (*key, *times)).chain(unplaced) {
            threads[name].samples.extend((times != Times::default()).then_some(Sample { stack, times }));
        }
        for (&(name, holder), &time) in self.behind.iter().filter(|(_, time)| **time > 0) {
            threads[name].behind.push((holder, time));
        }
        threads
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Plain;

    impl Interpreter for Plain {
        fn is_collecting(&self) -> bool {
            false
        }

        fn state_of(&self, _: ThreadId) -> State {
            State::Running
        }

        fn request_sample(&self) {}
    }

    #[test]
    fn each_tick_goes_to_the_state_that_it_saw_and_a_wait_to_the_holder() {
        let mut threads = Threads::default();
        threads.watch(7, "sleeper", true, State::Blocked);
        threads.watch(8, "busy", true, State::Blocked);
        threads.tell(8, State::Running, 0);
        threads.tick(1_000_000, &Plain);
        threads.tell(7, State::Ready, 1_000_000);
        threads.tick(4_000_000, &Plain);
        assert_eq!(threads.tell(7, State::Running, 4_000_000), Some(true));
        assert_eq!(threads.take_wait(7), Some((1_000_000, 4_000_000)));
        threads.place(7, Some(5), |_| ());

        let [sleeper, busy] = &threads.snapshot()[..] else { panic!("there are two names") };
        assert_eq!(sleeper.samples[0].stack, Some(5));
        assert_eq!(sleeper.samples[0].times, Times { blocked: 1_000_000, gvl_wait: 3_000_000, ..Times::default() });
        assert_eq!((&sleeper.behind[..], busy.samples[0].times.running), (&[(1, 3_000_000)][..], 4_000_000));
    }
}
