//! OpenCL C's scalar and vector types, and their bytes.

use crate::{Error, Result};
use half::f16;
use std::fmt;

/// A whole word, so that the arguments that hold it are copied in whole words: odd bytes cost a launch 15%.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(usize)]
pub enum Scalar {
    Char,
    UChar,
    Short,
    UShort,
    Int,
    UInt,
    Long,
    ULong,
    Half,
    Float,
    Double,
}

/// A script's number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Integer(i128),
    /// An integer too large for any integer type, as near as a float gets to it.
    Huge(f64),
    Real(f64),
}

impl Scalar {
    const ALL: [(Self, &str, usize); 11] = [
        (Self::Char, "char", 1),
        (Self::UChar, "uchar", 1),
        (Self::Short, "short", 2),
        (Self::UShort, "ushort", 2),
        (Self::Int, "int", 4),
        (Self::UInt, "uint", 4),
        (Self::Long, "long", 8),
        (Self::ULong, "ulong", 8),
        (Self::Half, "half", 2),
        (Self::Float, "float", 4),
        (Self::Double, "double", 8),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn size(self) -> usize {
        Self::ALL[self as usize].2
    }

    fn is_real(self) -> bool {
        matches!(self, Self::Half | Self::Float | Self::Double)
    }

    /// Writes `number` into `out`, which has this type's size, unless that would change it by more than rounding.
    #[inline]
    pub fn encode(self, number: Number, out: &mut [u8]) -> Result<()> {
        macro_rules! integer {
            ($type:ty) => {{
                let value = match number {
                    Number::Integer(value) => <$type>::try_from(value).ok(),
                    Number::Huge(_) => None,
                    Number::Real(_) => {
                        return Err(Error::Kind(format!("{} takes an Integer, not {number}", self.name())));
                    }
                };
                let value = value.ok_or_else(|| self.too_large(number, <$type>::MIN, <$type>::MAX))?;
                out.copy_from_slice(&value.to_ne_bytes());
            }};
        }
        macro_rules! real {
            ($type:ty, $round:expr) => {{
                let value: $type = $round(number.real());
                if value.is_infinite() && !matches!(number, Number::Real(real) if real.is_infinite()) {
                    return Err(self.too_large(number, format_args!("{:e}", <$type>::MIN), format_args!("{:e}", <$type>::MAX)));
                }
                out.copy_from_slice(&value.to_ne_bytes());
            }};
        }
        match self {
            Self::Char => integer!(i8),
            Self::UChar => integer!(u8),
            Self::Short => integer!(i16),
            Self::UShort => integer!(u16),
            Self::Int => integer!(i32),
            Self::UInt => integer!(u32),
            Self::Long => integer!(i64),
            Self::ULong => integer!(u64),
            Self::Half => real!(f16, round_to_half),
            Self::Float => real!(f32, |real| real as f32),
            Self::Double => real!(f64, |real| real),
        }
        Ok(())
    }

    /// Reads `bytes`, which has this type's size.
    #[inline]
    pub fn decode(self, bytes: &[u8]) -> Number {
        macro_rules! read {
            ($variant:ident, $type:ty) => {
                Number::$variant(<$type>::from_ne_bytes(bytes.try_into().expect("one scalar's bytes")).into())
            };
        }
        match self {
            Self::Char => read!(Integer, i8),
            Self::UChar => read!(Integer, u8),
            Self::Short => read!(Integer, i16),
            Self::UShort => read!(Integer, u16),
            Self::Int => read!(Integer, i32),
            Self::UInt => read!(Integer, u32),
            Self::Long => read!(Integer, i64),
            Self::ULong => read!(Integer, u64),
            Self::Half => read!(Real, f16),
            Self::Float => read!(Real, f32),
            Self::Double => read!(Real, f64),
        }
    }

    /// Whether memory holding one of the two is plausibly meant to be seen as the other: bytes stand for anything,
    /// 16-bit integers for halves, and signs are left to the kernel.
    pub(crate) fn may_alias(self, other: Self) -> bool {
        let same_size = self.size() == other.size();
        self.size() == 1 || other.size() == 1 || same_size && (self.size() == 2 || self.is_real() == other.is_real())
    }

    #[cold]
    fn too_large(self, number: Number, min: impl fmt::Display, max: impl fmt::Display) -> Error {
        Error::Range(format!("{number} is out of range for {} ({min} to {max})", self.name()))
    }
}

/// Rounds once. `f16::from_f64` goes through `f32` on some processors, so that step is made here, to the odd side.
fn round_to_half(real: f64) -> f16 {
    let single = real as f32;
    if f64::from(single) == real || !single.is_normal() {
        return f16::from_f32(single);
    }
    let truncated = single.to_bits() - u32::from(f64::from(single).abs() > real.abs());
    f16::from_f32(f32::from_bits(truncated | 1))
}

impl Number {
    fn real(self) -> f64 {
        match self {
            Self::Integer(value) => value as f64,
            Self::Huge(value) | Self::Real(value) => value,
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(value) => write!(f, "{value}"),
            Self::Huge(value) | Self::Real(value) => write!(f, "{value:?}"),
        }
    }
}

/// A scalar, or a vector of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    pub scalar: Scalar,
    pub lanes: usize,
}

impl Type {
    const LANES: [usize; 6] = [1, 2, 3, 4, 8, 16];

    pub fn all() -> impl Iterator<Item = Self> {
        Scalar::ALL.into_iter().flat_map(|(scalar, ..)| Self::LANES.map(|lanes| Self { scalar, lanes }))
    }

    /// Reads a type's name as a driver reports it.
    pub fn parse(name: &str) -> Option<Self> {
        let name = name.trim().replacen("unsigned ", "u", 1);
        Self::all().find(|known| name.starts_with(known.scalar.name()) && known.to_string() == name)
    }

    /// A 3-vector takes the room of four.
    pub fn size(self) -> usize {
        self.scalar.size() * self.lanes.next_power_of_two()
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.lanes {
            1 => write!(f, "{}", self.scalar.name()),
            lanes => write!(f, "{}{lanes}", self.scalar.name()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn through(scalar: Scalar, number: Number) -> Result<Number> {
        let mut bytes = vec![0; scalar.size()];
        scalar.encode(number, &mut bytes).map(|()| scalar.decode(&bytes))
    }

    #[test]
    fn every_type_parses_from_its_own_name() {
        assert!(Type::all().all(|known| Type::parse(&known.to_string()) == Some(known)));
        assert_eq!(Type::parse("unsigned int"), Type::parse("uint"));
        assert_eq!(Type::parse("float5"), None);
    }

    #[test]
    fn integers_hold_their_range_and_no_more() {
        assert_eq!(through(Scalar::ULong, Number::Integer(u64::MAX.into())).unwrap(), Number::Integer(u64::MAX.into()));
        assert!(matches!(through(Scalar::UChar, Number::Integer(256)), Err(Error::Range(_))));
        assert!(matches!(through(Scalar::Int, Number::Real(1.0)), Err(Error::Kind(_))));
    }

    #[test]
    fn a_float_takes_infinity_but_does_not_overflow_into_it() {
        assert_eq!(through(Scalar::Float, Number::Real(f64::INFINITY)).unwrap(), Number::Real(f64::INFINITY));
        assert!(matches!(through(Scalar::Float, Number::Real(1e39)), Err(Error::Range(_))));
        assert!(matches!(through(Scalar::Double, Number::Huge(f64::INFINITY)), Err(Error::Range(_))));
    }

    #[test]
    fn a_half_is_rounded_once() {
        let just_above_a_tie = 1.0 + 2f64.powi(-11) + 2f64.powi(-40);
        assert_eq!(through(Scalar::Half, Number::Real(just_above_a_tie)).unwrap(), Number::Real(1.0 + 2f64.powi(-10)));
    }
}
