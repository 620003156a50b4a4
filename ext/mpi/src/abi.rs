//! What differs between MPI's two ABIs. MPICH's handles are fixed integers, and Open MPI's the addresses of its objects.

use clverbs_system::library::unix::Library;
use std::ffi::{c_int, c_void};

/// Any handle. MPICH's have 32 bits. On a little-endian 64-bit machine each argument has a whole register or stack slot,
/// of which it reads the low half, and it writes only the low half of one that starts as zero.
pub type Handle = usize;

const _: () = assert!(cfg!(all(target_endian = "little", target_pointer_width = "64")));

/// Room for either ABI's `MPI_Status`.
#[derive(Default)]
#[repr(C, align(8))]
pub struct Status([c_int; 8]);

pub struct Abi {
    pub world: Handle,
    pub errors_return: Handle,
    pub no_info: Handle,
    pub sum: Handle,
    pub byte: Handle,
    pub uint16: Handle,
    pub uint32: Handle,
    pub uint64: Handle,
    pub float: Handle,
    pub double: Handle,
    pub double_complex: Handle,
    pub any_source: c_int,
    source_field: usize,
}

/// The same in both.
pub const UNDEFINED: c_int = -32766;
pub const THREAD_SERIALIZED: c_int = 2;

const MPICH: Abi = Abi {
    world: 0x4400_0000,
    errors_return: 0x5400_0001,
    no_info: 0x1c00_0000,
    sum: 0x5800_0003,
    byte: 0x4c00_013b,
    uint16: 0x4c00_023c,
    uint32: 0x4c00_043d,
    uint64: 0x4c00_083e,
    float: 0x4c00_040a,
    double: 0x4c00_080b,
    double_complex: 0x4c00_1041,
    any_source: -2,
    source_field: 2,
};

impl Abi {
    /// Each is known by a symbol that its mpi.h refers to.
    pub fn of(library: &Library) -> Option<Self> {
        let address = |name: &str| {
            // SAFETY: only the address is taken.
            unsafe { library.get::<*const c_void>(name.as_bytes()) }.ok().map(|at| *at as Handle)
        };
        if address("MPIR_Dup_fn").is_some() {
            return Some(MPICH);
        }
        let object = |name: &str| address(&format!("ompi_mpi_{name}"));
        Some(Self {
            world: object("comm_world")?,
            errors_return: object("errors_return")?,
            no_info: object("info_null")?,
            sum: object("op_sum")?,
            byte: object("uint8_t")?,
            uint16: object("uint16_t")?,
            uint32: object("uint32_t")?,
            uint64: object("uint64_t")?,
            float: object("float")?,
            double: object("double")?,
            double_complex: object("c_double_complex")?,
            any_source: -1,
            source_field: 0,
        })
    }

    pub fn source(&self, status: &Status) -> c_int {
        status.0[self.source_field]
    }
}
