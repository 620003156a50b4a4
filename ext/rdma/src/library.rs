//! libibverbs, opened on first use.

use std::ffi::{c_char, c_int};

use ibverbs_sys::{__be64, ibv_device};
use libloading::Library;
use once_cell::sync::OnceCell;

use crate::Result;

const SONAME: &str = "libibverbs.so.1";

/// Declares [`Verbs`], with one field for each function listed.
macro_rules! verbs {
    ($(fn $name:ident($($parameter:ty),*) $(-> $result:ty)?;)*) => {
        // Checks each signature against the C header, without linking the function.
        $(const _: unsafe extern "C" fn($($parameter),*) $(-> $result)? = ibverbs_sys::$name;)*

        pub(crate) struct Verbs {
            $(pub $name: unsafe extern "C" fn($($parameter),*) $(-> $result)?,)*
            _library: Library,
        }

        impl Verbs {
            fn resolve(library: Library) -> Result<Self> {
                Ok(Self {
                    // SAFETY: the type is the header's, as checked above, and the pointer is
                    // stored beside the library that it points into.
                    $($name: *unsafe { library.get(stringify!($name).as_bytes()) }?,)*
                    _library: library,
                })
            }
        }
    };
}

verbs! {
    fn ibv_get_device_list(*mut c_int) -> *mut *mut ibv_device;
    fn ibv_free_device_list(*mut *mut ibv_device);
    fn ibv_get_device_name(*mut ibv_device) -> *const c_char;
    fn ibv_get_device_guid(*mut ibv_device) -> __be64;
}

/// The library's functions. A failure is not remembered, so installing it takes effect at once.
pub(crate) fn verbs() -> Result<&'static Verbs> {
    static VERBS: OnceCell<Verbs> = OnceCell::new();

    VERBS.get_or_try_init(|| {
        // SAFETY: the initialisers of libibverbs ask nothing of the process that loads it.
        Verbs::resolve(unsafe { Library::new(SONAME) }?)
    })
}
