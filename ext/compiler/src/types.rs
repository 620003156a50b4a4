//! The types of elements.

/// A `Bool` is stored as a byte that is 0 or 1. Halves and complex numbers are only moved: to compute, the former are
/// cast to floats, and the latter taken apart.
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
    Half,
    ComplexFloat,
    ComplexDouble,
}

impl Type {
    pub const ALL: [Self; 14] = {
        use Type::*;
        [Bool, Char, UChar, Short, UShort, Int, UInt, Long, ULong, Float, Double, Half, ComplexFloat, ComplexDouble]
    };

    pub fn name(self) -> &'static str {
        let plain = ["bool", "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "float", "double"];
        match self {
            Self::Half => "half",
            Self::ComplexFloat => "complex_float",
            Self::ComplexDouble => "complex_double",
            _ => plain[self as usize],
        }
    }

    /// The type that C sees.
    pub fn stored(self) -> Self {
        match self {
            Self::Bool => Self::UChar,
            Self::Half => Self::UShort,
            _ => self,
        }
    }

    /// That of a complex number's two parts.
    pub fn part(self) -> Option<Self> {
        match self {
            Self::ComplexFloat => Some(Self::Float),
            Self::ComplexDouble => Some(Self::Double),
            _ => None,
        }
    }

    pub fn size(self) -> usize {
        match self {
            Self::Bool | Self::Char | Self::UChar => 1,
            Self::Short | Self::UShort | Self::Half => 2,
            Self::Int | Self::UInt | Self::Float => 4,
            Self::Long | Self::ULong | Self::Double | Self::ComplexFloat => 8,
            Self::ComplexDouble => 16,
        }
    }

    pub fn is_real(self) -> bool {
        matches!(self, Self::Float | Self::Double)
    }

    /// Whether kernels compute in it.
    pub fn has_arithmetic(self) -> bool {
        self != Self::Half && self.part().is_none()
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
