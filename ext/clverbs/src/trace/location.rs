//! Which timeline the running fiber has.
//!
//! Nothing here calls a Ruby method. That could deliver an interrupt, which the callers have no way to pass on.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use clverbs_trace::{LocationId, probe};
use magnus::rb_sys::{AsRawId, AsRawValue, FromRawValue, protect};
use magnus::value::{LazyId, ReprValue};
use magnus::{Error, IntoValue, Module, RModule, Ruby, TypedData, Value};
use rb_sys::VALUE;

use super::{gvl, stacks};
use crate::vm::{GvlCell, downcast_ref};

/// Its fiber alone refers to it, so the location is released when the fiber is collected.
#[magnus::wrap(class = "Clverbs::Native::FiberLocation", free_immediately, wb_protected)]
struct FiberLocation(LocationId);

impl Drop for FiberLocation {
    fn drop(&mut self) {
        self.0.release();
    }
}

/// An instance variable without an `@`, which a script can neither copy nor clear.
static FIBERS_OWN: LazyId = LazyId::new("__clverbs_location__");

/// The fiber that asked last, and its location. The collector keeps that fiber in place, so no other gets its address.
static LATEST_FIBER: AtomicUsize = AtomicUsize::new(0);
static LATEST_LOCATION: GvlCell<Option<LocationId>> = GvlCell::new(None);

/// Has the cores record their next calls for the running fiber. Every method that calls them does this first.
#[inline(always)]
pub fn attach(ruby: &Ruby) {
    if probe::is_on() {
        probe::set_current_location(current(ruby));
    }
}

/// Also tells them where the script is, for the commands and the builds that they may start.
#[inline(always)]
pub fn attach_with_site(ruby: &Ruby) {
    #[cold]
    fn tell(ruby: &Ruby) {
        attach(ruby);
        probe::set_site(gvl::current_thread(ruby), stacks::current(ruby));
    }

    if probe::is_on() {
        tell(ruby);
    }
}

/// The running fiber's location, which it gets now if it has none.
#[inline(always)]
pub fn current(ruby: &Ruby) -> Option<LocationId> {
    held(ruby).or_else(|| acquire(ruby))
}

#[inline(always)]
pub fn held(ruby: &Ruby) -> Option<LocationId> {
    let fiber = running_fiber(ruby);
    let is_latest = LATEST_FIBER.load(Relaxed) == fiber as usize;
    let id = if is_latest { LATEST_LOCATION.with(ruby, |id| *id) } else { look_up(ruby, fiber) };
    id.filter(|id| id.is_current())
}

/// Lets the collector have the fiber that asked last.
pub fn forget_latest() {
    LATEST_FIBER.store(0, Relaxed);
}

#[inline(always)]
fn running_fiber(_: &Ruby) -> VALUE {
    // SAFETY: this is a Ruby thread. The call makes an object only once in a thread's life.
    unsafe { rb_sys::rb_fiber_current() }
}

#[cold]
fn look_up(ruby: &Ruby, fiber: VALUE) -> Option<LocationId> {
    let key = LazyId::get_inner_with(&FIBERS_OWN, ruby).as_raw();
    // SAFETY: the fiber is the running one, and looking its variable up cannot raise.
    let stored = unsafe { Value::from_raw(rb_sys::rb_attr_get(fiber, key)) };
    let id = downcast_ref::<FiberLocation>(&stored).map(|own| own.0);
    LATEST_FIBER.store(fiber as usize, Relaxed);
    LATEST_LOCATION.with(ruby, |latest| *latest = id);
    id
}

#[cold]
fn acquire(ruby: &Ruby) -> Option<LocationId> {
    let (fiber, key) = (running_fiber(ruby), LazyId::get_inner_with(&FIBERS_OWN, ruby).as_raw());
    // SAFETY: it is an object.
    if unsafe { Value::from_raw(fiber) }.is_frozen() {
        return None;
    }
    let own = FiberLocation(LocationId::acquire(gvl::current_thread(ruby))?).into_value_with(ruby);
    // SAFETY: the fiber is the running one. It raises only if memory is short.
    protect(|| unsafe { rb_sys::rb_ivar_set(fiber, key, own.as_raw()) }).ok()?;
    look_up(ruby, fiber)
}

pub fn init(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    // SAFETY: the place lasts as long as the process, and holds `false` or a fiber.
    unsafe { rb_sys::rb_gc_register_address(LATEST_FIBER.as_ptr().cast()) };
    native.define_class("FiberLocation", ruby.class_object())?;
    // It is found by its path, so that is done before the module is made private.
    FiberLocation::class(ruby);
    Ok(())
}
