//! Keeping the process's signals from libraries that take them over as they start.
//!
//! LLVM does, in PoCL and so in any MPI that looks for devices. It swallows SIGUSR1, and Ruby's `trap` gives nil for
//! a handler that it does not know, so a script that puts back what `trap` gave would ignore Ctrl-C from then on.

use crate::lock;
use libc::{SIG_DFL, SIG_IGN, SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, c_int, sigaction};
use std::ptr::{null, null_mut};
use std::sync::Mutex;

/// Those that come from outside. A driver may need the ones that its own faults raise.
const SIGNALS: [c_int; 7] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGUSR1, SIGUSR2];

/// How many threads are in `preserving`, and the actions that the first found.
static SAVED: Mutex<(usize, Vec<sigaction>)> = Mutex::new((0, Vec::new()));

/// Runs `start`, and then takes back each signal for which that has installed a handler.
pub fn preserving<T>(start: impl FnOnce() -> T) -> T {
    let _inside = Inside::enter();
    start()
}

/// A thread's stay in `preserving`. The last to leave puts the actions back, also if it panics.
struct Inside;

impl Inside {
    fn enter() -> Self {
        let (inside, saved) = &mut *lock(&SAVED);
        if *inside == 0 {
            *saved = SIGNALS.map(action_of).into();
        }
        *inside += 1;
        Self
    }
}

impl Drop for Inside {
    fn drop(&mut self) {
        let (inside, saved) = &mut *lock(&SAVED);
        *inside -= 1;
        for (signal, before) in SIGNALS.into_iter().zip(saved.iter()).filter(|_| *inside == 0) {
            if ![before.sa_sigaction, SIG_DFL, SIG_IGN].contains(&action_of(signal).sa_sigaction) {
                // SAFETY: the action was this signal's a moment ago.
                unsafe { sigaction(signal, before, null_mut()) };
            }
        }
    }
}

fn action_of(signal: c_int) -> sigaction {
    // SAFETY: zeros are a valid action, and with no new one the call only reads.
    unsafe {
        let mut action = std::mem::zeroed();
        sigaction(signal, null(), &raw mut action);
        action
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    extern "C" fn swallow(_: c_int) {}

    #[test]
    fn a_signal_is_taken_back_from_a_start_that_panics() {
        let before = action_of(SIGUSR2).sa_sigaction;
        let outcome = std::panic::catch_unwind(|| {
            preserving(|| {
                // SAFETY: the handler does nothing.
                unsafe { libc::signal(SIGUSR2, swallow as *const () as libc::sighandler_t) };
                panic!("the library could not start");
            })
        });

        assert!(outcome.is_err());
        assert_eq!(action_of(SIGUSR2).sa_sigaction, before);
    }
}
