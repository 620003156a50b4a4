//! The extension: the only crate that knows Ruby.

mod opencl;

use magnus::{Error, Ruby};

#[magnus::init]
fn init(ruby: &Ruby) -> Result<(), Error> {
    opencl::init(ruby)
}
