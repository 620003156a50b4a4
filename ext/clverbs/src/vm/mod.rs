//! The hard parts of living beside Ruby's VM: leaving its lock, pinning its objects, and hearing from other threads.
//! It knows none of the cores.

pub mod event_queue;
mod frames;
mod gvl;
mod gvl_cell;
mod memory;
mod memory_view;
mod narray;
mod pins;
mod postponed_job;
pub mod ruby_3_1;
mod string;
mod symbols;

pub use frames::{backtrace, fingerprint, is_in_c_method};
pub use gvl::{Transition, observe_own_calls, sleep_without_gvl, unlocked};
pub use gvl_cell::GvlCell;
pub use memory::{Access, Pinned, pin, pin_raw, pin_stand_in};
pub use memory_view::describe_memory_view;
pub use pins::{PinGuard, has_failed_to_commit, is_pinned_for_command, is_pinning, release_finished};
pub use postponed_job::PostponedJob;
pub use symbols::symbol;

use magnus::rb_sys::{AsRawValue, protect};
use magnus::{RArray, RString, Ruby, TypedData, Value};
use smallvec::SmallVec;

pub fn init(ruby: &Ruby) {
    pins::init(ruby);
}

/// Tells the collector of memory that it cannot see, and lets it run if that was enough.
pub fn report_external_memory(ruby: &Ruby, bytes: usize) {
    ruby.gc_adjust_memory_usage(bytes as isize);
    // Ruby looks at that count only in its own `malloc`, which a loop on Ruby 4.0 may never call.
    // SAFETY: the byte is freed by the allocator that gave it. If there is none to be had, the next object says so.
    let _ = protect(|| unsafe { (rb_sys::ruby_xfree(rb_sys::ruby_xmalloc(1)), rb_sys::Qnil.into()).1 });
}

/// The Rust value inside `value`, if it is a `T`. Unlike `try_convert`, a miss costs no exception.
#[inline]
pub fn downcast_ref<T: TypedData>(value: &Value) -> Option<&T> {
    use rb_sys::{RB_TYPE_P, RTYPEDDATA_GET_DATA, RTYPEDDATA_P, RTYPEDDATA_TYPE, ruby_value_type::RUBY_T_DATA};

    let (raw, data_type) = (value.as_raw(), std::ptr::from_ref(T::data_type()).cast());
    // SAFETY: `DataType` is a transparent `rb_data_type_t`, and none of ours has a parent. The data lives for as long
    // as its object. A borrow does not keep a value where the collector looks, so unless the object is a method's
    // argument, callers finish with the data before they run Ruby code or make an object.
    unsafe {
        let is_ours = RB_TYPE_P(raw, RUBY_T_DATA) && RTYPEDDATA_P(raw) && RTYPEDDATA_TYPE(raw) == data_type;
        if is_ours { RTYPEDDATA_GET_DATA(raw).cast::<T>().as_ref() } else { None }
    }
}

pub fn bytes_of(string: RString) -> SmallVec<[u8; 16]> {
    // SAFETY: the bytes are copied before any Ruby code can run.
    SmallVec::from_slice(unsafe { string.as_slice() })
}

/// Reads each entry when it is reached, so Ruby code that changes the Array meanwhile does no harm.
#[inline]
pub fn entries(array: RArray) -> impl Iterator<Item = Value> {
    (0..).map_while(move |index| (index < array.len()).then(|| array.entry(index as isize).ok()).flatten())
}
