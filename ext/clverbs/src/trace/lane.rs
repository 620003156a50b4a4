//! Which timeline the running fiber has.

use clverbs_trace::{Lane, probe};
use magnus::rb_sys::{AsRawId, AsRawValue, FromRawValue, protect};
use magnus::value::{LazyId, ReprValue};
use magnus::{Error, IntoValue, Module, RModule, Ruby, TypedData, Value};
use rb_sys::VALUE;

use crate::vm::{Guarded, peek};

/// Kept in a fiber's local storage, so the lane is released when the fiber is collected.
#[magnus::wrap(class = "Clverbs::Native::Lease", free_immediately, wb_protected)]
struct Lease(Lane);

impl Drop for Lease {
    fn drop(&mut self) {
        self.0.release();
    }
}

static FIBERS_OWN: LazyId = LazyId::new("__clverbs_lane__");

/// Has the cores record their next calls for the running fiber. Every method that calls them does this first.
#[inline(always)]
pub fn attach(ruby: &Ruby) {
    if probe::is_on() {
        probe::work_for(current(ruby));
    }
}

#[inline(always)]
pub fn current(ruby: &Ruby) -> Option<Lane> {
    /// The fiber that asked last, and its lane. Only a later collection can give its address to another.
    static LATEST: Guarded<Option<([VALUE; 2], Lane)>> = Guarded::new(None);

    // SAFETY: neither takes an argument, and the first makes an object only once in a thread's life.
    let fiber = unsafe { [rb_sys::rb_fiber_current(), rb_sys::rb_gc_count() as VALUE] };
    match LATEST.with(ruby, |latest| *latest) {
        Some((known, lane)) if known == fiber && lane.is_current() => Some(lane),
        _ => held(ruby)
            .or_else(|| acquire(ruby))
            .inspect(|lane| LATEST.with(ruby, |latest| *latest = Some((fiber, *lane)))),
    }
}

#[inline]
pub fn held(ruby: &Ruby) -> Option<Lane> {
    let key = LazyId::get_inner_with(&FIBERS_OWN, ruby).as_raw();
    // SAFETY: looking a fiber-local variable up cannot raise.
    let stored = unsafe { Value::from_raw(rb_sys::rb_thread_local_aref(rb_sys::rb_thread_current(), key)) };
    peek::<Lease>(&stored).map(|lease| lease.0).filter(|lane| lane.is_current())
}

/// A thread's first fiber is the blocking one: `Fiber.new` makes others, unless it is asked not to.
#[cold]
fn acquire(ruby: &Ruby) -> Option<Lane> {
    let class: Value = ruby.class_object().funcall("const_get", ("Fiber",)).ok()?;
    let is_thread = class.funcall::<_, _, Value>("blocking?", ()).ok()?.to_bool();
    let lane = Lane::acquire(!is_thread)?;
    let (key, lease) = (LazyId::get_inner_with(&FIBERS_OWN, ruby).as_raw(), Lease(lane).into_value_with(ruby));
    // SAFETY: the thread is the running one. It raises only if that is frozen.
    protect(|| unsafe { rb_sys::rb_thread_local_aset(rb_sys::rb_thread_current(), key, lease.as_raw()) }).ok()?;
    Some(lane)
}

pub fn init(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    native.define_class("Lease", ruby.class_object())?;
    // It is found by its path, so that is done before the module is made private.
    Lease::class(ruby);
    Ok(())
}
