//! What can go wrong, and what to do about it.

use std::ffi::c_int;
use std::io;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0} cannot be loaded ({1})")]
    Library(&'static str, String),

    #[error("the kernel offers no RDMA verbs (ibv_get_device_list gives ENOSYS)")]
    NoKernelSupport,

    #[error("ibv_get_device_list failed: {0}")]
    DeviceList(io::Error),

    #[error("there is no RDMA device {0}")]
    NoDevice(String),

    #[error("{0} cannot be opened: {1}")]
    Open(String, io::Error),

    #[error("{0} failed: {1}")]
    Call(&'static str, io::Error),

    #[error("{call} failed for {size} bytes: {cause}; the memlock limit is {}", memlock_limit())]
    Registration { call: &'static str, size: usize, cause: io::Error },

    #[error("{0} huge pages of 2 MiB cannot be had: {1}")]
    HugePages(usize, io::Error),

    #[error("{0}")]
    Cuda(String),

    #[error("GPU {gpu} does not offer {}", if *as_dmabuf { "its memory as a dma-buf" } else { "GPUDirect RDMA" })]
    NoGpuDirect { gpu: u32, as_dmabuf: bool },

    #[error("the adapter cannot register the GPU's memory: {0}")]
    PeerMemory(io::Error),

    #[error("the adapter cannot register the dma-buf: {0}")]
    DmaBuf(io::Error),

    #[error("this libibverbs cannot register a dma-buf")]
    NoDmaBufVerb,

    #[error("the {queue} queue has room for {room} of its {capacity} requests, not for {wanted}")]
    QueueFull { queue: &'static str, capacity: usize, room: usize, wanted: usize },

    #[error("the completion queue of {0} entries has overflowed, and completions were lost")]
    Overrun(usize),

    #[error("the queue pair is not ready to {0}")]
    NotReady(&'static str),

    #[error("this {0} has been closed")]
    Closed(&'static str),

    #[error("this process was forked after an RDMA device was opened")]
    Forked,

    #[error("{0}")]
    Range(String),

    #[error("{0}")]
    Argument(String),

    #[error("unknown {what} {name}")]
    Unknown { what: &'static str, name: String, known: &'static [&'static str] },
}

impl Error {
    /// Whether the machine merely lacks RDMA, as opposed to having one that fails.
    pub fn is_unavailable(&self) -> bool {
        matches!(self, Self::Library(..) | Self::NoKernelSupport | Self::NoDevice(_))
    }

    pub fn is_about_registration(&self) -> bool {
        use Error::*;
        matches!(
            self,
            Registration { .. }
                | HugePages(..)
                | Cuda(_)
                | NoGpuDirect { .. }
                | PeerMemory(_)
                | DmaBuf(_)
                | NoDmaBufVerb
        )
    }

    pub fn is_forbidden(&self) -> bool {
        matches!(self, Self::DeviceList(cause) | Self::Open(_, cause) if cause.kind() == io::ErrorKind::PermissionDenied)
    }

    /// Whether it may help to let go of unused resources first.
    pub fn is_shortage(&self) -> bool {
        let (Self::Open(_, cause) | Self::Call(_, cause) | Self::Registration { cause, .. }) = self else {
            return false;
        };
        matches!(cause.raw_os_error(), Some(libc::ENOMEM | libc::EMFILE | libc::ENFILE))
    }

    /// What the user can try.
    pub fn fix(&self) -> Option<&'static str> {
        Some(match self {
            Self::Library("librdmacm", _) => "Install it: `apt install librdmacm1` or `dnf install librdmacm`.",
            Self::Library("libcuda", _) => {
                "GPU memory needs NVIDIA's driver, and a dma-buf one of version 515 or later."
            }
            Self::Library(..) => "Install it: `apt install libibverbs1 ibverbs-providers` or `dnf install libibverbs`.",
            Self::NoKernelSupport => {
                "Load the adapter's driver and `modprobe ib_uverbs`. In a container, do that on \
                 the host and pass /dev/infiniband in."
            }
            Self::DeviceList(_) | Self::Open(..) => {
                "Check that this user can read /sys/class/infiniband_verbs and open \
                 /dev/infiniband/uverbs*."
            }
            Self::Call("rdma_create_event_channel", _) => {
                "Run `modprobe rdma_ucm`, and check that this user can open /dev/infiniband/rdma_cm."
            }
            Self::Registration { .. } => {
                "Register less, close regions that are no longer needed, or raise the limit: `ulimit -l`, \
                 /etc/security/limits.conf, or LimitMEMLOCK for a service."
            }
            Self::HugePages(..) => "Reserve enough of them: `sysctl vm.nr_hugepages=N`.",
            Self::NoGpuDirect { as_dmabuf: false, .. } => "It takes one of NVIDIA's data-centre or workstation GPUs.",
            Self::NoGpuDirect { .. } => {
                "It takes a data-centre or workstation GPU, NVIDIA's open kernel modules, and Linux 5.12 or later."
            }
            Self::PeerMemory(_) => {
                "Run `modprobe nvidia-peermem`, or register it as a dma-buf, which needs no module. Check too that \
                 the GPU's BAR1 has room: `nvidia-smi -q -d MEMORY`."
            }
            Self::DmaBuf(_) => {
                "It takes Linux 5.12 or later, and an adapter whose driver knows dma-bufs, such as mlx5 or EFA."
            }
            Self::NoDmaBufVerb => "Install rdma-core 34 or later.",
            Self::QueueFull { .. } => {
                "Poll for completions first, or make the queue deeper. An unsignalled request keeps its place \
                 until a later, signalled one has been polled."
            }
            Self::Overrun(_) => "Make it as large as all the work queues that use it together, or poll sooner.",
            Self::NotReady("send") => "Connect it first.",
            Self::NotReady(_) => "Move it to the state :init first.",
            Self::Forked => "Fork before the first RDMA.open, or spawn a new process.",
            _ => return None,
        })
    }

    pub(crate) fn last(call: &'static str) -> Self {
        Self::Call(call, io::Error::last_os_error())
    }
}

/// For a call that gives 0, or else an errno value, which some providers negate, or -1 with `errno` set.
pub(crate) fn check(call: &'static str, code: c_int) -> Result<()> {
    match code {
        0 => Ok(()),
        -1 => Err(Error::last(call)),
        _ => Err(Error::Call(call, io::Error::from_raw_os_error(code.wrapping_abs()))),
    }
}

fn memlock_limit() -> String {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: `limit` is a valid place, and with a known resource the call cannot fail.
    unsafe { libc::getrlimit(libc::RLIMIT_MEMLOCK, &mut limit) };
    match limit.rlim_cur {
        libc::RLIM_INFINITY => "unlimited".into(),
        bytes => format!("{bytes} bytes"),
    }
}

macro_rules! refuse {
    ($kind:ident, $($message:tt)+) => {
        return Err($crate::Error::$kind(format!($($message)+)))
    };
}

pub(crate) use refuse;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_names_its_cause_with_either_sign() {
        for code in [libc::ENOMEM, -libc::ENOMEM] {
            assert!(check("ibv_post_send", code).unwrap_err().to_string().contains("Cannot allocate memory"));
        }
    }
}
