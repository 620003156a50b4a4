//! What can go wrong, and what to do about it.

use std::io;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("libibverbs cannot be loaded ({0})")]
    Library(#[from] libloading::Error),

    #[error("the kernel offers no RDMA verbs (ibv_get_device_list gives ENOSYS)")]
    NoKernelSupport,

    #[error("ibv_get_device_list failed: {0}")]
    DeviceList(io::Error),
}

impl Error {
    /// Whether the machine merely lacks RDMA, as opposed to having one that fails.
    pub fn is_unavailable(&self) -> bool {
        matches!(self, Self::Library(_) | Self::NoKernelSupport)
    }

    /// What the user can try.
    pub fn fix(&self) -> &'static str {
        match self {
            Self::Library(_) => "Install it: `apt install libibverbs1 ibverbs-providers` or `dnf install libibverbs`.",
            Self::NoKernelSupport => {
                "Load the adapter's driver and `modprobe ib_uverbs`. In a container, do that on \
                 the host and pass /dev/infiniband in."
            }
            Self::DeviceList(_) => {
                "Check that this user can read /sys/class/infiniband_verbs and open \
                 /dev/infiniband/uverbs*."
            }
        }
    }
}
