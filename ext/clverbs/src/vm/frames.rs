//! Reading the running fiber's stack, with no call of a Ruby method, and so with no interrupt.

use magnus::rb_sys::{FromRawValue, protect};
use magnus::{RArray, Ruby, Value};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::mem::MaybeUninit;

const DEPTH: usize = 256;

/// A hash of the innermost frames and their lines. It makes no object, and holds until the next collection.
pub fn fingerprint(_: &Ruby) -> u64 {
    let (mut frames, mut lines) =
        ([MaybeUninit::<rb_sys::VALUE>::uninit(); DEPTH], [MaybeUninit::<i32>::uninit(); DEPTH]);
    let (frames, lines) = (frames.as_mut_ptr().cast(), lines.as_mut_ptr().cast());
    // SAFETY: both lists have room for that many, and Ruby fills as many as it says.
    let stack = unsafe {
        let count = rb_sys::rb_profile_frames(0, DEPTH as i32, frames, lines) as usize;
        (std::slice::from_raw_parts(frames, count), std::slice::from_raw_parts(lines, count))
    };
    BuildHasherDefault::<DefaultHasher>::default().hash_one(stack)
}

/// Whether the innermost frame is of a method that is written in C.
pub fn is_in_c_method(_: &Ruby) -> bool {
    let (mut frame, mut line) = (0, 0);
    // SAFETY: there is room for one.
    unsafe { rb_sys::rb_profile_frames(0, 1, &raw mut frame, &raw mut line) == 1 && line == 0 }
}

/// As `caller(0)` gives it. None if memory is short.
pub fn backtrace(_: &Ruby) -> Option<RArray> {
    // SAFETY: this is a Ruby thread, and the result is an object.
    RArray::from_value(unsafe { Value::from_raw(protect(|| rb_sys::rb_make_backtrace()).ok()?) })
}
