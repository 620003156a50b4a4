//! Libraries that are opened at run time, so that the extension links none and loads on a machine that lacks them.

pub use libloading::{Error, Library, os::unix};
use std::ffi::{OsStr, OsString};
use std::fmt::Display;

/// What `open` makes of the first name for which it works, or else the reason for each.
pub fn open_first<T, E: Display>(
    names: impl IntoIterator<Item = impl AsRef<OsStr>>,
    open: impl Fn(&OsStr) -> Result<T, E>,
) -> Result<T, String> {
    let mut failures = Vec::new();
    for name in names {
        match open(name.as_ref()) {
            Ok(library) => return Ok(library),
            Err(cause) => failures.push(cause.to_string()),
        }
    }
    Err(failures.join("; "))
}

/// A library of the EasyBuild module with this name, such as "PAPI", if that is loaded.
pub fn in_module(module: &str, file: &str) -> Option<OsString> {
    std::env::var_os(format!("EBROOT{module}")).map(|root| std::path::Path::new(&root).join("lib").join(file).into())
}

/// Declares a struct with a pointer to each function listed, and its `open`. A symbol is the prefix and the name.
#[macro_export]
macro_rules! function_table {
    ($visibility:vis struct $table:ident, prefix $prefix:literal {
        $(fn $name:ident($($parameter:ty),*) $(-> $result:ty)?;)*
    }) => {
        #[allow(non_snake_case, dead_code)]
        $visibility struct $table {
            $(pub $name: unsafe extern "C" fn($($parameter),*) $(-> $result)?,)*
            _library: $crate::library::Library,
        }

        impl $table {
            /// # Safety
            /// A library of that name must have these functions with these types, or lack one of them.
            unsafe fn open(name: &std::ffi::OsStr) -> std::result::Result<Self, $crate::library::Error> {
                // SAFETY: the caller vouches for the types, and each pointer is stored beside its library.
                unsafe {
                    let library = $crate::library::Library::new(name)?;
                    Ok(Self { $($name: *library.get(concat!($prefix, stringify!($name)).as_bytes())?,)* _library: library })
                }
            }
        }
    };
}

#[cfg(test)]
mod tests {
    function_table!(struct Maths, prefix "c" { fn brt(f64) -> f64; });

    fn open(names: &[&str]) -> Result<Maths, String> {
        // SAFETY: `cbrt` has that type.
        super::open_first(names, |name| unsafe { Maths::open(name) })
    }

    #[test]
    fn the_first_library_that_has_the_functions_is_used() {
        let maths = open(&["libabsent.so", "libm.so.6"]).unwrap();
        // SAFETY: it takes any number.
        assert_eq!(unsafe { (maths.brt)(8.0) }, 2.0);
    }

    #[test]
    fn a_failure_gives_the_reason_for_each_name() {
        let reasons = open(&["libabsent.so", "libc.so.6"]).err().unwrap();
        assert!(reasons.contains("libabsent.so") && reasons.contains("cbrt"), "{reasons}");
    }
}
