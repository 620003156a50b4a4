//! Noticing a fork. The child has none of its parent's other threads, and shares its kernel objects.

use std::sync::Once;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Counts from 1, and is one more in each child than in its parent.
static GENERATION: AtomicU32 = AtomicU32::new(1);

/// The process that something belongs to, which is the first to claim it.
#[derive(Default)]
pub struct Owner(AtomicU32);

impl Owner {
    pub const fn new() -> Self {
        Self(AtomicU32::new(0))
    }

    pub fn claim(&self) {
        static WATCH: Once = Once::new();

        extern "C" fn nothing() {}
        extern "C" fn in_child() {
            GENERATION.fetch_add(1, Relaxed);
        }

        // SAFETY: the child's handler only adds to an atomic.
        WATCH.call_once(|| unsafe { on_fork(nothing, nothing, in_child) });
        let _ = self.0.compare_exchange(0, GENERATION.load(Relaxed), Relaxed, Relaxed);
    }

    /// Whether this process was forked after the claim.
    #[inline]
    pub fn has_forked(&self) -> bool {
        let claimed = self.0.load(Relaxed);
        claimed != 0 && claimed != GENERATION.load(Relaxed)
    }
}

/// Has three functions called round every later fork, for state that must reach the child in one piece.
///
/// # Safety
/// `in_child` may do only what a signal handler may.
pub unsafe fn on_fork(before: extern "C" fn(), in_parent: extern "C" fn(), in_child: extern "C" fn()) {
    // SAFETY: the caller vouches for the handlers.
    unsafe { libc::pthread_atfork(Some(before), Some(in_parent), Some(in_child)) };
}

#[cfg(test)]
mod tests {
    use super::Owner;

    #[test]
    fn a_child_owns_only_what_its_parent_had_not_claimed() {
        let (early, late) = (Owner::new(), Owner::new());
        early.claim();
        let mut status = -1;
        // SAFETY: the child only touches atomics before it exits.
        unsafe {
            let child = libc::fork();
            if child == 0 {
                early.claim();
                late.claim();
                libc::_exit(i32::from(early.has_forked()) + 2 * i32::from(late.has_forked()));
            }
            libc::waitpid(child, &raw mut status, 0);
        }
        assert_eq!((libc::WEXITSTATUS(status), early.has_forked()), (1, false));
    }
}
