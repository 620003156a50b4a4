//! Looking up the running fiber's stack, with no call of a Ruby method.

use super::bytes_of;
use magnus::rb_sys::FromRawValue;
use magnus::{RString, Ruby, Value};

const DEPTH: usize = 32;

/// The file and the line of the innermost frame whose file is wanted.
pub fn find_frame(_: &Ruby, is_wanted: impl Fn(&str) -> bool) -> Option<(String, u32)> {
    let (mut frames, mut lines) = ([0; DEPTH], [0; DEPTH]);
    // SAFETY: both lists have room for that many.
    let count = unsafe { rb_sys::rb_profile_frames(0, DEPTH as i32, frames.as_mut_ptr(), lines.as_mut_ptr()) };
    frames.into_iter().zip(lines).take(count as usize).find_map(|(frame, line)| {
        // SAFETY: the frame is on the stack, and its path is a String or nil.
        let path = RString::from_value(unsafe { Value::from_raw(rb_sys::rb_profile_frame_path(frame)) })?;
        let path = String::from_utf8_lossy(&bytes_of(path)).into_owned();
        (line > 0 && is_wanted(&path)).then_some((path, line as u32))
    })
}
