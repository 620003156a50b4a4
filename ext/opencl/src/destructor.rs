//! Closures that a driver calls once, when it destroys an object.

use crate::Result;
use crate::driver::Raw;

/// Runs on any thread, so it may only post a notification.
pub type DestructorCallback = Box<dyn FnOnce() + Send>;

/// Gives `set` a C function and its argument, which together call `callback` and free it.
pub(crate) fn register(
    callback: DestructorCallback,
    set: impl FnOnce(unsafe extern "C" fn(Raw, Raw), Raw) -> Result<()>,
) -> Result<()> {
    unsafe extern "C" fn fire(_object: Raw, data: Raw) {
        // SAFETY: `data` is the box made below, and a driver calls a destructor callback once.
        let callback = unsafe { Box::from_raw(data.cast::<DestructorCallback>()) };
        callback();
    }

    let data = Box::into_raw(Box::new(callback));
    // SAFETY: a driver that refused the callback will never use `data`.
    set(fire, data.cast()).inspect_err(|_| drop(unsafe { Box::from_raw(data) }))
}
