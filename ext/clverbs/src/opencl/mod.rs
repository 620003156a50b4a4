//! The native half of `module OpenCL`.

use magnus::{Error, Ruby};

pub fn init(ruby: &Ruby) -> Result<(), Error> {
    ruby.define_module("OpenCL").map(drop)
}
