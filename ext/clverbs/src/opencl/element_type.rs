//! `OpenCL::ElementType`: packing Ruby's numbers as one of OpenCL C's types.

use super::exception;
use super::wrapper::wrap_all;
use crate::vm::{bytes_of, entries};
use clverbs_opencl::{self as cl, Number, Scalar};
use magnus::value::ReprValue;
use magnus::{
    Error, Fixnum, Float, Integer, Object, RArray, RModule, RRational, RString, Ruby, Symbol, Value, function,
};
use std::fmt::Display;

#[magnus::wrap(class = "OpenCL::ElementType", free_immediately, wb_protected)]
pub struct ElementType(cl::Type);

impl ElementType {
    pub fn get(&self) -> cl::Type {
        self.0
    }
}

impl From<cl::Type> for ElementType {
    fn from(element: cl::Type) -> Self {
        Self(element)
    }
}

/// Why a value was not encoded.
pub enum Failure {
    Refused(cl::Error),
    /// Out of Ruby's `to_f`, which is also where an interrupt can arrive.
    Raised(Error),
}

impl Failure {
    /// The exception to raise, in which a refusal names `subject`.
    #[cold]
    pub fn about(self, ruby: &Ruby, subject: impl Display) -> Error {
        self.exception(ruby, |error| error.about(subject))
    }

    fn exception(self, ruby: &Ruby, explain: impl FnOnce(cl::Error) -> cl::Error) -> Error {
        match self {
            Self::Refused(error) => exception(ruby, explain(error)),
            Self::Raised(error) => error,
        }
    }
}

#[inline]
fn encode_scalar(scalar: Scalar, value: Value, out: &mut [u8]) -> Result<(), Failure> {
    let approximate = || value.funcall("to_f", ()).map_err(Failure::Raised);
    let number = if let Some(real) = Float::from_value(value) {
        Number::Real(real.to_f64())
    } else if let Some(small) = Fixnum::from_value(value) {
        Number::Integer(small.to_i64().into())
    } else if let Some(large) = Integer::from_value(value) {
        large.to_i128().map(Number::Integer).or_else(|_| approximate().map(Number::Huge))?
    } else if RRational::from_value(value).is_some() {
        Number::Real(approximate()?)
    } else {
        return Err(Failure::Refused(cl::Error::Kind(format!("takes a number, not {}", value.class()))));
    };
    scalar.encode(number, out).map_err(Failure::Refused)
}

/// Writes a number, or for a vector an Array of them, into `out`, which has the type's size.
#[inline]
pub fn encode(element: cl::Type, value: Value, out: &mut [u8]) -> Result<(), Failure> {
    let cl::Type { scalar, lanes } = element;
    let refusal = match RArray::from_value(value) {
        _ if lanes == 1 => return encode_scalar(scalar, value, out),
        Some(array) if array.len() == lanes => {
            let mut places = entries(array).zip(out.chunks_mut(scalar.size()));
            return places.try_for_each(|(lane, out)| encode_scalar(scalar, lane, out));
        }
        Some(array) => cl::Error::Count(format!("{element} takes {lanes} numbers, not {}", array.len())),
        None => cl::Error::Kind(format!("{element} takes an Array of {lanes} numbers, not {}", value.class())),
    };
    Err(Failure::Refused(refusal))
}

#[inline]
fn decode(ruby: &Ruby, scalar: Scalar, bytes: &[u8]) -> Value {
    match scalar.decode(bytes) {
        Number::Integer(value) => {
            i64::try_from(value).map_or_else(|_| ruby.into_value(value as u64), |value| ruby.into_value(value))
        }
        Number::Real(value) | Number::Huge(value) => ruby.into_value(value),
    }
}

fn name(ruby: &Ruby, own: &ElementType) -> Symbol {
    ruby.to_symbol(own.0.to_string())
}

fn scalar(ruby: &Ruby, own: &ElementType) -> Symbol {
    ruby.to_symbol(own.0.scalar.name())
}

fn lanes(own: &ElementType) -> usize {
    own.0.lanes
}

fn size(own: &ElementType) -> usize {
    own.0.size()
}

/// One element's bytes.
fn pack_one(ruby: &Ruby, own: &ElementType, value: Value) -> Result<RString, Error> {
    let mut bytes = cl::Bytes::from_elem(0, own.0.size());
    encode(own.0, value, &mut bytes).map_err(|failure| failure.exception(ruby, |error| error))?;
    Ok(ruby.str_from_slice(&bytes))
}

fn pack(ruby: &Ruby, own: &ElementType, values: RArray) -> Result<RString, Error> {
    let size = own.0.size();
    let mut bytes = vec![0; values.len() * size];
    for (index, (value, out)) in entries(values).zip(bytes.chunks_mut(size)).enumerate() {
        encode(own.0, value, out).map_err(|failure| failure.about(ruby, format_args!("element {index}")))?;
    }
    Ok(ruby.str_from_slice(&bytes))
}

/// Bytes after the last whole element are left out.
fn unpack(ruby: &Ruby, own: &ElementType, bytes: RString) -> RArray {
    let cl::Type { scalar, lanes } = own.0;
    let bytes = bytes_of(bytes);
    ruby.ary_from_iter(bytes.chunks_exact(own.0.size()).map(|element| {
        match lanes {
            1 => decode(ruby, scalar, element),
            _ => ruby
                .ary_from_iter(element.chunks(scalar.size()).take(lanes).map(|lane| decode(ruby, scalar, lane)))
                .as_value(),
        }
    }))
}

fn all(ruby: &Ruby) -> RArray {
    wrap_all::<_, ElementType>(ruby, cl::Type::all())
}

pub fn init(ruby: &Ruby, opencl: RModule) -> Result<(), Error> {
    let class = super::define_class::<ElementType>(ruby, opencl, "ElementType")?;
    class.define_singleton_method("all", function!(all, 0))?;
    methods!(class, name / 0, scalar / 0, lanes / 0, size / 0, pack_one / 1, unpack / 1);
    natives!(class, pack / 1);
    Ok(())
}
