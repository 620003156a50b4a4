//! A process's two files.
//!
//! Events are appended. The profile is replaced whole, and says how many bytes of events belong to it. So wherever the
//! process stops, or the disk fills up, the two agree.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::event::{CHUNK, HEADER};
use crate::profile::Profile;
use crate::{Error, Event, Result};

pub(super) struct Output {
    stem: PathBuf,
    trace: Option<Trace>,
}

struct Trace {
    file: File,
    written: u64,
    /// Starts with room for its header.
    chunk: Vec<u8>,
    previous_time: u64,
    failure: Option<io::Error>,
}

pub(super) struct Snapshot {
    stem: PathBuf,
    pub profile: Profile,
}

fn with_extension(stem: &Path, extension: &str) -> PathBuf {
    let mut path = stem.as_os_str().to_owned();
    path.push(extension);
    path.into()
}

impl Output {
    /// The events file is made even with no trace to hold, since making it is what claims the name.
    pub fn create(stem: PathBuf, has_trace: bool) -> Result<Self> {
        stem.parent().map_or(Ok(()), |folder| fs::create_dir_all(folder).map_err(Error::at(folder)))?;
        let path = with_extension(&stem, ".events");
        let file = File::create_new(&path).map_err(Error::at(&path))?;
        let trace =
            has_trace.then(|| Trace { file, written: 0, chunk: vec![0; HEADER], previous_time: 0, failure: None });
        Ok(Self { stem, trace })
    }

    pub fn has_trace(&self) -> bool {
        self.trace.is_some()
    }

    #[inline(always)]
    pub fn add(&mut self, event: Event) {
        let Some(trace) = &mut self.trace else { return };
        event.encode(trace.previous_time, &mut trace.chunk);
        trace.previous_time = event.time;
        if trace.chunk.len() >= CHUNK {
            trace.flush();
        }
    }

    /// Gives how many bytes of whole chunks the file has.
    pub fn flush(&mut self) -> Option<u64> {
        self.trace.as_mut().map(|trace| {
            trace.flush();
            trace.written
        })
    }

    pub fn failure(&self) -> Option<String> {
        self.trace
            .as_ref()?
            .failure
            .as_ref()
            .map(|cause| format!("The trace ends early, since writing failed: {cause}."))
    }

    pub fn snapshot(&self, profile: Profile) -> Snapshot {
        Snapshot { stem: self.stem.clone(), profile }
    }
}

impl Trace {
    /// After a failure nothing more is written, since a gap would break the nesting.
    #[cold]
    fn flush(&mut self) {
        let (header, payload) = self.chunk.split_at_mut(HEADER);
        if !payload.is_empty() && self.failure.is_none() {
            header
                .copy_from_slice([payload.len() as u32, crc32fast::hash(payload)].map(u32::to_le_bytes).as_flattened());
            match self.file.write_all(&self.chunk) {
                Ok(()) => self.written += self.chunk.len() as u64,
                Err(cause) => {
                    // The room that the broken chunk took may be enough for the profile.
                    let _ = self.file.set_len(self.written);
                    self.failure = Some(cause);
                }
            }
        }
        self.chunk.truncate(HEADER);
        self.previous_time = 0;
    }
}

impl Snapshot {
    pub fn write(&self) -> Result<()> {
        let [draft, path] = [".draft", ".json"].map(|extension| with_extension(&self.stem, extension));
        let write = || {
            let mut file = BufWriter::new(File::create(&draft)?);
            serde_json::to_writer(&mut file, &self.profile)?;
            file.flush()?;
            fs::rename(&draft, &path)
        };
        write().inspect_err(|_| _ = fs::remove_file(&draft)).map_err(Error::at(&path))
    }
}
