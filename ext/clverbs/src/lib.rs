//! The extension: the only crate that knows Ruby.

#[macro_use]
mod macros;

mod library;
mod opencl;
#[cfg(feature = "rdma")]
mod rdma;
mod trace;
mod vm;

use magnus::{Error, Ruby};

#[magnus::init]
fn init(ruby: &Ruby) -> Result<(), Error> {
    vm::init(ruby);
    library::init(ruby)?;
    #[cfg(feature = "rdma")]
    rdma::init(ruby)?;
    trace::init(ruby)?;
    opencl::init(ruby)
}
