//! NumPy's .npy: a Python literal that describes one array, and then its elements.

use crate::header::Encoding;
use crate::output::Output;
use crate::source::Uncompressed;
use crate::{Error, Header, Result, Sink, Supply, Type};
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar, TypeStr, WriteOptions, WriterBuilder};
use std::fs::File;
use std::io::{Read, Write};

const MAGIC: &[u8] = b"\x93NUMPY";
/// The longest literal that NumPy itself reads.
const MAX_LITERAL: u32 = 10_000;
/// A literal opens a dict, a shape and perhaps a unit of time. Only a list of fields takes more brackets.
const MAX_BRACKETS: usize = 3;

pub fn open(mut file: &File) -> Result<Uncompressed<'_>> {
    let length = file.metadata()?.len();
    let (header, offset) = read_header(&mut file, length)?;
    Ok(Uncompressed { file, headers: vec![header], offsets: vec![offset] })
}

pub fn write<E: From<Error>>(mut output: &Output<'_>, header: &Header, supply: Supply<'_, E>) -> Result<(), E> {
    write_header(&mut output, header)?;
    supply(0, Sink::little_endian(&mut output))
}

/// The header of a file of `length` bytes, and the offset of its elements.
pub fn read_header(stream: &mut dyn Read, length: u64) -> Result<(Header, u64)> {
    let bytes = read_header_bytes(stream)?;
    let parsed = NpyHeader::from_reader(&bytes[..]).map_err(|_| refusal!("its header is damaged"))?;
    let DType::Plain(descr) = parsed.dtype() else { return Err(structured()) };
    let shape = parsed.shape().iter().map(|&length| length as usize).collect();
    let encoding = if descr.endianness() == Endianness::Big { Encoding::BigEndian } else { Encoding::LittleEndian };
    let mut header = Header::new(String::new(), type_of(&descr)?, shape)?.encoded_as(encoding);
    header.is_fortran = parsed.order() == Order::Fortran;

    let offset = bytes.len() as u64;
    let (claimed, held) = (header.size() as u64, length.saturating_sub(offset));
    ensure!(claimed <= held, "its header claims {claimed} bytes for the shape {:?}, but it holds {held}", header.shape);
    Ok((header, offset))
}

pub fn write_header(stream: &mut dyn Write, header: &Header) -> Result<()> {
    let Type { kind, size, .. } = header.ty;
    let descr = format!("{}{}{size}", if size == 1 { '|' } else { '<' }, kind.to_str());
    let dtype = DType::Plain(descr.parse().expect("NumPy has every type"));
    let shape: Vec<_> = header.shape.iter().map(|&length| length as u64).collect();
    let bytes = WriteOptions::new_header_only().dtype(dtype).shape(&shape).writer(Vec::new()).write_header_only()?;
    Ok(stream.write_all(&bytes)?)
}

/// All that comes before the elements, made fit for npyz. That would allocate whatever length a file claims, and its
/// parser takes exponential time over nested brackets.
fn read_header_bytes(stream: &mut dyn Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(MAGIC.len() as u64 + 2).read_to_end(&mut bytes)?;
    let mut length = [0; 4];
    let field = match bytes.strip_prefix(MAGIC) {
        Some([1, 0]) => &mut length[..2],
        Some([2 | 3, 0]) => &mut length[..],
        Some([major, minor]) => return Err(refusal!("version {major}.{minor} of the .npy format is unknown")),
        _ => return Err(refusal!("it is not a .npy file")),
    };
    stream.read_exact(field)?;
    bytes.extend(&*field);

    let length = u32::from_le_bytes(length);
    let mut literal = vec![0; length.min(MAX_LITERAL) as usize];
    stream.read_exact(&mut literal)?;
    if literal.iter().filter(|byte| b"{[(".contains(byte)).count() > MAX_BRACKETS {
        return Err(structured());
    }
    ensure!(length <= MAX_LITERAL, "its header claims {length} bytes for itself, and the limit is {MAX_LITERAL}");
    // Python 2 wrote a shape as (2L, 3L).
    literal.iter_mut().filter(|byte| **byte == b'L').for_each(|suffix| *suffix = b' ');
    Ok([bytes, literal].concat())
}

fn type_of(descr: &TypeStr) -> Result<Type> {
    let is_it = |ty: &Type| ty.kind == descr.type_char() && ty.size as u64 == descr.size_field();
    Type::ALL.into_iter().find(is_it).ok_or_else(|| {
        let elements = match descr.type_char() {
            TypeChar::Object => "Python objects",
            TypeChar::ByteStr | TypeChar::UnicodeStr => "strings",
            TypeChar::DateTime | TypeChar::TimeDelta => "times",
            TypeChar::Float | TypeChar::Complex => "long doubles",
            _ => "raw bytes",
        };
        refusal!("it holds {elements} ('{descr}'), which an array cannot")
    })
}

fn structured() -> Error {
    refusal!("it holds a structured type, which an array cannot: save each field by itself")
}
