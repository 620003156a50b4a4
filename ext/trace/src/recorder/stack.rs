//! Telling a thread from a fiber, which runs on a stack of its own.

use std::mem::MaybeUninit;
use std::ops::Range;
use std::ptr;

/// With no limit on its size, the main thread's stack is said to cover addresses that fibers get later.
const LARGEST: usize = 1 << 30;

thread_local! {
    static BOUNDS: Option<Range<usize>> = bounds();
}

/// Whether the caller runs on the stack that its thread started with.
pub(super) fn is_the_threads() -> bool {
    let local = 0u8;
    BOUNDS.with(|bounds| bounds.as_ref().is_none_or(|bounds| bounds.contains(&(&raw const local).addr())))
}

fn bounds() -> Option<Range<usize>> {
    let (mut attributes, mut start, mut size) = (MaybeUninit::uninit(), ptr::null_mut(), 0);
    // SAFETY: the attributes are used only once they have been filled in, and then destroyed.
    unsafe {
        if libc::pthread_getattr_np(libc::pthread_self(), attributes.as_mut_ptr()) != 0 {
            return None;
        }
        libc::pthread_attr_getstack(attributes.as_ptr(), &mut start, &mut size);
        libc::pthread_attr_destroy(attributes.as_mut_ptr());
    }
    let end = start.addr() + size;
    Some(end - size.min(LARGEST)..end)
}
