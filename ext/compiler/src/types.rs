//! The types of elements.

/// A `Bool` is stored as a byte that is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Bool,
    Char,
    UChar,
    Short,
    UShort,
    Int,
    UInt,
    Long,
    ULong,
    Float,
    Double,
}

impl Type {
    pub const ALL: [Self; 11] = {
        use Type::*;
        [Bool, Char, UChar, Short, UShort, Int, UInt, Long, ULong, Float, Double]
    };

    pub fn name(self) -> &'static str {
        ["bool", "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "float", "double"][self as usize]
    }

    /// The type that C sees.
    pub fn stored(self) -> Self {
        if self == Self::Bool { Self::UChar } else { self }
    }

    pub fn size(self) -> usize {
        match self {
            Self::Bool | Self::Char | Self::UChar => 1,
            Self::Short | Self::UShort => 2,
            Self::Int | Self::UInt | Self::Float => 4,
            Self::Long | Self::ULong | Self::Double => 8,
        }
    }

    pub fn is_real(self) -> bool {
        matches!(self, Self::Float | Self::Double)
    }

    /// The signed integer of the same size, which is what comparing two vectors gives.
    pub(crate) fn signed(self) -> Self {
        [Self::Char, Self::Short, Self::Int, Self::Long][self.size().ilog2() as usize]
    }

    /// The unsigned type in which integer arithmetic wraps, and which C does not promote.
    pub(crate) fn wrapping(self) -> Self {
        if self.size() == 8 { Self::ULong } else { Self::UInt }
    }
}
