//! The process's memory, and the files that it reads and writes.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::samples::{File, Memory, Owner};

/// Past this many files, new ones share a name.
const MAX_FILES: usize = 4096;
const OTHERS: &str = "(other files)";
/// What `require` reads would crowd the script's own files out.
const SOURCES: &str = "(source code and gems)";

static DEVICE_BYTES: AtomicU64 = AtomicU64::new(0);
static DEVICE_PEAK: AtomicU64 = AtomicU64::new(0);

/// Memory on a device, for as long as this lives. It is counted outside a recording too, since one may begin.
pub struct DeviceMemory(u64);

impl DeviceMemory {
    pub fn new(bytes: usize) -> Self {
        DEVICE_PEAK.fetch_max(DEVICE_BYTES.fetch_add(bytes as u64, Relaxed) + bytes as u64, Relaxed);
        Self(bytes as u64)
    }
}

impl Drop for DeviceMemory {
    fn drop(&mut self) {
        DEVICE_BYTES.fetch_sub(self.0, Relaxed);
    }
}

pub(crate) struct Resources {
    files: BTreeMap<String, File>,
    pub collections: u64,
}

impl Resources {
    pub fn start() -> Self {
        DEVICE_PEAK.store(DEVICE_BYTES.load(Relaxed), Relaxed);
        Self { files: BTreeMap::new(), collections: 0 }
    }

    pub fn add(&mut self, (path, owner): (&str, Owner), time: u64, bytes_read: u64, bytes_written: u64) {
        let path = match () {
            () if bytes_written == 0 && (owner != Owner::User || path.ends_with(".rb")) => SOURCES,
            () if self.files.len() >= MAX_FILES && !self.files.contains_key(path) => OTHERS,
            () => path,
        };
        let file = self.files.entry(path.into()).or_insert_with(|| File { path: path.into(), ..File::default() });
        file.calls += 1;
        file.time += time;
        file.bytes_read += bytes_read;
        file.bytes_written += bytes_written;
    }

    pub fn files(&self) -> Vec<File> {
        self.files.values().cloned().collect()
    }

    pub fn memory(&self) -> Memory {
        // `getrusage` would give the peak of the program that this one has replaced, if that is higher.
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let field = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
        let host_peak = 1024 * field.and_then(|kibibytes| kibibytes.parse().ok()).unwrap_or(0);
        Memory { host_peak, device_peak: DEVICE_PEAK.load(Relaxed), collections: self.collections }
    }
}
