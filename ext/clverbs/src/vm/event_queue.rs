//! Notifications from any thread, or from inside the collector, for a Ruby thread to act on.

use clverbs_system::{lock, wakeup};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

pub struct EventQueue<T> {
    items: Mutex<Vec<T>>,
    has_items: AtomicBool,
}

impl<T> EventQueue<T> {
    pub const fn new() -> Self {
        Self { items: Mutex::new(Vec::new()), has_items: AtomicBool::new(false) }
    }

    pub fn post(&self, item: T) {
        if !wakeup::OWNER.has_forked() {
            lock(&self.items).push(item);
            self.has_items.store(true, SeqCst);
            wakeup::notify();
        }
    }

    #[inline]
    pub fn has_items(&self) -> bool {
        self.has_items.load(SeqCst) && !wakeup::OWNER.has_forked()
    }

    pub fn take(&self) -> Vec<T> {
        if !self.has_items() {
            return Vec::new();
        }
        self.has_items.store(false, SeqCst);
        std::mem::take(&mut lock(&self.items))
    }
}
