//! The CPUs that a thread of a run may use.

use libc::{c_ulong, pid_t};

use super::Traffic;
use crate::Result;
use crate::error::{check, refuse};

/// The most that Linux can be built for. A `cpu_set_t` has room for only 1,024.
const CPUS: usize = 8192;
const WORD: usize = c_ulong::BITS as usize;

type Mask = [c_ulong; CPUS / WORD];

impl Traffic {
    /// The CPUs of the thread with that id.
    pub fn affinity(thread: pid_t) -> Result<Vec<usize>> {
        let mut mask: Mask = [0; CPUS / WORD];
        // SAFETY: the size is the mask's own.
        let status = unsafe { libc::sched_getaffinity(thread, size_of::<Mask>(), mask.as_mut_ptr().cast()) };
        check("sched_getaffinity", status)?;
        Ok((0..CPUS).filter(|cpu| (mask[cpu / WORD] >> (cpu % WORD)) & 1 == 1).collect())
    }

    /// The kernel leaves out the CPUs that the thread may not use, and refuses only if none is left.
    pub fn set_affinity(thread: pid_t, cpus: &[usize]) -> Result<()> {
        let mut mask: Mask = [0; CPUS / WORD];
        for cpu in cpus {
            let Some(word) = mask.get_mut(cpu / WORD) else { refuse!(Argument, "there is no CPU {cpu}") };
            *word |= 1 << (cpu % WORD);
        }
        // SAFETY: the size is the mask's own.
        check("sched_setaffinity", unsafe { libc::sched_setaffinity(thread, size_of::<Mask>(), mask.as_ptr().cast()) })
    }
}
