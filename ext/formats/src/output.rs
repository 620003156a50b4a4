//! The file that is being written.

use crate::{Error, Result};
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::sync::OnceLock;

/// It keeps its first failure, which a PNG's writer would turn into text or drop. After that it only pretends to write,
/// since a zip's writer finishes its archive when it is dropped, and would print a second failure.
pub struct Output<'a> {
    file: &'a File,
    errno: OnceLock<i32>,
}

impl<'a> Output<'a> {
    pub fn new(file: &'a File) -> Self {
        Self { file, errno: OnceLock::new() }
    }

    pub fn check(&self) -> Result<()> {
        self.errno.get().map_or(Ok(()), |&errno| Err(Error::System(errno)))
    }
}

impl Write for &Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut file = self.file;
        if self.errno.get().is_some() {
            file.seek_relative(bytes.len() as i64)?;
        } else if let Err(error) = file.write_all(bytes) {
            error.raw_os_error().map(|errno| self.errno.set(errno));
            return Err(error);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for &Output<'_> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        let mut file = self.file;
        file.seek(position)
    }
}
