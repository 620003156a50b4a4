//! Reading an array's elements.

use crate::header::Encoding;
use crate::{Header, Reader, Result};
use npyz::TypeChar;
use std::fs::File;
use std::io::Read;
use std::os::unix::fs::FileExt;
use std::sync::{Mutex, PoisonError};

pub struct Source<'a> {
    header: &'a Header,
    bytes: Bytes<'a>,
}

enum Bytes<'a> {
    /// In a file, from this offset on.
    At(&'a File, u64),
    Stream(Mutex<Box<dyn Read + Send + 'a>>),
}

impl<'a> Source<'a> {
    /// `stream` ends with the elements.
    pub(crate) fn stream(header: &'a Header, stream: impl Read + Send + 'a) -> Self {
        Self { header, bytes: Bytes::Stream(Mutex::new(Box::new(stream))) }
    }

    /// Whether its pieces must be read in order. If not, many threads may read at once.
    pub fn is_sequential(&self) -> bool {
        matches!(self.bytes, Bytes::Stream(_))
    }

    /// Fills `piece` with whole elements, from the byte `start` of the array on.
    pub fn read(&self, start: usize, piece: &mut [u8]) -> Result<()> {
        let Header { ty, encoding, .. } = *self.header;
        if encoding == Encoding::BFloat16 {
            let mut halves = vec![0; piece.len() / 2];
            self.read_bytes(start / 2, &mut halves)?;
            for (float, half) in piece.chunks_exact_mut(4).zip(halves.chunks_exact(2)) {
                float.copy_from_slice(&[0, 0, half[0], half[1]]);
            }
            return Ok(());
        }
        self.read_bytes(start, piece)?;
        if ty.kind == TypeChar::Bool {
            piece.iter_mut().for_each(|byte| *byte = u8::from(*byte != 0));
        } else if encoding == Encoding::BigEndian {
            ty.swap_bytes(piece);
        }
        Ok(())
    }

    fn read_bytes(&self, start: usize, bytes: &mut [u8]) -> Result<()> {
        match &self.bytes {
            Bytes::At(file, offset) => Ok(file.read_exact_at(bytes, offset + start as u64)?),
            Bytes::Stream(stream) => {
                let mut stream = stream.lock().unwrap_or_else(PoisonError::into_inner);
                stream.read_exact(bytes)?;
                // A stream compares its checksum only when it is read past its end.
                let is_last = start + bytes.len() == self.header.size();
                ensure!(!is_last || stream.read(&mut [0])? == 0, "it has more elements than its header says");
                Ok(())
            }
        }
    }
}

/// A file in which each array's elements lie as they are, from an offset on.
pub(crate) struct Uncompressed<'a> {
    pub file: &'a File,
    pub headers: Vec<Header>,
    pub offsets: Vec<u64>,
}

impl Reader for Uncompressed<'_> {
    fn headers(&self) -> &[Header] {
        &self.headers
    }

    fn source(&mut self, index: usize) -> Result<Source<'_>> {
        Ok(Source { header: &self.headers[index], bytes: Bytes::At(self.file, self.offsets[index]) })
    }
}
