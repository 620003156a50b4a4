//! News from any thread, or from inside the collector, for a Ruby thread to act on.

use clverbs_opencl::{self as cl, lock};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

pub struct Mailbox<T> {
    letters: Mutex<Vec<T>>,
    has_mail: AtomicBool,
}

impl<T> Mailbox<T> {
    pub const fn new() -> Self {
        Self { letters: Mutex::new(Vec::new()), has_mail: AtomicBool::new(false) }
    }

    pub fn post(&self, letter: T) {
        if !cl::forked() {
            lock(&self.letters).push(letter);
            self.has_mail.store(true, SeqCst);
            cl::bell::ring();
        }
    }

    #[inline]
    pub fn has_mail(&self) -> bool {
        self.has_mail.load(SeqCst) && !cl::forked()
    }

    pub fn take(&self) -> Vec<T> {
        if !self.has_mail() {
            return Vec::new();
        }
        self.has_mail.store(false, SeqCst);
        std::mem::take(&mut lock(&self.letters))
    }
}
