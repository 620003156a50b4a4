//! NumPy's .npz: a zip archive with a .npy for each name.

use crate::output::Output;
use crate::{Error, Header, MAX_DEFLATE_RATIO, Reader, Result, Sink, Source, Supply, npy};
use std::fs::File;
use std::io::{self, BufReader, Read};
use zip::read::ZipFile;
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

const SUFFIX: &str = ".npy";

pub struct Archive<'a> {
    zip: ZipArchive<BufReader<&'a File>>,
    headers: Vec<Header>,
}

impl<'a> Archive<'a> {
    pub fn open(file: &'a File) -> Result<Self> {
        let mut zip = ZipArchive::new(BufReader::new(file))?;
        // Members that share their bytes could claim any multiple of the file's length.
        let mut unclaimed = file.metadata()?.len();
        let mut headers = Vec::new();
        for index in 0..zip.len() {
            let mut member = zip.by_index(index)?;
            let name = member.name().strip_suffix(SUFFIX).unwrap_or(member.name()).to_owned();
            let mut header = read_header(&mut member, unclaimed).map_err(|error| error.about(&name))?;
            unclaimed -= member.compressed_size();
            header.name = name;
            headers.push(header);
        }
        Ok(Self { zip, headers })
    }
}

impl Reader for Archive<'_> {
    fn headers(&self) -> &[Header] {
        &self.headers
    }

    fn source(&mut self, index: usize) -> Result<Source<'_>> {
        let (header, mut member) = (&self.headers[index], self.zip.by_index(index)?);
        let offset = member.size() - header.size() as u64;
        io::copy(&mut member.by_ref().take(offset), &mut io::sink())?;
        Ok(Source::stream(header, member))
    }
}

/// The header of a member that may take up to `room` bytes of the file.
fn read_header(member: &mut ZipFile<'_, impl Read>, room: u64) -> Result<Header> {
    let (length, packed) = (member.size(), member.compressed_size());
    let ratio = if member.compression() == CompressionMethod::Stored { 1 } else { MAX_DEFLATE_RATIO };
    ensure!(packed <= room && length <= packed * ratio, "it claims {length} bytes, which is more than the file holds");
    let (header, offset) = npy::read_header(member, length)?;
    ensure!(offset + header.size() as u64 == length, "it has more elements than its header says");
    Ok(header)
}

pub fn write<E: From<Error>>(
    output: &Output<'_>,
    headers: &[Header],
    compress: bool,
    supply: Supply<'_, E>,
) -> Result<(), E> {
    let method = if compress { CompressionMethod::Deflated } else { CompressionMethod::Stored };
    // Like NumPy's, every member has the room for 64-bit sizes.
    let options = SimpleFileOptions::default().compression_method(method).large_file(true);
    let mut zip = ZipWriter::new(output);
    for (index, header) in headers.iter().enumerate() {
        let name = header.name.clone() + SUFFIX;
        ensure!(name.len() <= u16::MAX.into(), "a name of {} bytes is too long for a zip archive", header.name.len());
        zip.start_file(name, options).map_err(Error::from)?;
        npy::write_header(&mut zip, header)?;
        supply(index, Sink::little_endian(&mut zip))?;
    }
    Ok(zip.finish().map(drop).map_err(Error::from)?)
}

impl From<ZipError> for Error {
    fn from(error: ZipError) -> Self {
        match error {
            // Only a damaged offset makes a seek fail so.
            ZipError::Io(error) if error.kind() == io::ErrorKind::InvalidInput => refusal!("it is damaged"),
            ZipError::Io(error) => error.into(),
            other => refusal!("{other}"),
        }
    }
}
