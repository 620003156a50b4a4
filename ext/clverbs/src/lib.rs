//! The extension: the only crate that knows Ruby.

#[macro_use]
mod macros;

mod library;
mod mpi;
mod nvml;
mod opencl;
#[cfg(feature = "rdma")]
mod rdma;
mod trace;
mod vm;

use magnus::{Error, Ruby};

/// A program on small arrays makes two blocks for each operation, which Ruby's collector frees by the thousand. With
/// glibc's allocator it takes half as long again. A debug build keeps that one, whose blocks Valgrind can follow.
#[cfg(not(debug_assertions))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[magnus::init]
fn init(ruby: &Ruby) -> Result<(), Error> {
    vm::init(ruby);
    library::init(ruby)?;
    mpi::init(ruby)?;
    nvml::init(ruby)?;
    #[cfg(feature = "rdma")]
    rdma::init(ruby)?;
    trace::init(ruby)?;
    opencl::init(ruby)
}
