//! Finding a stack's number in the recording. A backtrace is slow to make, so known stacks are found by fingerprint.

use std::collections::BTreeMap;

use clverbs_trace::probe::threads::{self, StackId};
use clverbs_trace::samples::MAX_FRAMES;
use magnus::{RArray, Ruby};

use super::names;
use crate::vm::ruby_3_1::OtherThread;
use crate::vm::{GvlCell, backtrace, entries, fingerprint};

const MAX_KNOWN: usize = 1 << 14;

/// With the number of collections so far, since the next may give a frame's address to another.
static KNOWN: GvlCell<(usize, BTreeMap<u64, StackId>)> = GvlCell::new((0, BTreeMap::new()));

/// The running fiber's.
pub fn current(ruby: &Ruby) -> StackId {
    find(ruby, fingerprint(ruby), || backtrace(ruby))
}

pub fn of_other(ruby: &Ruby, thread: OtherThread) -> StackId {
    // SAFETY: it makes no object.
    let key = unsafe { thread.impersonate(ruby, || fingerprint(ruby)) }?;
    find(ruby, key, || {
        let was_disabled = ruby.gc_disable();
        // SAFETY: there can be no collection.
        let lines = unsafe { thread.impersonate(ruby, || backtrace(ruby)) };
        if !was_disabled {
            ruby.gc_enable();
        }
        lines?
    })
}

pub fn of_backtrace(lines: RArray) -> StackId {
    threads::stack(&entries(lines).take(MAX_FRAMES).filter_map(names::text_of).collect::<Vec<_>>())
}

/// Another recording has other numbers.
pub fn forget(ruby: &Ruby) {
    KNOWN.with(ruby, |(_, known)| known.clear());
}

fn find(ruby: &Ruby, key: u64, backtrace: impl FnOnce() -> Option<RArray>) -> StackId {
    let collections = ruby.gc_count();
    let known = KNOWN.with(ruby, |(since, known)| {
        if std::mem::replace(since, collections) != collections || known.len() >= MAX_KNOWN {
            known.clear();
        }
        known.get(&key).copied()
    });
    known.unwrap_or_else(|| {
        let stack = backtrace().and_then(of_backtrace);
        KNOWN.with(ruby, |(_, known)| known.insert(key, stack));
        stack
    })
}
