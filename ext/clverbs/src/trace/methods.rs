//! A visit for each call of a method that is written in Ruby.
//!
//! The hook calls no Ruby method, so no interrupt is delivered in it and no other thread runs meanwhile.

use std::collections::BTreeMap;

use clverbs_trace::{LocationId, probe};
use magnus::rb_sys::{AsRawValue, FromRawValue, protect};
use magnus::value::BoxValue;
use magnus::{Error, Fixnum, Module, Ruby, Value};
use rb_sys::{RUBY_EVENT_CALL, RUBY_EVENT_RETURN, VALUE, rb_trace_arg_t};

use super::{location, module, names};
use crate::vm::{GvlCell, entries};

/// A script may make classes without end, so the cache is emptied when it has this many methods.
const MAX_KNOWN: usize = 1 << 16;

struct MethodTracer {
    tracepoint: Option<BoxValue<Value>>,
    /// How the paths start whose methods are left out.
    own_files: Vec<String>,
    /// Each method's region, by the addresses of its owner and its name.
    known: BTreeMap<[VALUE; 2], Option<usize>>,
    /// Keeps those objects alive and in place.
    pinned: Vec<BoxValue<Value>>,
    missed: Missed,
}

/// What a forked child did before it had a recording of its own: it left so many methods, and is inside so many others.
struct Missed {
    returns: usize,
    calls: usize,
}

impl Missed {
    const NOTHING: Self = Self { returns: 0, calls: 0 };

    fn add(&mut self, is_return: bool) {
        match (is_return, self.calls) {
            (false, _) => self.calls += 1,
            (true, 0) => self.returns += 1,
            (true, _) => self.calls -= 1,
        }
    }
}

static TRACER: GvlCell<MethodTracer> = GvlCell::new(MethodTracer {
    tracepoint: None,
    own_files: Vec::new(),
    known: BTreeMap::new(),
    pinned: Vec::new(),
    missed: Missed::NOTHING,
});

impl MethodTracer {
    /// Ruby finds the latest registered address soonest.
    fn forget(&mut self) {
        self.known.clear();
        while self.pinned.pop().is_some() {}
    }
}

pub fn start_tracing(ruby: &Ruby) -> Result<(), Error> {
    let own_files = entries(module(ruby)?.const_get("OWN_FILES")?).filter_map(names::text_of).collect();
    let events = RUBY_EVENT_CALL | RUBY_EVENT_RETURN;
    // SAFETY: the hook takes no data, and suits every thread.
    let tracepoint = unsafe {
        let raw = protect(|| rb_sys::rb_tracepoint_new(rb_sys::Qnil.into(), events, Some(hook), std::ptr::null_mut()))?;
        Value::from_raw(raw)
    };
    let kept = BoxValue::new(tracepoint);
    TRACER.with(ruby, |tracer| (tracer.tracepoint, tracer.own_files) = (Some(kept), own_files));
    // SAFETY: it is a tracepoint.
    protect(|| unsafe { rb_sys::rb_tracepoint_enable(tracepoint.as_raw()) }).map(drop)
}

pub fn stop_tracing(ruby: &Ruby) -> Result<(), Error> {
    let tracepoint = TRACER.with(ruby, |tracer| {
        tracer.forget();
        tracer.tracepoint.take()
    });
    // SAFETY: it is a tracepoint.
    tracepoint.map_or(Ok(()), |kept| protect(|| unsafe { rb_sys::rb_tracepoint_disable(kept.as_raw()) }).map(drop))
}

/// Gives a forked child's location a frame for each method that has yet to return, and for no other.
pub fn catch_up(ruby: &Ruby, id: LocationId) {
    let missed = TRACER.with(ruby, |tracer| std::mem::replace(&mut tracer.missed, Missed::NOTHING));
    (0..missed.returns).for_each(|_| id.leave_method());
    (0..missed.calls).for_each(|_| id.enter_method(None));
}

unsafe extern "C" fn hook(tracepoint: VALUE, _: *mut std::ffi::c_void) {
    // SAFETY: Ruby calls this on one of its threads, during an event of the tracepoint's.
    let (ruby, event) = unsafe { (Ruby::get_unchecked(), rb_sys::rb_tracearg_from_tracepoint(tracepoint)) };
    // SAFETY: the event is the current one.
    let is_return = unsafe { rb_sys::rb_tracearg_event_flag(event) } == RUBY_EVENT_RETURN;
    if !probe::is_on() {
        TRACER.with(&ruby, |tracer| tracer.missed.add(is_return));
    } else if is_return {
        location::held(&ruby).inspect(|id| id.leave_method());
    } else if let Some(id) = location::current(&ruby) {
        // SAFETY: as above.
        id.enter_method(unsafe { region_of(&ruby, event) });
    }
}

/// # Safety
/// `event` must be the current event, and a call.
unsafe fn region_of(ruby: &Ruby, event: *mut rb_trace_arg_t) -> Option<usize> {
    // SAFETY: the caller's promise.
    let key = unsafe { [rb_sys::rb_tracearg_defined_class(event), rb_sys::rb_tracearg_method_id(event)] };
    TRACER.with(ruby, |tracer| tracer.known.get(&key).copied()).unwrap_or_else(|| {
        // SAFETY: as above, and all five are objects.
        let [owner, name, receiver, file, line] = unsafe {
            use rb_sys::{rb_tracearg_lineno, rb_tracearg_path, rb_tracearg_self};
            [key[0], key[1], rb_tracearg_self(event), rb_tracearg_path(event), rb_tracearg_lineno(event)]
                .map(|raw| Value::from_raw(raw))
        };
        let file = names::text_of(file).unwrap_or_default();
        let line = Fixnum::from_value(line).and_then(|line| line.to_i64().try_into().ok()).unwrap_or(0);
        let is_own = TRACER.with(ruby, |tracer| tracer.own_files.iter().any(|start| file.starts_with(start)));
        let label = (!is_own).then(|| names::of_method(owner, receiver, name)).flatten();
        let region = label.and_then(|label| LocationId::define_method(&label, &file, line));
        let pinned = [owner, name].map(BoxValue::new);
        TRACER.with(ruby, |tracer| {
            if tracer.known.len() == MAX_KNOWN {
                tracer.forget();
            }
            tracer.known.insert(key, region);
            tracer.pinned.extend(pinned);
        });
        region
    })
}
