//! What a file says of an array.

use crate::Result;
use npyz::TypeChar;
use safetensors::Dtype;

/// An element type, with each format's name for it.
#[derive(Clone, Copy, PartialEq)]
pub struct Type {
    pub name: &'static str,
    pub(crate) size: usize,
    pub(crate) kind: TypeChar,
    pub(crate) dtype: Option<Dtype>,
}

impl Type {
    pub(crate) const UCHAR: Self = Self::new("uchar", 1, TypeChar::Uint, Some(Dtype::U8));
    pub(crate) const USHORT: Self = Self::new("ushort", 2, TypeChar::Uint, Some(Dtype::U16));
    pub(crate) const FLOAT: Self = Self::new("float", 4, TypeChar::Float, Some(Dtype::F32));

    pub const ALL: [Self; 14] = [
        Self::new("bool", 1, TypeChar::Bool, Some(Dtype::BOOL)),
        Self::new("char", 1, TypeChar::Int, Some(Dtype::I8)),
        Self::UCHAR,
        Self::new("short", 2, TypeChar::Int, Some(Dtype::I16)),
        Self::USHORT,
        Self::new("int", 4, TypeChar::Int, Some(Dtype::I32)),
        Self::new("uint", 4, TypeChar::Uint, Some(Dtype::U32)),
        Self::new("long", 8, TypeChar::Int, Some(Dtype::I64)),
        Self::new("ulong", 8, TypeChar::Uint, Some(Dtype::U64)),
        Self::new("half", 2, TypeChar::Float, Some(Dtype::F16)),
        Self::FLOAT,
        Self::new("double", 8, TypeChar::Float, Some(Dtype::F64)),
        Self::new("complex_float", 8, TypeChar::Complex, Some(Dtype::C64)),
        Self::new("complex_double", 16, TypeChar::Complex, None),
    ];

    const fn new(name: &'static str, size: usize, kind: TypeChar, dtype: Option<Dtype>) -> Self {
        Self { name, size, kind, dtype }
    }

    /// Turns big-endian elements into little-endian ones, or back.
    pub(crate) fn swap_bytes(self, elements: &mut [u8]) {
        let part = if self.kind == TypeChar::Complex { self.size / 2 } else { self.size };
        // With a constant length, each loop is vectorised.
        match part {
            2 => elements.chunks_exact_mut(2).for_each(<[u8]>::reverse),
            4 => elements.chunks_exact_mut(4).for_each(<[u8]>::reverse),
            8 => elements.chunks_exact_mut(8).for_each(<[u8]>::reverse),
            _ => {}
        }
    }
}

/// How a file holds an element.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Encoding {
    LittleEndian,
    BigEndian,
    /// The upper half of a float.
    BFloat16,
}

pub struct Header {
    /// It is empty in a file of one array.
    pub name: String,
    pub ty: Type,
    pub shape: Vec<usize>,
    /// Whether the first axis varies fastest.
    pub is_fortran: bool,
    pub(crate) encoding: Encoding,
    size: usize,
}

impl Header {
    pub fn new(name: String, ty: Type, shape: Vec<usize>) -> Result<Self> {
        let size = shape.iter().try_fold(ty.size, |size, &length| size.checked_mul(length));
        let size = size.ok_or_else(|| refusal!("the shape {shape:?} has too many elements"))?;
        Ok(Self { name, ty, shape, is_fortran: false, encoding: Encoding::LittleEndian, size })
    }

    /// The bytes that the elements take on a device.
    pub fn size(&self) -> usize {
        self.size
    }

    pub(crate) fn encoded_as(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }
}
