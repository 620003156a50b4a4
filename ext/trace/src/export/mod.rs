//! A recording in the formats of other tools.

mod cube;
mod messages;
mod otf2;
mod perfetto;
mod tau;

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use crate::{Error, Event, Process, Recording, Result};

/// Nothing is left at `path` unless the export is whole. A file there is replaced, but a folder must be empty.
pub fn export(recording: &Recording, format: &str, path: &Path, is_cancelled: &AtomicBool) -> Result<()> {
    let (write, is_folder): (fn(&Job<'_>) -> Result<()>, _) = match format {
        "otf2" => (otf2::write, true),
        "tau" => (tau::write, true),
        "cube" => (cube::write, false),
        "perfetto" => (perfetto::write, false),
        _ => return Err(Error::Refused(format!("unknown format {format:?}"))),
    };
    check_target(path, is_folder)?;
    if recording.processes.iter().all(|process| process.profile.locations.is_empty()) {
        return Err(Error::Refused("there is nothing to export: the recording has no visits".into()));
    }
    // A link, such as /dev/stdout, is followed and not replaced.
    let target = if path.is_symlink() { fs::canonicalize(path) } else { std::path::absolute(path) };
    let target = target.map_err(Error::at(path))?;
    let draft = target.with_file_name(draft_name());
    draft.parent().map_or(Ok(()), fs::create_dir_all).map_err(Error::at(path))?;
    let written = write(&Job { recording, draft: &draft, path, is_cancelled });
    written.and_then(|()| fs::rename(&draft, &target).map_err(Error::at(path))).inspect_err(|_| {
        let _ = if is_folder { fs::remove_dir_all(&draft) } else { fs::remove_file(&draft) };
    })
}

/// Several threads may export into one folder.
fn draft_name() -> String {
    static DRAFTS: AtomicUsize = AtomicUsize::new(0);
    format!(".clverbs-export-{}-{}", std::process::id(), DRAFTS.fetch_add(1, Relaxed))
}

fn check_target(path: &Path, is_folder: bool) -> Result<()> {
    let Ok(existing) = fs::metadata(path) else { return Ok(()) };
    let is_free = match is_folder {
        true => fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_none()),
        false => existing.is_file(),
    };
    let wanted = if is_folder { "an empty folder" } else { "a plain file" };
    if is_free { Ok(()) } else { Err(Error::Refused(format!("{} exists, and is not {wanted}", path.display()))) }
}

struct Job<'a> {
    recording: &'a Recording,
    /// Where to write. Errors name `path`, which is what the user knows.
    draft: &'a Path,
    path: &'a Path,
    is_cancelled: &'a AtomicBool,
}

impl Job<'_> {
    fn each_event(&self, process: &Process, mut visit: impl FnMut(Event) -> Result<()>) -> Result<()> {
        process.each_event(|event| self.check_cancelled().and_then(|()| visit(event)))
    }

    fn check_cancelled(&self) -> Result<()> {
        if self.is_cancelled.load(Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
    }

    fn io<T>(&self, outcome: std::io::Result<T>) -> Result<T> {
        outcome.map_err(Error::at(self.path))
    }

    fn write_file(&self, path: &Path, fill: impl FnOnce(&mut BufWriter<File>) -> Result<()>) -> Result<()> {
        let mut file = BufWriter::with_capacity(1 << 16, self.io(File::create(path))?);
        fill(&mut file).and_then(|()| self.io(file.flush()))
    }
}

/// Replaces the characters that XML cannot hold. It reads a carriage return as a line feed, so that is one of them.
fn printable(text: &str) -> String {
    let is_lost = |letter| matches!(letter, '\0'..='\x08' | '\x0b'..='\x1f' | '\u{fffe}' | '\u{ffff}');
    text.replace(is_lost, "\u{fffd}")
}
