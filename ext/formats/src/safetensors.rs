//! Hugging Face's .safetensors: the length of a JSON header, that header, and then each array's elements.

use crate::header::Encoding;
use crate::output::Output;
use crate::source::Uncompressed;
use crate::{Error, Header, Result, Sink, Supply, Type};
use safetensors::Dtype;
use safetensors::tensor::{Metadata, TensorInfo};
use std::cmp::Reverse;
use std::fs::File;
use std::io::{Read, Write};

const LENGTH_SIZE: usize = size_of::<u64>();
/// The format's own limit.
const MAX_JSON: u64 = 100_000_000;
const RESERVED_NAME: &str = "__metadata__";

pub fn open(file: &File) -> Result<Uncompressed<'_>> {
    let length = file.metadata()?.len();
    let (metadata, start) = read_metadata(file, length)?;
    let (claimed, held) = (metadata.data_len() as u64, length - start);
    ensure!(claimed == held, "its header claims {claimed} bytes of elements, but it holds {held}");

    let mut tensors = Vec::from_iter(metadata.tensors());
    tensors
        .sort_by(|(name, info), (other_name, other)| (info.data_offsets, name).cmp(&(other.data_offsets, other_name)));
    let offsets = tensors.iter().map(|(_, info)| start + info.data_offsets.0 as u64).collect();
    let headers = tensors.iter().map(|(name, info)| header_of(name, info).map_err(|error| error.about(name)));
    Ok(Uncompressed { file, headers: headers.collect::<Result<_>>()?, offsets })
}

pub fn write<E: From<Error>>(mut output: &Output<'_>, headers: &[Header], supply: Supply<'_, E>) -> Result<(), E> {
    // With the widest types first, every array is aligned for a reader that maps the file.
    let mut order = Vec::from_iter(0..headers.len());
    order.sort_by_key(|&index| Reverse(headers[index].ty.size));
    write_metadata(output, order.iter().map(|&index| &headers[index]))?;
    order.into_iter().try_for_each(|index| supply(index, Sink::little_endian(&mut output)))
}

/// The JSON header of a file of `length` bytes, and the offset at which it ends.
fn read_metadata(mut file: &File, length: u64) -> Result<(Metadata, u64)> {
    let mut field = [0; LENGTH_SIZE];
    file.read_exact(&mut field)?;
    let claimed = u64::from_le_bytes(field);
    ensure!(
        claimed <= MAX_JSON.min(length.saturating_sub(LENGTH_SIZE as u64)),
        "it is cut short, or is no .safetensors file: it has {length} bytes, and claims a header of {claimed}"
    );
    let mut json = vec![0; claimed as usize];
    file.read_exact(&mut json)?;
    let metadata = serde_json::from_slice(&json).map_err(|error| refusal!("its header is damaged: {error}"))?;
    Ok((metadata, LENGTH_SIZE as u64 + claimed))
}

fn header_of(name: &str, TensorInfo { dtype, shape, .. }: &TensorInfo) -> Result<Header> {
    let (ty, encoding) = match Type::ALL.into_iter().find(|ty| ty.dtype == Some(*dtype)) {
        Some(ty) => (ty, Encoding::LittleEndian),
        None if *dtype == Dtype::BF16 => (Type::FLOAT, Encoding::BFloat16),
        None => return Err(refusal!("it holds {dtype}, which an array cannot")),
    };
    Ok(Header::new(name.to_owned(), ty, shape.clone())?.encoded_as(encoding))
}

fn write_metadata<'a>(mut output: impl Write, headers: impl Iterator<Item = &'a Header>) -> Result<()> {
    let (mut tensors, mut end) = (Vec::new(), 0);
    for header @ Header { name, ty, shape, .. } in headers {
        ensure!(name != RESERVED_NAME, "the name {name:?} is reserved in a .safetensors file");
        let dtype = ty.dtype.ok_or_else(|| refusal!("a .safetensors file cannot hold :{}", ty.name).about(name))?;
        let data_offsets = (end, end + header.size());
        tensors.push((name.clone(), TensorInfo { dtype, shape: shape.clone(), data_offsets }));
        end = data_offsets.1;
    }
    let metadata = Metadata::new(None, tensors).map_err(|error| refusal!("{error}"))?;
    let mut json = serde_json::to_vec(&metadata).expect("every key is a string");
    json.resize(json.len().next_multiple_of(LENGTH_SIZE), b' ');
    Ok(output.write_all(&[&(json.len() as u64).to_le_bytes(), &json[..]].concat())?)
}
