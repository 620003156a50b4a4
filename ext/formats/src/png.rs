//! PNG images, as arrays of [height, width] or [height, width, channels].

use crate::header::Encoding;
use crate::output::Output;
use crate::{Error, Header, MAX_DEFLATE_RATIO, Reader, Result, Sink, Source, Supply, Type};
use png::{BitDepth, ColorType, Decoder, DecodingError, Encoder, EncodingError, InterlaceInfo, Transformations};
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, Write};

/// The most bytes that an image may become. With a palette of one bit, a file of 32 KiB can hold so many.
const MAX_SIZE: usize = 1 << 30;
const MAX_SIDE: usize = i32::MAX as usize;
/// The place in the colour map that has no colour.
const TRANSPARENT: usize = 255;
/// The most bytes of an interlaced image that are decoded in one go.
const STRETCH: usize = 2 << 20;
const IDAT_SIZE: usize = 1 << 18;

type Decoding<'a> = png::Reader<BufReader<&'a File>>;

pub struct Image<'a> {
    file: &'a File,
    header: [Header; 1],
    /// No row of an interlaced image is whole before the last pass, so `prepare` decodes it all into `pixels`.
    passes: Option<Decoding<'a>>,
    pixels: Vec<u8>,
}

impl<'a> Image<'a> {
    pub fn open(file: &'a File) -> Result<Self> {
        let decoding = decode(file)?;
        let (info, (colour, depth)) = (decoding.info(), decoding.output_color_type());
        // The decoder would panic.
        ensure!(info.palette.as_ref().is_none_or(|palette| palette.len() % 3 == 0), "its palette is damaged");
        let (width, height) = (info.width as usize, info.height as usize);
        let ty = if depth == BitDepth::Sixteen { Type::USHORT } else { Type::UCHAR };
        let shape = match colour.samples() {
            1 => vec![height, width],
            channels => vec![height, width, channels],
        };
        let header = Header::new(String::new(), ty, shape)?.encoded_as(Encoding::BigEndian);
        ensure!(header.size() <= MAX_SIZE, "its {width} x {height} pixels would pass the limit of 1 GiB");
        let packed = (width * height * info.bits_per_pixel() / 8) as u64 / MAX_DEFLATE_RATIO;
        ensure!(packed <= file.metadata()?.len(), "it claims {width} x {height} pixels, which is more than it holds");
        let passes = info.interlaced.then_some(decoding);
        let pixels = vec![0; if passes.is_some() { header.size() } else { 0 }];
        Ok(Self { file, header: [header], passes, pixels })
    }
}

impl Reader for Image<'_> {
    fn headers(&self) -> &[Header] {
        &self.header
    }

    fn prepare(&mut self) -> Result<bool> {
        let Some(passes) = &mut self.passes else { return Ok(false) };
        let (height, width) = (self.header[0].shape[0], self.header[0].shape[1]);
        let stride = self.pixels.len() / height;
        for _ in 0..STRETCH.div_ceil(stride) {
            let Some(row) = passes.next_interlaced_row()? else { return Ok(false) };
            let InterlaceInfo::Adam7(place) = row.interlace() else { unreachable!("the image is interlaced") };
            png::expand_interlaced_row(&mut self.pixels, stride, row.data(), place, (8 * stride / width) as u8);
        }
        Ok(true)
    }

    fn source(&mut self, index: usize) -> Result<Source<'_>> {
        let header = &self.header[index];
        Ok(match self.passes {
            Some(_) => Source::stream(header, &self.pixels[..]),
            None => Source::stream(header, Rows { decoding: decode(self.file)?, row: Cursor::default() }),
        })
    }
}

/// Starts to decode, with palettes looked up, depths below 8 bits scaled, and a transparent colour as alpha.
fn decode(mut file: &File) -> Result<Decoding<'_>> {
    file.rewind()?;
    let mut decoder = Decoder::new(BufReader::new(file));
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    Ok(decoder.read_info()?)
}

struct Rows<'a> {
    decoding: Decoding<'a>,
    row: Cursor<Vec<u8>>,
}

impl Read for Rows<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if self.row.position() == self.row.get_ref().len() as u64 {
            let Some(row) = self.decoding.next_row()? else { return Ok(0) };
            self.row = Cursor::new(row.data().to_vec());
        }
        self.row.read(bytes)
    }
}

/// The array is of :uchar or :ushort, and has the shape [height, width, channels].
pub fn write<E: From<Error>>(
    output: &Output<'_>,
    header: &Header,
    colour_map: bool,
    supply: Supply<'_, E>,
) -> Result<(), E> {
    let mut writer = encoder(output, header, colour_map)?.write_header().map_err(Error::from)?;
    let mut rows = writer.stream_writer_with_size(IDAT_SIZE).map_err(Error::from)?;
    supply(0, Sink::big_endian(&mut rows, header.ty))?;
    rows.finish().map_err(Error::from)?;
    Ok(writer.finish().map_err(Error::from)?)
}

fn encoder<W: Write>(output: W, header: &Header, colour_map: bool) -> Result<Encoder<'static, W>> {
    use ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};

    let (height, width, channels) = (header.shape[0], header.shape[1], header.shape[2]);
    ensure!(height.max(width) <= MAX_SIDE, "a PNG cannot have {width} x {height} pixels");
    let mut encoder = Encoder::new(output, width as u32, height as u32);
    encoder.set_depth(if header.ty == Type::USHORT { BitDepth::Sixteen } else { BitDepth::Eight });
    encoder.set_color(if colour_map { Indexed } else { [Grayscale, GrayscaleAlpha, Rgb, Rgba][channels - 1] });
    if colour_map {
        let colours = (0..TRANSPARENT).flat_map(|place| colorous::VIRIDIS.eval_rational(place, TRANSPARENT).as_array());
        encoder.set_palette(Vec::from_iter(colours.chain([0; 3])));
        encoder.set_trns([&[u8::MAX; TRANSPARENT][..], &[0]].concat());
    }
    Ok(encoder)
}

impl From<DecodingError> for Error {
    fn from(error: DecodingError) -> Self {
        match error {
            DecodingError::IoError(error) => error.into(),
            DecodingError::LimitsExceeded => refusal!("it has a row or a chunk that passes the limit of 64 MiB"),
            other => refusal!("it is damaged, or is no PNG: {other}"),
        }
    }
}

impl From<EncodingError> for Error {
    fn from(error: EncodingError) -> Self {
        refusal!("{error}")
    }
}
