//! Asks the dynamic linker about a library, for the doctor.

use clverbs_system::library::{Library, open_first};
use magnus::{Error, Module, Object, Ruby, function};
use std::path::PathBuf;

/// Why the library does not load, if it does not. One that does is left open.
fn load_error(path: PathBuf) -> Option<String> {
    // SAFETY: the doctor runs this in a child process, to see what the library's initialisers do.
    open_first([path], |name| unsafe { Library::new(name) }).map(std::mem::forget).err()
}

pub fn init(ruby: &Ruby) -> Result<(), Error> {
    let native = ruby.define_module("Clverbs")?.define_module("Native")?;
    native.define_singleton_method("load_error", function!(load_error, 1))
}
