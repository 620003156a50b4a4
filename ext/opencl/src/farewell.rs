//! Closures that a driver calls once, when it destroys an object.

use crate::Result;
use crate::driver::Raw;

/// Runs on any thread, so it may only pass the news on.
pub type Farewell = Box<dyn FnOnce() + Send>;

/// Gives `set` a C function and its argument, which together call `farewell` and free it.
pub(crate) fn register(
    farewell: Farewell,
    set: impl FnOnce(unsafe extern "C" fn(Raw, Raw), Raw) -> Result<()>,
) -> Result<()> {
    unsafe extern "C" fn fire(_object: Raw, data: Raw) {
        // SAFETY: `data` is the box made below, and a driver calls a destructor callback once.
        let farewell = unsafe { Box::from_raw(data.cast::<Farewell>()) };
        farewell();
    }

    let data = Box::into_raw(Box::new(farewell));
    // SAFETY: a driver that refused the callback will never use `data`.
    set(fire, data.cast()).inspect_err(|_| drop(unsafe { Box::from_raw(data) }))
}
