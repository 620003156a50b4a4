//! What only some Rubies have, and so is looked for at run time.

use std::ffi::{CStr, c_void};

/// Such as `(3, 1)`.
pub fn ruby_version() -> (i32, i32) {
    // SAFETY: it is a constant of three numbers.
    let [major, minor, _] = unsafe { rb_sys::ruby_api_version };
    (major, minor)
}

/// # Safety
/// `T` is a pointer of the type that the symbol has.
pub unsafe fn symbol<T: Copy>(name: &CStr) -> Option<T> {
    // SAFETY: the name is a C string, and the caller vouches for the type.
    unsafe {
        let address = libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr());
        (!address.is_null()).then(|| std::mem::transmute_copy::<*mut c_void, T>(&address))
    }
}
