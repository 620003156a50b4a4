//! Arrays' files, read and written a piece at a time.
//!
//! Opening a file checks all its headers against its length, so a caller may allocate what they ask for. Elements come
//! out and go in as a device holds them: little-endian, with each bool 0 or 1.

#![forbid(unsafe_code)]

#[macro_use]
mod error;

mod header;
mod npy;
mod npz;
mod output;
mod png;
mod safetensors;
mod sink;
mod source;

pub use error::{Error, Result};
pub use header::{Header, Type};
pub use sink::Sink;
pub use source::Source;

use output::Output;
use std::fs::File;

/// Deflate packs no more bytes than this into one.
const MAX_DEFLATE_RATIO: u64 = 1032;

#[derive(Clone, Copy)]
pub enum Format {
    Npy,
    Npz,
    Safetensors,
    Png,
}

/// The arrays of an open file.
pub trait Reader {
    fn headers(&self) -> &[Header];

    /// Does a moment's share of the work that must come before any source, and tells whether more is left.
    fn prepare(&mut self) -> Result<bool> {
        Ok(false)
    }

    /// The elements of the array that has this place among the headers.
    fn source(&mut self, index: usize) -> Result<Source<'_>>;
}

#[derive(Clone, Copy)]
pub struct WriteOptions {
    /// Whether a .npz is deflated.
    pub compress: bool,
    /// Whether a PNG's bytes are places in a colour map: 0 to 254 in viridis, and 255 for transparent.
    pub colour_map: bool,
}

/// Gives a sink all the elements of the array that has this place among the headers.
pub type Supply<'a, E> = &'a mut dyn FnMut(usize, Sink<'_>) -> Result<(), E>;

impl Format {
    pub fn open(self, file: &File) -> Result<Box<dyn Reader + '_>> {
        Ok(match self {
            Self::Npy => Box::new(npy::open(file)?),
            Self::Npz => Box::new(npz::Archive::open(file)?),
            Self::Safetensors => Box::new(safetensors::open(file)?),
            Self::Png => Box::new(png::Image::open(file)?),
        })
    }

    /// A .npy and a PNG take one header.
    pub fn write<E: From<Error>>(
        self,
        file: &File,
        headers: &[Header],
        options: WriteOptions,
        supply: Supply<'_, E>,
    ) -> Result<(), E> {
        let output = &Output::new(file);
        let written = match self {
            Self::Npy => npy::write(output, &headers[0], supply),
            Self::Npz => npz::write(output, headers, options.compress, supply),
            Self::Safetensors => safetensors::write(output, headers, supply),
            Self::Png => png::write(output, &headers[0], options.colour_map, supply),
        };
        output.check()?;
        written
    }
}
